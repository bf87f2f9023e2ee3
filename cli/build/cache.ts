import { DatabaseSync } from "node:sqlite";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { RUNTIME } from "./launcher.ts";
import { TUNINGS } from "./tuning.ts";

/**
 * Deno keeps the scripts' compiled code in SQLite files, and exits without folding their write-ahead logs in. Each
 * start then reads those logs whole, which with every program installed is megabytes and a tenth of its time.
 */
export function compactCache(dir: string): void {
  for (const { cache } of Object.values(TUNINGS)) compact(`${dir}/${RUNTIME}/${cache}`);
}

function compact(cache: string): void {
  for (const { name } of unlessAbsent(() => [...Deno.readDirSync(cache)]) ?? []) {
    if (!name.endsWith("-wal")) continue;
    try {
      using database = new DatabaseSync(`${cache}/${name.slice(0, -"-wal".length)}`);
      database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // A running program may hold the lock. Only speed depends on this, and Deno replaces a damaged cache itself.
    }
  }
}
