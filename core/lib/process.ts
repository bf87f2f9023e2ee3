import type { Answer } from "../clients/lib/client.ts";
import { Refusal } from "./errors.ts";
import { print, printError } from "./stdio.ts";

/** Runs `work`, or rejects once the time is up. */
export async function withDeadline<T>(seconds: number, work: () => Promise<T>): Promise<T> {
  // The first setTimeout loads Node's timers, which costs a fifth of a start.
  const signal = AbortSignal.timeout(seconds * 1000);
  const { promise: late, reject } = Promise.withResolvers<never>();
  const giveUp = (): void => reject(new Refusal(`it did not finish within ${seconds} seconds`));
  signal.addEventListener("abort", giveUp);
  try {
    return await Promise.race([work(), late]);
  } finally {
    signal.removeEventListener("abort", giveUp);
  }
}

/** Ends the process with the answer of `main`, or with that of `onError` however else it ends. */
export async function exitWith(
  main: () => Promise<Answer>,
  onError: (error: unknown) => Answer,
): Promise<void> {
  let code: number | undefined;
  const give = (answer: Answer): void => {
    code = answer.code;
    if (answer.stdout) print(answer.stdout);
    if (answer.stderr) printError(answer.stderr);
  };
  const abort = (error: unknown): never => {
    try {
      give(onError(error));
    } finally {
      // At once: a read that is still waiting would keep the process alive.
      Deno.exit(code);
    }
  };
  addEventListener("error", (event) => abort(event.error));
  addEventListener("unhandledrejection", (event) => abort(event.reason));
  // Exiting any earlier would stop Deno from saving its code cache.
  addEventListener(
    "unload",
    () => code === undefined ? abort("it ended without an answer") : Deno.exit(code),
  );
  try {
    const answer = await main();
    give(answer);
    if (answer.isAbrupt) Deno.exit(code);
  } catch (error) {
    abort(error);
  }
}
