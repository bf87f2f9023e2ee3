import { print, printError } from "./stdio.ts";

/** What a process gives back to whoever started it. */
export interface Answer {
  readonly code: number;
  readonly stdout?: string;
  readonly stderr?: string;
  /** Work that was given up on may still be waiting, so the process must not wait for it. */
  readonly isAbrupt?: boolean;
}

/** Resolves at the first of these signals, none of which then ends the process. */
export function untilSignal(...signals: Deno.Signal[]): Promise<void> {
  return new Promise((resolve) =>
    signals.forEach((signal) => Deno.addSignalListener(signal, () => resolve()))
  );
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
    // If `onError` fails too, the process must not end as if all were well.
    code = 2;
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
