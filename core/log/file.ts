/** A file of JSON lines that rotates. */
import { unlessAbsent } from "../lib/errors.ts";
import type { JsonObject } from "../lib/json.ts";
import { writeAll } from "../lib/stdio.ts";

const ROTATE_BYTES = 5_000_000;

export const rotatedPath = (path: string): string => `${path}.1`;

function openLog(path: string): Deno.FsFile {
  // Opening one would wait for a reader.
  if (unlessAbsent(() => Deno.statSync(path))?.isFifo) throw new Error(`${path} is a named pipe`);
  const open = (): Deno.FsFile => Deno.openSync(path, { create: true, append: true, mode: 0o600 });
  return unlessAbsent(open) ?? (() => {
    // The grant names the file and not its folder, but the folder may be made on the way to the file's name.
    Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
    Deno.removeSync(path);
    return open();
  })();
}

/** One write, so that lines from sessions that run at once do not mix. */
export function appendToLog(path: string, records: readonly JsonObject[]): void {
  let file = openLog(path);
  try {
    // Nobody waits for the lock, and whoever gets it second finds a new log under the name, and leaves it.
    if (file.statSync().size >= ROTATE_BYTES && file.tryLockSync(true)) {
      if ((unlessAbsent(() => Deno.statSync(path))?.size ?? 0) >= ROTATE_BYTES) {
        Deno.renameSync(path, rotatedPath(path));
      }
      file.close();
      file = openLog(path);
    }
    writeAll(file, records.map((record) => JSON.stringify(record) + "\n").join(""));
  } finally {
    file.close();
  }
}
