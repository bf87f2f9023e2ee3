/** The one reader of calls: shell commands, the scripts and task files that they start, and tools. */
import type { ToolCall } from "../clients/lib/event.ts";
import { DEFAULT_CLIENT } from "../clients/mod.ts";
import { directoryOf } from "../clients/tools.ts";
import type { Location, LocationInfo } from "../git/reader/protocol.ts";
import { LimitError } from "../lib/errors.ts";
import type { Host } from "../lib/host.ts";
import type { RealPaths } from "../lib/real_paths.ts";
import { readBuiltin } from "./builtin.ts";
import type { Act } from "./lib/act.ts";
import { type Listed, Machine } from "./lib/machine.ts";

export const NOTHING_LISTED: Listed = { folders: [], commands: [] };
/** An answer may lead to another question, as when an alias names an alias. */
const MAX_ROUNDS = 16;
/** Reading more text than this twice costs more than loading every table first. */
const LONG_LINE = 32 * 1024;

/** What a reader is told, beyond the call and the host. */
export interface Sources {
  readonly listed?: Listed;
  /** For a caller that reads many calls against one state of the disk. */
  readonly paths?: RealPaths;
  /** Asks git. Without it, git's aliases are not followed. */
  inspect?(location: Location): Promise<LocationInfo>;
  /** Whether these acts are worth more questions to git, which only make them more exact. */
  matters?(acts: readonly Act[]): boolean;
}

/** All that a call would do. Throws a `LimitError` if it is too much to read. */
export async function readCall(call: ToolCall, host: Host, sources: Sources = {}): Promise<Act[]> {
  const { listed = NOTHING_LISTED, inspect, matters } = sources;
  const machine = new Machine(host, directoryOf(call, host.home), listed, true, sources.paths);
  const { acts: own, lines } = readBuiltin(call, machine) ??
    (await import("./tool_acts.ts")).readTool(call, machine);
  // Most calls are reads and edits, and loading the shell's parser would be a fifth of their cost.
  if (lines.length === 0) return own;
  const { Families, shellActs } = await import("./shell_acts.ts");
  const families = new Families(machine);
  if (lines.some(({ length }) => length > LONG_LINE)) families.needAll();
  await machine.waited();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const acts = [...own, ...shellActs(call, lines, machine, families)];
    if (await machine.waited()) continue;
    const open = [...machine.questions];
    const asked = open.length > 0 && matters?.(acts) ? open : open.filter(([, one]) => one.mayHideAct);
    if (inspect === undefined || asked.length === 0) return acts;
    machine.questions.clear();
    await Promise.all(
      asked.map(async ([key, { location }]) => machine.answers.set(key, await inspect(location))),
    );
  }
  throw new LimitError(`the command needs more than ${MAX_ROUNDS} rounds of questions to git; split it up`);
}

/** A made-up call of a client's shell. */
export function shellCall(command: string, cwd: string): ToolCall {
  const [tool] = DEFAULT_CLIENT.builtinTools.shell;
  return { tool, readings: [{ name: tool }], input: { command }, cwd };
}
