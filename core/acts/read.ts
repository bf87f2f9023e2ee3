/** The one reader of calls: shell commands, the scripts and task files that they start, and tools. */
import type { ToolCall } from "../clients/lib/event.ts";
import { DEFAULT_CLIENT } from "../clients/mod.ts";
import { directoryOf } from "../clients/tools.ts";
import type { Location, LocationInfo } from "../git/reader/protocol.ts";
import { LimitError } from "../lib/errors.ts";
import type { Host } from "../lib/host.ts";
import { literal } from "../shell/word.ts";
import { fileActsOf } from "./files/tools.ts";
import { readMcpCall } from "./forge/mcp.ts";
import type { Act } from "./lib/act.ts";
import { type Listed, Machine } from "./lib/machine.ts";
import { linesOf } from "./line.ts";
import { toolRequests } from "./network/tools.ts";
import { callsIn, toolActs } from "./tools/mod.ts";

export const NOTHING_LISTED: Listed = { folders: [], commands: [] };
/** An answer may lead to another question, as when an alias names an alias. */
const MAX_ROUNDS = 16;

/** What the tool would do, apart from the commands that it is given. */
export function ownActs(call: ToolCall, machine: Machine): Act[] {
  const origin = { tool: call.tool, folder: literal(machine.cwd), via: [] };
  const calls = callsIn(call);
  const past = { followsAction: false, moves: [] };
  return [
    ...toolActs(call, origin),
    ...calls.flatMap((one) => [...fileActsOf(one, machine), ...toolRequests(one)]).map((act) =>
      ({ ...origin, ...act }) as Act
    ),
    ...calls.flatMap((one) => readMcpCall(one) ?? []).map((act): Act => ({
      ...origin,
      kind: "forge",
      ...act,
      ...past,
    })),
  ];
}

/** What a reader is told, beyond the call and the host. */
export interface Sources {
  readonly listed?: Listed;
  /** Asks git. Without it, git's aliases are not followed. */
  inspect?(location: Location): Promise<LocationInfo>;
  /** Whether these acts are worth more questions to git, which only make them more exact. */
  matters?(acts: readonly Act[]): boolean;
}

/** All that a call would do. Throws a `LimitError` if it is too much to read. */
export async function readCall(call: ToolCall, host: Host, sources: Sources = {}): Promise<Act[]> {
  const { listed = NOTHING_LISTED, inspect, matters } = sources;
  const machine = new Machine(host, directoryOf(call, host.home), listed, true);
  const own = ownActs(call, machine);
  // Most calls are reads and edits, and loading the shell's parser would be a fifth of their cost.
  if (linesOf(call).length === 0) return own;
  const { shellActs } = await import("./shell_acts.ts");
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const acts = [...own, ...shellActs(call, machine)];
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
