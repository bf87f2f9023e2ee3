import { sha256 } from "../../core/lib/digest.ts";
import { exists, withLock } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { linesBackwards, linesFrom } from "../../core/lib/lines.ts";
import { auditPaths, type Entry, entryIn, readHead, START } from "./entry.ts";

function* reading<T>(path: string, read: (file: Deno.FsFile) => Iterable<T>): Generator<T> {
  if (!exists(path)) return;
  const file = Deno.openSync(path);
  try {
    yield* read(file);
  } finally {
    file.close();
  }
}

/** The entries that can be read, in order or from the newest back. */
export function* entriesOf(host: Host, order: "oldest" | "newest" = "oldest"): Generator<Entry> {
  for (const { text } of reading(auditPaths(host).chain, order === "oldest" ? linesFrom : linesBackwards)) {
    const entry = entryIn(text);
    if (entry) yield entry;
  }
}

export interface Verification {
  readonly ok: boolean;
  readonly entries: number;
  /** The hash of the last line. Kept somewhere else, it also shows a chain that was rewritten whole. */
  readonly head?: string;
  readonly problem?: string;
}

export async function verifyChain(host: Host): Promise<Verification> {
  const paths = auditPaths(host);
  const head = exists(paths.head) ? await withLock(paths.head, () => readHead(paths.head)) : undefined;
  let { seq, hash } = START;
  const broken = (problem: string): Verification => ({ ok: false, entries: seq, problem });
  for (const { text, bytes, isFinished } of reading(paths.chain, linesFrom)) {
    const entry = entryIn(text);
    if (entry === undefined && !isFinished) break;
    if (entry === undefined) return broken(`line ${seq + 1} is not an entry`);
    if (entry.seq !== seq + 1) {
      return broken(`line ${seq + 1} is entry ${entry.seq}, so entries were removed, added or moved`);
    }
    if (entry.prev !== hash) {
      return broken(
        seq === 0 ? "line 1 was changed" : `line ${seq} does not have the hash that line ${seq + 1} records`,
      );
    }
    [seq, hash] = [entry.seq, sha256(bytes)];
    if (seq === head?.seq && hash !== head.hash) {
      return broken(`line ${seq} does not have the hash that was recorded for it`);
    }
  }
  if (seq < (head?.seq ?? 0)) return broken(`it ends at entry ${seq}, but ${head!.seq} were written`);
  if (seq > 0 && !exists(paths.head)) {
    return broken(`${paths.head} is missing, so the end of the chain cannot be checked`);
  }
  return { ok: true, entries: seq, head: hash };
}
