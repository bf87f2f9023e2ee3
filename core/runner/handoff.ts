/**
 * How the dispatcher hands a call to a guard. It starts the guard with a flag that no entry has, and writes one line
 * of JSON. The guard answers with its verdict as one line, and stops at once if its input ends first.
 */
import { type Act, type ActKind, chainOf, type Run } from "../acts/lib/act.ts";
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
  readonly seen?: object;
}

const runsOf = (acts: readonly Act[]): Set<Run> => new Set(acts.flatMap(({ command }) => chainOf(command)));

/** The commands whose variables there is no room for. */
function pastLimit(acts: readonly Act[]): Set<unknown> {
  const runs = runsOf([...acts.filter(({ kind }) => !COMMON.includes(kind)), ...acts]);
  const counted = new Set<Run["env"]>();
  let total = 0;
  for (const run of runs) {
    if (total >= MAX_VARIABLES) break;
    if (!counted.has(run.env)) total += Object.keys(run.env).length;
    counted.add(run.env);
    runs.delete(run);
  }
  return runs;
}

type Row = string | number | Record<string, unknown>;

/** A text this short costs less to repeat than to look up. */
const MAX_INLINE = 32;

/**
 * Acts share commands, variables and the text that a value came from, so as a tree they can grow exponentially. Each
 * long text, number, list and object is therefore one row, and a number within a list or an object names a row.
 */
export function handoffLine(handoff: Handoff): string {
  const withoutVariables = pastLimit(handoff.acts);
  const numbers = new Map<unknown, number>([[handoff, 0]]);
  const refer = (value: unknown): unknown => {
    const isInline = typeof value === "string"
      ? value.length <= MAX_INLINE
      : typeof value !== "number" && (typeof value !== "object" || value === null);
    return isInline ? value : numbers.get(value) ?? numbers.set(value, numbers.size).size - 1;
  };
  const rows: unknown[] = [];
  for (const row of numbers.keys() as Iterable<Row>) {
    if (typeof row !== "object" || Array.isArray(row)) rows.push(Array.isArray(row) ? row.map(refer) : row);
    else {
      // Asking for a command's variables is what costs, so those that are left out are not read.
      const copy = withoutVariables.has(row)
        ? Object.fromEntries(Object.keys(row).filter((key) => key !== "env").map((key) => [key, row[key]]))
        : { ...row };
      for (const key in copy) copy[key] = refer(copy[key]);
      rows.push(copy);
    }
  }
  return JSON.stringify({ rows }) + "\n";
}

function leftOut(): never {
  throw new LimitError("the command sets too many variables to be checked; split it up");
}

export function handoffIn(line: string): Handoff {
  countWork(line.length);
  const { rows } = JSON.parse(line) as { rows: Row[] };
  for (const row of rows.filter((row) => typeof row === "object")) {
    for (const key of Array.isArray(row) ? row.keys() : Object.keys(row)) {
      const value = row[key];
      if (typeof value === "number") row[key] = rows[value];
    }
  }
  const handoff = rows[0] as unknown as Handoff;
  for (const run of runsOf(handoff.acts)) if (!run.env) Object.defineProperty(run, "env", { get: leftOut });
  return handoff;
}
