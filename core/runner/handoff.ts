/**
 * How the dispatcher hands a call to a guard. It starts the guard with a flag that no entry has, and writes one line
 * of JSON. The guard answers with its verdict as one line, and stops at once if its input ends first.
 */
import type { Act, ActKind, Run } from "../acts/lib/act.ts";
import { countWork } from "../lib/deadline.ts";
import { LimitError } from "../lib/errors.ts";

export const DISPATCHED_FLAG = "--dispatched";

/**
 * Each assignment in a script makes a new set of variables, so their total can grow with the square of its length.
 * Past this many they are left out, and a guard that asks for those refuses the call.
 */
const MAX_VARIABLES = 200_000;

/** Few rules ask these for their variables, so they get what room is left. */
const COMMON: readonly ActKind[] = ["run", "read", "write"];

export interface Handoff {
  /** As the client sent it. */
  readonly payload: string;
  readonly acts: readonly Act[];
}

/** Many acts share a command, and many commands their variables, so each is written once and named by its index. */
interface Packed {
  readonly payload: string;
  readonly variables: Run["env"][];
  readonly runs: (Omit<Run, "env" | "parent"> & { env?: number; parent?: number })[];
  readonly acts: (Omit<Act, "command"> & { command?: number })[];
}

/** Adds each distinct value to `table` as `packed` makes it, and gives its index there. */
function indexer<T, Row>(table: Row[], packed: (value: T) => Row): (value: T) => number {
  const indexes = new Map<T, number>();
  return (value) => {
    if (!indexes.has(value)) indexes.set(value, table.push(packed(value)) - 1);
    return indexes.get(value)!;
  };
}

export function handoffLine({ payload, acts }: Handoff): string {
  const [variables, runs]: [Packed["variables"], Packed["runs"]] = [[], []];
  let total = 0;
  const envIndex = indexer(variables, (env: Run["env"]) => (total += Object.keys(env).length, env));
  const runIndex: (run: Run) => number = indexer(runs, (run: Run) => {
    // Spreading it would work out its variables.
    const rest = Object.keys(run).filter((key) => key !== "env").map((key) => [key, run[key as keyof Run]]);
    const env = total < MAX_VARIABLES ? envIndex(run.env) : undefined;
    return { ...Object.fromEntries(rest), env, parent: run.parent && runIndex(run.parent) };
  });
  for (const { kind, command } of acts) if (command && !COMMON.includes(kind)) runIndex(command);
  const packed = acts.map((act) => ({ ...act, command: act.command && runIndex(act.command) }));
  return JSON.stringify({ payload, variables, runs, acts: packed } satisfies Packed) + "\n";
}

function leftOut(): never {
  throw new LimitError("the command sets too many variables to be checked; split it up");
}

export function handoffIn(line: string): Handoff {
  countWork(line.length);
  const { payload, variables, runs: rows, acts } = JSON.parse(line) as Packed;
  const runs: Run[] = [];
  // A command comes after the one that starts it.
  for (const { env, parent, ...rest } of rows) {
    const run = { ...rest, env: variables[env ?? -1], parent: runs[parent ?? -1] };
    runs.push(
      env === undefined ? Object.defineProperty(run, "env", { get: leftOut, enumerable: false }) : run,
    );
  }
  return { payload, acts: acts.map((act) => ({ ...act, command: runs[act.command ?? -1] }) as Act) };
}
