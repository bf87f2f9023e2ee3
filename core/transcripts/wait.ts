/** Waiting for a client that starts a hook before it has written the turn to its transcript. */
import type { TranscriptFormat } from "../clients/lib/transcript.ts";
import { sleep } from "../lib/deadline.ts";
import { fieldsOf, type JsonObject, parsedIfJson } from "../lib/json.ts";
import { linesBackwards, openIfFile, readRange } from "../lib/lines.ts";

const PAUSE_MS = 20;
const PAUSES = 100;
/** The record that marks a hook's start is short. */
const MAX_LINE_BYTES = 64 * 1024;

function newestRecord(path: string): JsonObject {
  const file = openIfFile(path);
  if (!file) return {};
  try {
    for (const line of linesBackwards(file, MAX_LINE_BYTES)) {
      if (line.isFinished) return fieldsOf(parsedIfJson(line.text));
    }
    return {};
  } finally {
    file.close();
  }
}

/** Gives up after about two seconds: by then a version that records no hook's start has written the turn too. */
export async function waitForTurn(
  path: string,
  payload: JsonObject,
  isBehind: NonNullable<TranscriptFormat["isBehind"]>,
): Promise<void> {
  for (let pauses = 0; pauses < PAUSES && isBehind(newestRecord(path), payload); pauses++) {
    await sleep(PAUSE_MS);
  }
}

/** A call's record is followed by little else until the call has run. */
const TAIL_BYTES = 1024 * 1024;

function endsWithCall(path: string, id: string): boolean {
  const file = openIfFile(path);
  if (!file) return false;
  try {
    const { size } = file.statSync();
    return new TextDecoder().decode(readRange(file, Math.max(0, size - TAIL_BYTES), size)).includes(
      `"${id}"`,
    );
  } finally {
    file.close();
  }
}

/** Waits until one of the files has that call, and so all that came before it, or for about two seconds. */
export async function waitForCall(paths: () => readonly string[], id: string): Promise<void> {
  const end = Date.now() + PAUSES * PAUSE_MS;
  while (Date.now() < end && !paths().some((path) => endsWithCall(path, id))) await sleep(PAUSE_MS);
}
