import { sha256 } from "../../core/lib/digest.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { type FileLine, linesFrom } from "../../core/lib/lines.ts";
import { type AuditPaths, auditPaths, type Entry, entryIn, headIn, START } from "./entry.ts";
import { QueuedLock } from "./queued_lock.ts";

export interface Verification {
  readonly ok: boolean;
  /** How many it has now. */
  readonly entries: number;
  /** The hash of the last line. Kept somewhere else, it also shows a chain that was rewritten whole. */
  readonly head?: string;
  readonly problem?: string;
  /** How many entries all prunes have removed, and when the last one ran and how far it reached. */
  readonly pruned?: { readonly entries: number; readonly at: string; readonly before: string };
}

/** Is shown each entry that is sound so far. */
export type Visitor = (entry: Entry, line: FileLine, hash: string) => void;

function verifyLines(
  lines: Iterable<FileLine>,
  headText: string,
  paths: AuditPaths,
  visit?: Visitor,
): Verification {
  const head = headIn(headText);
  let { seq, hash } = START;
  let [start, count] = [{ seq, hash }, 0];
  let pruned: Verification["pruned"];
  const broken = (problem: string): Verification => ({ ok: false, entries: count, problem });
  for (const line of lines) {
    const entry = entryIn(line.text);
    if (entry === undefined && !line.isFinished) break;
    if (entry === undefined) return broken(`line ${count + 1} is not an entry`);
    // A chain may start late, if a prune further on names the entry that it follows.
    if (count === 0 && entry.seq > 1) ({ seq, hash } = start = { seq: entry.seq - 1, hash: entry.prev });
    if (entry.seq !== seq + 1) {
      return broken(`line ${count + 1} is entry ${entry.seq}, so entries were removed, added or moved`);
    }
    if (entry.prev !== hash) {
      return broken(
        count === 0
          ? "line 1 was changed"
          : `line ${count} does not have the hash that line ${count + 1} records`,
      );
    }
    [seq, hash, count] = [entry.seq, sha256(line.bytes), count + 1];
    if (seq === head?.seq && hash !== head.hash) {
      return broken(`line ${count} does not have the hash that was recorded for it`);
    }
    if (entry.action === "damage") {
      return broken(`its head was found missing or damaged at ${entry.at}, so entries may have been removed`);
    }
    if (entry.pruned?.through === start.seq && entry.pruned.hash === start.hash) {
      pruned = { entries: start.seq, at: entry.at, before: entry.pruned.before };
    }
    visit?.(entry, line, hash);
  }
  if (start.seq > 0 && !pruned) {
    return broken(`it starts at entry ${start.seq + 1}, and no prune accounts for the entries before that`);
  }
  if (!head && (count > 0 || headText !== "")) {
    return broken(`${paths.head} is missing or damaged, so the end of the chain cannot be checked`);
  }
  if (head && seq < head.seq) return broken(`it ends at entry ${seq}, but ${head.seq} were written`);
  return { ok: true, entries: count, head: hash, ...pruned && { pruned } };
}

export async function verifyChain(host: UserEnv, visit?: Visitor): Promise<Verification> {
  const paths = auditPaths(host);
  const openChain = (): Deno.FsFile | undefined => unlessAbsent(() => Deno.openSync(paths.chain));
  // Both under one lock, since a prune replaces the one and then moves the other.
  const [headText, file] = exists(paths.chain) || exists(paths.head)
    ? await new QueuedLock(paths.head).run(() => [Deno.readTextFileSync(paths.head), openChain()] as const)
    : ["", undefined];
  try {
    return verifyLines(file ? linesFrom(file) : [], headText, paths, visit);
  } finally {
    file?.close();
  }
}
