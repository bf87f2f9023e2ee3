import { withDeadline } from "../../core/lib/deadline.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { printable } from "../../core/lib/text.ts";
import { digestOf, hasWrongDigest } from "../model/digests.ts";
import type { NotesOnFile } from "../model/finding.ts";
import type { Message, Note } from "../model/message.ts";
import { RoomsClient } from "./client.ts";

/** What the room's members have said of a fetched file. It never throws, and nothing is decided by it. */
export async function notesOn(message: Message, timeoutMs: number, host: Host): Promise<NotesOnFile> {
  if (hasWrongDigest(message)) return { notes_missing: "the notes on that digest are about other bytes" };
  const { subject, content } = message;
  const digests = new Set(content.map(({ digest, bytes, text }) => digest ?? digestOf(bytes ?? text ?? "")));
  const client = new RoomsClient(host, timeoutMs);
  try {
    const read = (digest: string): Promise<Note[]> => client.read(subject.room!, digest);
    const found = await withDeadline(timeoutMs / 1000, () => Promise.all([...digests].map(read)));
    return {
      notes: found.flat().map(({ digest, by, at, verdict, reason }) => ({
        digest,
        by,
        at: printable(at, 40),
        verdict,
        untrusted_reason: reason && printable(reason, 500),
      })),
    };
  } catch (error) {
    return { notes_missing: printable(messageOf(error), 300) };
  } finally {
    client.close();
  }
}
