import { unlessAbsent } from "../lib/errors.ts";
import type { JsonObject } from "../lib/json.ts";
import { writeAll } from "../lib/stdio.ts";

const ROTATE_BYTES = 5_000_000;

export const rotatedPath = (path: string): string => `${path}.1`;

function openLog(path: string): Deno.FsFile {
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
    if (file.statSync().size >= ROTATE_BYTES) {
      // Whoever waited for the lock finds a new log under the name, and leaves it.
      file.lockSync(true);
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
