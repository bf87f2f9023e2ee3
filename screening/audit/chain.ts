/** Appends to the audit. It reads only the end of the chain, so a long one costs no more than a short one. */
import { sha256 } from "../../core/lib/digest.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { linesBackwards } from "../../core/lib/lines.ts";
import { writeAll } from "../../core/lib/stdio.ts";
import { utf8 } from "../model/encoding.ts";
import {
  type AuditPaths,
  auditPaths,
  type Entry,
  entryIn,
  type Event,
  type Head,
  headIn,
  START,
} from "./entry.ts";
import { QueuedLock } from "./queued_lock.ts";

/** The head is overwritten in place with one write, so it always has the same length. */
const HEAD_LENGTH = 160;

/** Where the chain really ends, after a writer was killed or the file was edited. */
function recover(file: Deno.FsFile, head: Head): Head {
  const [last, before] = linesBackwards(file);
  // An unfinished line was never acknowledged.
  const isTorn = last !== undefined && !last.isFinished && entryIn(last.text) === undefined;
  if (isTorn) file.truncateSync(last.offset);
  else if (last?.isFinished === false) writeAll(file, "\n");
  const line = (isTorn ? before : last)?.text ?? "";
  const seq = entryIn(line)?.seq ?? 0;
  const { size } = file.statSync();
  // Going on from the head, not from an edited or shortened file, keeps the damage visible.
  return seq > head.seq ? { seq, hash: sha256(line), size } : { ...head, size };
}

/** Writes the entry that follows `head` at the end of a file, and returns the new head. */
export function writeEntry(file: Deno.FsFile, head: Head, event: Event): Head {
  const seq = head.seq + 1;
  const entry: Entry = { version: 1, seq, at: new Date().toISOString(), ...event, prev: head.hash };
  const bytes = utf8(JSON.stringify(entry) + "\n");
  writeAll(file, bytes);
  return { seq, hash: sha256(bytes.subarray(0, -1)), size: head.size + bytes.length };
}

/** The chain while its lock is held. */
class OpenChain {
  head: Head = START;

  constructor(readonly file: Deno.FsFile, private readonly headFile: Deno.FsFile, headText: string) {
    const [head, { size }] = [headIn(headText), file.statSync()];
    if (head) this.head = head.size === size ? head : recover(file, head);
    else if (headText === "" && size === 0) {
      // The head is on disk before any entry, so a chain without one has always been damaged.
      this.moveHead(START);
      headFile.syncDataSync();
    } else {
      // A new head would vouch for whatever is left, so the loss of the old one goes into the chain.
      this.head = recover(file, START);
      this.append({ action: "damage", reason: "The audit's head was missing or damaged." });
      headFile.truncateSync(HEAD_LENGTH);
    }
  }

  append(event: Event, isDurable: boolean = true): void {
    const head = writeEntry(this.file, this.head, event);
    if (isDurable) this.file.syncDataSync();
    this.moveHead(head);
  }

  moveHead(head: Head): void {
    this.headFile.seekSync(0, Deno.SeekMode.Start);
    writeAll(this.headFile, JSON.stringify({ version: 1, ...head }).padEnd(HEAD_LENGTH));
    this.head = head;
  }
}

export class AuditChain {
  readonly paths: AuditPaths;
  readonly #lock: QueuedLock;

  constructor(host: UserEnv) {
    this.paths = auditPaths(host);
    this.#lock = new QueuedLock(this.paths.head);
  }

  /** Nobody else writes while `work` runs, which must not wait for anything. */
  open<T>(work: (chain: OpenChain) => T): Promise<T> {
    return this.#lock.run((headFile) => {
      const file = Deno.openSync(this.paths.chain, { create: true, read: true, append: true, mode: 0o600 });
      try {
        return work(new OpenChain(file, headFile, Deno.readTextFileSync(this.paths.head)));
      } finally {
        file.close();
      }
    });
  }

  append(event: Event, isDurable: boolean = true): Promise<void> {
    return this.open((chain) => chain.append(event, isDurable));
  }
}
