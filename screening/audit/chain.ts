/** Appends to the audit. It reads only the end of the chain, so a long one costs no more than a short one. */
import { sha256 } from "../../core/lib/digest.ts";
import { withLock } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { linesBackwards } from "../../core/lib/lines.ts";
import { writeAll } from "../../core/lib/stdio.ts";
import { utf8 } from "../model/encoding.ts";
import type { Finding } from "../model/finding.ts";
import type { HeldItem } from "../model/item.ts";
import { goesThrough, type Message, type Screening } from "../model/message.ts";
import { auditPaths, type Entry, entryIn, type Event, type Head, readHead, START } from "./entry.ts";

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

export class AuditChain {
  readonly #paths: ReturnType<typeof auditPaths>;
  /** Appends of one process wait here. Each that waited for the lock would hold a thread that the holder needs. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(host: Host) {
    this.#paths = auditPaths(host);
  }

  append(event: Event, isDurable: boolean = true): Promise<void> {
    const appended = this.#queue.then(() => {
      Deno.mkdirSync(this.#paths.dir, { recursive: true, mode: 0o700 });
      return withLock(this.#paths.head, (headFile) => this.#write(event, headFile, isDurable));
    });
    this.#queue = appended.catch(() => {});
    return appended;
  }

  #write(event: Event, headFile: Deno.FsFile, isDurable: boolean): void {
    const file = Deno.openSync(this.#paths.chain, { create: true, read: true, append: true, mode: 0o600 });
    try {
      let head = readHead(this.#paths.head) ?? START;
      if (head.size !== file.statSync().size) head = recover(file, head);
      const seq = head.seq + 1;
      const entry: Entry = { version: 1, seq, at: new Date().toISOString(), ...event, prev: head.hash };
      const bytes = utf8(JSON.stringify(entry) + "\n");
      const hash = sha256(bytes.subarray(0, -1));
      writeAll(file, bytes);
      if (isDurable) file.syncDataSync();
      const size = head.size + bytes.length;
      writeAll(headFile, JSON.stringify({ version: 1, seq, hash, size }).padEnd(HEAD_LENGTH));
    } finally {
      file.close();
    }
  }

  recordVerdict(message: Message, digest: string, finding: Finding, result: Screening): Promise<void> {
    const { direction, call_site, subject: { envelope_id = null }, counterparty = null } = message;
    const { outcome, action, reason, cause = null, id } = result;
    const event = { direction, call_site, envelope_id, digest, counterparty, outcome, action, reason, cause };
    const said = { provider: finding.source ?? null, detail: finding.detail ?? null };
    // Waiting for the disk would cost a passing message more than everything else.
    return this.append({ ...event, ...said, id }, !goesThrough(result));
  }

  recordDecision(
    { id, call_site, subject: { envelope_id = null }, digest, counterparty }: HeldItem,
    action: "release" | "block" | "deliver",
  ): Promise<void> {
    const delivery = action === "deliver" && { outcome: "exempt" as const, reason: "The owner released it." };
    const about = { call_site, envelope_id, digest, counterparty };
    return this.append({ direction: "inbound", ...about, ...delivery, action, id });
  }
}
