import { print } from "../../core/lib/stdio.ts";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timeOnce(home, { argv, code, before, ...options }) {
  await before?.();
  const start = performance.now();
  const result = await home.run(argv, options);
  const elapsed = performance.now() - start;
  if (result.code !== code) throw new Error(`${argv} exited ${result.code}, not ${code}: ${result.all}`);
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

/** One run, with the milliseconds of processor time that it and its children took. */
export async function processorTime(home, argv, options) {
  const timed = ["bash", "-c", `TIMEFORMAT=$'\\n%3U %3S'; time "$@"`, "bash", ...argv];
  const result = await home.run(timed, options);
  const [user, system] = result.stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { ...result, ms: 1000 * (user + system) };
}

/** Peak resident memory in MB, by GNU time. */
export async function peakMemory(home, { argv, input, env }) {
  const { stderr } = await home.run(["/usr/bin/time", "-f", "%M", ...argv], { input, env });
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

/** Prints one figure beside its target. A miss fails the run. */
export function report(
  label,
  figure,
  { atMost = Infinity, unit = "×", from = "" },
) {
  const met = figure <= atMost;
  const target = Number.isFinite(atMost) ? `at most ${atMost}` : "no target";
  const miss = met ? "" : "  MISSED";
  print(
    `  ${label.padEnd(58)} ${figure.toFixed(2).padStart(7)} ${unit.padEnd(2)}  ${
      from.padEnd(26)
    } ${target}${miss}`,
  );
  if (!met) Deno.exitCode = 1;
}

/** Reports the ratio of two measurements, with both. They are milliseconds unless `of` says otherwise. */
export function compare(label, measured, baseline, { of = "ms", ...target }) {
  const [one, other] = [measured, baseline].map((value) => `${value.toFixed(value < 10 ? 2 : 1)} ${of}`);
  report(label, measured / baseline, { ...target, from: `${one} / ${other}` });
}
