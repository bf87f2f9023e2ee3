/**
 * How the dispatcher hands a call to a guard. It starts the guard with a flag that no entry has, and writes one line
 * of JSON. The guard answers with its verdict as one line, and stops at once if its input ends first.
 */
import type { Act, Run } from "../acts/lib/act.ts";
import { countWork } from "../lib/deadline.ts";
import { LimitError } from "../lib/errors.ts";

export const DISPATCHED_FLAG = "--dispatched";

/** Each assignment in a script makes a new set of variables, so their total can grow with the square of its length. */
const MAX_VARIABLES = 2_000_000;

export interface Handoff {
  /** As the client sent it. */
  readonly payload: string;
  readonly acts: readonly Act[];
}

/** Many acts share a command, and many commands their variables, so each is written once and named by its index. */
interface Packed {
  readonly payload: string;
  readonly variables: Run["env"][];
  readonly runs: (Omit<Run, "env" | "parent"> & { env: number; parent?: number })[];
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
  const envIndex = indexer(variables, (env: Run["env"]) => {
    if ((total += Object.keys(env).length) <= MAX_VARIABLES) return env;
    throw new LimitError("the command sets too many variables to be checked; split it up");
  });
  const runIndex: (run: Run) => number = indexer(runs, (run: Run) => (
    { ...run, env: envIndex(run.env), parent: run.parent && runIndex(run.parent) }
  ));
  const packed = acts.map((act) => ({ ...act, command: act.command && runIndex(act.command) }));
  return JSON.stringify({ payload, variables, runs, acts: packed } satisfies Packed) + "\n";
}

export function handoffIn(line: string): Handoff {
  countWork(line.length);
  const { payload, variables, runs: rows, acts } = JSON.parse(line) as Packed;
  const runs: Run[] = [];
  // A command comes after the one that starts it.
  for (const row of rows) runs.push({ ...row, env: variables[row.env], parent: runs[row.parent ?? -1] });
  return { payload, acts: acts.map((act) => ({ ...act, command: runs[act.command ?? -1] }) as Act) };
}
