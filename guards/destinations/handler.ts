import { isOutward } from "../../core/acts/outward.ts";
import { NOTHING_LISTED, readCall } from "../../core/acts/read.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { directoryOf } from "../../core/clients/tools.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../core/config/pause.ts";
import type { Git } from "../../core/git/git.ts";
import { messageOf } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { type JsonObject, stringsIn } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { type Caller, type FollowUp, guardHandler, type Handler } from "../../core/program/handler.ts";
import { allow, block, PASS, strictest, type Verdict } from "../../core/verdict.ts";
import { loadDestinations, NAME } from "./config.ts";
import { type Past, withPast } from "./history/mod.ts";
import { isCoding } from "./history/notes.ts";
import { Replayed } from "./history/replayed.ts";
import { makeFolder, sessionFolder, sessionName, yesName } from "./history/store.ts";
import type { Facts } from "./known.ts";
import { DESTINATIONS_FILE } from "./lib/file.ts";
import { askAboutStrangers, askAboutUnrequested } from "./question.ts";
import { type Stranger, strangersIn, unrequestedIn, yesId } from "./rules.ts";

/** The first outward call of a long session reads all of its history. */
export const DEADLINE_SECONDS = 90;

export type StartGit = (host: Host) => Git;

/** The remotes of a checkout that is gone cannot be told. */
const mayHaveBeenRemote = ({ act, use }: Stranger, { cwd }: Facts): boolean =>
  (use === "push" || ("repository" in act && act.repository !== undefined)) && !exists(cwd);

/** The decision under this machine's files. `payload` leads to the session's history. */
export async function decideOnHost(
  call: ToolCall,
  caller: Pick<Caller, "host" | "client" | "acts" | "isDryRun" | "past">,
  payload: JsonObject,
  start: StartGit,
): Promise<Verdict> {
  const { host } = caller;
  const until = pausedUntil(NAME, pausesIn(DESTINATIONS_FILE, host), host);
  if (until) return allow([], pauseStep(until));
  const file = loadDestinations(host);
  if (file.state === "absent") return allow([], "It is not configured.");
  let started: Git | undefined;
  const git = (): Git => started ??= start(host);
  try {
    const acts = caller.acts ??
      await readCall(call, host, { listed: NOTHING_LISTED, inspect: (location) => git().inspect(location) });
    if (!acts.some(isOutward)) return allow([], "It goes to nobody.");
    if (file.state === "broken") {
      const what = "an outward call, whose destination cannot be checked";
      return block([], { what, why: file.problem, next: `ask the owner to ${file.fix}.`, cause: "config" });
    }
    const session = sessionName(payload);
    const replayed = caller.past && await Replayed.of(caller.past, host);
    const hasYes = (id: string): boolean =>
      replayed?.yeses.has(id) ?? (!!session && exists(`${sessionFolder(session, host)}/${yesName(id)}`));
    const judge = async (past: Past): Promise<Verdict> => {
      const facts: Facts = {
        host,
        cwd: directoryOf(call, host.home),
        known: file.value.known,
        past,
        hasYes,
        git,
      };
      const inCode = isCoding(call) || acts.some(({ command }) => command) ||
        past.get("coding") !== undefined;
      const [found, unrequested] = [await strangersIn(acts, inCode, facts), unrequestedIn(acts, facts)];
      const strangers = replayed ? found.filter((one) => !mayHaveBeenRemote(one, facts)) : found;
      if (strangers.length < found.length) {
        caller.past!.unchecked.set("destination", "a stranger's repository");
      }
      if (replayed) replayed.asked = strangers.map(yesId);
      return strictest([
        ...strangers.length > 0 ? [askAboutStrangers(strangers, call, session, facts)] : [],
        ...unrequested.length > 0 ? [askAboutUnrequested(unrequested, call, facts)] : [],
        allow([], "It sends nothing to a stranger."),
      ]);
    };
    return await (replayed ? judge(replayed.past) : withPast(payload, caller, judge));
  } finally {
    started?.abandon();
    await started?.close();
  }
}

/** A yes shows as a dialog's call that has run, or as a code's or a terminal's yes that is spent. */
function rememberYes(
  { stage, details: { session, yeses, isStanding } }: FollowUp,
  host: Pick<Host, "home">,
): Verdict {
  // A standing yes ends when it is revoked, and the owner has not seen this destination.
  if (isStanding || (stage !== "ran" && stage !== "spent") || !/^\w+$/.test(String(session))) return PASS;
  try {
    const folder = makeFolder(String(session), host);
    for (const name of stringsIn(yeses).filter((name) => /^yes-\w+$/.test(name))) {
      Deno.writeTextFileSync(`${folder}/${name}`, "", { mode: 0o600 });
    }
    return PASS;
  } catch (error) {
    return {
      ...PASS,
      notice: `Gatehouse could not remember your yes, and will ask again: ${
        printable(messageOf(error), 300)
      }`,
    };
  }
}

export const destinationHandler = (start: StartGit): Handler => ({
  ...guardHandler(
    NAME,
    DEADLINE_SECONDS,
    (call, caller, payload) => decideOnHost(call, caller, payload, start),
  ),
  followUp: (followUp, host) => Promise.resolve(rememberYes(followUp, host)),
});
