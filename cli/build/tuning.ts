/** How V8 is set up for each kind of program. */
import type { Program } from "../../core/program/declaration.ts";

export type Workload = NonNullable<Program["workload"]>;

interface Tuning {
  readonly v8: readonly string[];
  /** In the runtime folder. Deno caches its own code there too, and programs with other flags would evict it in turn. */
  readonly cache: string;
}

/**
 * Every function goes into the code cache. A short run repays neither the baseline compiler nor helper threads, and
 * with a young heap this large it collects no garbage.
 */
const QUICK_START = ["--no-lazy", "--no-sparkplug", "--single-threaded", "--min-semi-space-size=4"];

/** Most regexes run a few times, which does not repay machine code. */
const ONE_CALL = [...QUICK_START, "--no-maglev", "--regexp-tier-up-ticks=200"];

export const TUNINGS: Readonly<Record<Workload, Tuning>> = {
  call: { v8: [...ONE_CALL, "--initial-old-space-size=64"], cache: "cache" },
  // Nearly all that is read from a long command is kept, so collecting garbage early would free little.
  reading: {
    v8: [...ONE_CALL, "--initial-old-space-size=512", "--max-semi-space-size=64"],
    cache: "cache/reading",
  },
  // Thousands of posts do repay the quick optimising compiler.
  site: { v8: QUICK_START, cache: "cache/site" },
  // A service collects its garbage early, so that its memory stays level.
  service: { v8: ["--max-semi-space-size=4", "--heap-growing-percent=20"], cache: "cache/service" },
};

export const v8Flags = (workload: Workload = "call"): string => `--v8-flags=${TUNINGS[workload].v8.join()}`;
