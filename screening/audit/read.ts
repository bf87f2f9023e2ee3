import { unlessAbsent } from "../../core/lib/errors.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { linesBackwards, linesFrom } from "../../core/lib/lines.ts";
import { auditPaths, type Entry, entryIn } from "./entry.ts";

/** The entries that can be read, in order or from the newest back. */
export function* entriesOf(host: UserEnv, order: "oldest" | "newest" = "oldest"): Generator<Entry> {
  const file = unlessAbsent(() => Deno.openSync(auditPaths(host).chain));
  if (file === undefined) return;
  try {
    for (const { text } of order === "oldest" ? linesFrom(file) : linesBackwards(file)) {
      const entry = entryIn(text);
      if (entry) yield entry;
    }
  } finally {
    file.close();
  }
}
