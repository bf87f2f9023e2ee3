/** Follows outside text from the command that saves it, or runs in the background, to the call that shows it. */
import { type Act, ofKind } from "../../../core/acts/lib/act.ts";
import type { Target } from "../../../core/acts/lib/targets.ts";
import type { HookEvent, ToolCall } from "../../../core/clients/lib/event.ts";
import { commandOf, isKind } from "../../../core/clients/tools.ts";
import type { Caller } from "../../../core/program/handler.ts";
import { literal } from "../../../core/shell/word.ts";
import type { Change } from "../../../core/shell/writes.ts";
import { MarkedFiles } from "./files.ts";
import { markFilled, showing } from "./flow.ts";
import { jobsIn, readsJob } from "./jobs.ts";
import type { Mark } from "./marks.ts";

/** How long a command in the background is taken to write for. */
const BACKGROUND_MS = 60 * 60_000;

const hasAmpersand = (call: ToolCall): boolean =>
  /(?<![&<>|\\])&(?![&>])/.test(commandOf(call).replace(/'[^']*'|"[^"]*"/g, ""));

/**
 * Marks what a call leaves behind. If it shows what an earlier one left, that is a fetch like any other, and is given
 * as one. `named` are the marks that the call may read or write.
 */
export async function followOutsideText(
  event: HookEvent,
  { host, client, acts = [], isDryRun }: Caller,
  named: readonly Mark[],
): Promise<Act[]> {
  const [call, isBefore, isShell] = [event.call!, event.kind === "pre_tool", isKind(event.call!, "shell")];
  const writtenBy = (...changes: Change[]): Target[] =>
    ofKind(acts, "write").flatMap(({ change, targets }) => changes.includes(change) ? targets : []);
  const files = new MarkedFiles(named, writtenBy("remove", "move away"), call.cwd ?? "/", host);
  const fetches = ofKind(acts, "fetch").filter(({ command }) => command);
  const fetching = fetches.filter(({ isQuiet }) => !isQuiet).map(({ command }) => command!);
  const saved = fetches.flatMap(({ saved = [], command }) =>
    command!.host ? [] : saved.map((path) => files.at(path, command!.cwd))
  );
  const written = [...saved, ...writtenBy("edit", "copy", "move", "restore")];
  const jobs = isShell && !isBefore ? jobsIn(event, client) : [];
  if (isBefore) {
    files.cutShort(written);
    for (const target of saved) files.add(target, true);
    markFilled(fetching, acts, files);
  } else {
    const runsOn = jobs.length > 0 || (isShell && hasAmpersand(call));
    files.close(written, writtenBy("unknown"), Date.now() + (runsOn ? BACKGROUND_MS : 0));
  }
  const isShown = isShell ? showing(acts, files).length > 0 : readsJob(event, client, named) ||
    (isKind(call, "read") &&
      ofKind(acts, "read").some(({ targets }) => targets.some((one) => files.reaches(one))));
  if (!isDryRun) await files.save(isShown || fetching.length > 0 ? jobs : []);
  const origin = { tool: call.tool, folder: literal(call.cwd ?? "/"), via: [] };
  return isShown ? [{ kind: "fetch", ...origin, addresses: [], hosts: [], isService: true }] : [];
}
