/** Waiting for a client that starts a hook before it has written the turn to its transcript. */
import type { TranscriptFormat } from "../../../core/clients/lib/transcript.ts";
import { sleep } from "../../../core/lib/deadline.ts";
import { fieldsOf, type JsonObject, parsedIfJson } from "../../../core/lib/json.ts";
import { linesBackwards, openIfFile } from "../../../core/lib/lines.ts";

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
