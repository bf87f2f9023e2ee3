/**
 * Time limits. A timer ends any wait, but cannot fire while the thread is busy. So long work counts itself, and a
 * watchdog on another thread ends a step that never returns. That thread costs a whole start, so small work has none.
 */
import type { Worker } from "node:worker_threads";
import { LimitError } from "./errors.ts";

/** In characters. Even quadratic work on this many ends well inside any deadline. */
const SMALL_WORK = 64 * 1024;
const WATCHDOG_GRACE_MS = 2000;

export const tooSlow = (seconds: number): LimitError =>
  new LimitError(`it did not finish within ${seconds} seconds, which is its time limit`);

/** Returns the function that cancels it. The first `setTimeout` would load Node's timers, for a third of a start. */
export function startTimer(ms: number, onTime: (reason: unknown) => void): () => void {
  const signal = AbortSignal.timeout(ms);
  const listener = (): void => onTime(signal.reason);
  signal.addEventListener("abort", listener);
  return () => signal.removeEventListener("abort", listener);
}

export const sleep = (ms: number): Promise<unknown> => new Promise((resolve) => startTimer(ms, resolve));

/** Runs `work`, or rejects once the time is up. */
export async function withDeadline<T>(seconds: number, work: () => Promise<T>): Promise<T> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const cancel = startTimer(seconds * 1000, () => reject(tooSlow(seconds)));
  try {
    return await Promise.race([work(), late]);
  } finally {
    cancel();
  }
}

/** What a process says if it must be killed, and the line that it appends to its log. */
export interface TimeoutReport {
  readonly message: string;
  readonly log?: { readonly path: string; readonly line: string };
}

/** A worker cannot choose the exit code, so it kills the process, and the hook's wiring makes a block of that. */
function startWatchdog(ms: number, { message, log }: TimeoutReport): Worker {
  const code = `setTimeout(() => {
    Deno.stderr.writeSync(new TextEncoder().encode(${JSON.stringify(`${message}\n`)}));
    const log = ${JSON.stringify(log)};
    let isPipe = false;
    try { isPipe = Deno.statSync(log.path).isFifo; } catch {
      // As in core/log/file.ts, its folder can be made only on the way to its name.
      try { Deno.mkdirSync(log.path, { recursive: true, mode: 0o700 }); Deno.removeSync(log.path); } catch {}
    }
    try { if (log && !isPipe) Deno.writeTextFileSync(log.path, log.line, { append: true, mode: 0o600 }); } catch {}
    Deno.kill(Deno.pid, "SIGKILL");
  }, ${ms});`;
  // A web worker would reserve 512 MB for code, and end the process where memory is limited.
  const options = { eval: true, env: {}, resourceLimits: { codeRangeSizeMb: 8 } };
  return new (globalThis.process.getBuiltinModule("node:worker_threads").Worker)(code, options);
}

let count: ((size: number) => void) | undefined;

/** Call this before work that grows with `size` characters. */
export function countWork(size: number): void {
  count?.(size);
}

/** As {@link withDeadline}, for all that the process does, busy or not. `timeoutReport` is told when it would be killed. */
export async function withProcessDeadline<T>(
  seconds: number,
  timeoutReport: (at: number) => TimeoutReport,
  work: () => Promise<T>,
): Promise<T> {
  const end = Date.now() + seconds * 1000;
  let total = 0;
  let watchdog: Worker | undefined;
  count = (size) => {
    const left = end - Date.now();
    if (left < 0) throw tooSlow(seconds);
    total += size;
    if (total > SMALL_WORK) {
      watchdog ??= startWatchdog(left + WATCHDOG_GRACE_MS, timeoutReport(end + WATCHDOG_GRACE_MS));
    }
  };
  try {
    return await withDeadline(seconds, work);
  } finally {
    count = undefined;
    watchdog?.terminate();
  }
}
