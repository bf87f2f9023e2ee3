/**
 * What one reading may use up. Loops and variables let a short command stand for any amount of text.
 * No limit is a time, so a command is read alike on a busy machine.
 */
import { LimitError } from "../lib/errors.ts";

const MIB = 1024 * 1024;

/** Agents send heredocs of a few hundred KB, and nest a handful deep. */
const LIMITS = {
  length: [2 * MIB, "is longer than the limit of 2 MiB; write the text with a file tool instead"],
  depth: [64, "nests deeper than the limit of 64 levels"],
  passes: [64, "nests deeper than the limit of 64 levels, or needs more than 64 passes to parse"],
  backticks: [16 * 1024, "has more in backticks with escapes than the limit of 16 KiB; use $(…) instead"],
  heredocs: [20_000, "has more `<<` than the limit of 20000; write the text with a file tool instead"],
  steps: [100_000, "has more steps than the limit of 100000; split it up"],
  value: [16 * MIB, "builds a value larger than the limit of 16 MiB; split it up"],
  work: [64 * MIB, "expands to more than the limit of 64 MiB; split it up"],
  paths: [64 * MIB, "has more paths than the limit of 64 MiB; split it up"],
  recipes: [
    32 * MIB,
    "reaches recipes that expand to more than the limit of 32 MiB; run their steps directly",
  ],
  script: [8 * MIB, "runs a script that expands to more than the limit of 8 MiB"],
  scripts: [32 * MIB, "runs scripts that expand to more than the limit of 32 MiB"],
  skimmed: [96 * MIB, "runs scripts that expand to more than the limit of 96 MiB; run their steps directly"],
} as const;

/** What handling a word or a node costs beside its text, in characters. */
export const ITEM_COST = 32;

/** A command past a limit. It is refused, since what was not read might do anything. */
export class TooComplex extends LimitError {}

export function checkLimit(name: keyof typeof LIMITS, amount: number): void {
  const [limit, problem] = LIMITS[name];
  if (amount > limit) throw new TooComplex(`the command ${problem}`);
}
