/** A failure whose message is complete and written for the user, so it is shown without a stack. */
export class Refusal extends Error {}

/** Input or work past a stated limit. A program that can deny a call denies it, since the rest might do anything. */
export class LimitError extends Refusal {}

/** Asks a client's plugin to send the call again with the session's history. The plugin knows these words. */
export const HISTORY_WANTED = "Gatehouse needs this session's history.";
export class HistoryWanted extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether nothing is at the path. A denied path is never absent. */
export function isAbsent(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
}

/** Whether the sandbox, not the operating system, refused the access. */
export function isOutsideGrant(error: unknown): boolean {
  return error instanceof Error && error.name === "NotCapable";
}

/** The result of a file operation, or undefined if nothing is at its path. */
export function unlessAbsent<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
}

/** The result, or undefined if it is refused. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
