import { print } from "../../core/lib/stdio.ts";
import { FORM } from "../support/home.ts";
import { buildCode } from "../support/probe.ts";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A program that does nothing, built and started as ours are. */
export async function emptyProgram(home) {
  const path = await buildCode(home.mkdir("empty"), "empty", "", { form: FORM, flags: ["--no-prompt"] });
  return { argv: [path], code: 0 };
}

async function timeOnce(home, { argv, code, before, isExpected, ...options }) {
  await before?.();
  const start = performance.now();
  const result = await home.run(argv, options);
  const elapsed = performance.now() - start;
  if (result.code !== code) throw new Error(`${argv} exited ${result.code}, not ${code}: ${result.all}`);
  if (isExpected?.(result) === false) throw new Error(`${argv} answered: ${result.all}`);
  return elapsed;
}

/** Median milliseconds of each run. They take turns, so that drift in the machine's speed hits all alike. */
export async function interleaved(home, runs, rounds = 150) {
  const times = Object.fromEntries(Object.keys(runs).map((name) => [name, []]));
  for (let round = -3; round < rounds; round++) {
    for (const [name, run] of Object.entries(runs)) {
      const elapsed = await timeOnce(home, run);
      if (round >= 0) times[name].push(elapsed);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** The same for functions of this process. */
export async function inTurns(tasks, rounds) {
  const times = Object.entries(tasks).map(([name, task]) => ({ name, task, values: [] }));
  for (let round = -200; round < rounds; round++) {
    for (const { task, values } of times) {
      const start = performance.now();
      await task();
      if (round >= 0) values.push(performance.now() - start);
    }
  }
  return Object.fromEntries(times.map(({ name, values }) => [name, median(values)]));
}

/** Peak resident memory in MB, by GNU time. */
export async function peakMemory(home, { argv, input, env }) {
  const { stderr } = await home.run(["/usr/bin/time", "-f", "%M", ...argv], { input, env });
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

/** Prints one figure beside its target. A miss fails the run, unless the docs own up to it and it is within `knownAt`. */
export function report(
  label,
  figure,
  { atMost = Infinity, atLeast = -Infinity, unit = "×", knownAt, from = "", note },
) {
  const met = figure <= atMost && figure >= atLeast;
  const isKnown = figure <= knownAt;
  const target = Number.isFinite(atMost)
    ? `at most ${atMost}`
    : Number.isFinite(atLeast)
    ? `at least ${atLeast}`
    : "no target";
  const miss = met ? "" : isKnown ? "  MISSED, as documented" : "  MISSED";
  print(
    `  ${label.padEnd(58)} ${figure.toFixed(2).padStart(7)} ${unit.padEnd(2)}  ${
      from.padEnd(26)
    } ${target}${miss}`,
  );
  if (note) print(`    ${note}`);
  if (!met && !isKnown) Deno.exitCode = 1;
}

/** Reports the ratio of two measurements, with both. They are milliseconds unless `of` says otherwise. */
export function compare(label, measured, baseline, { of = "ms", ...target }) {
  const [one, other] = [measured, baseline].map((value) => `${value.toFixed(value < 10 ? 2 : 1)} ${of}`);
  report(label, measured / baseline, { ...target, from: `${one} / ${other}` });
}
