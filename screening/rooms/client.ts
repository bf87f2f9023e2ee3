import { NoRespondersError } from "../../core/deps/nats_core.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, isObject, type JsonObject, textOf } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { denialIn, describeDenial } from "../mesh/denials.ts";
import { parseEnvelope, signedRequest } from "../mesh/envelope.ts";
import { ownIdentity } from "../mesh/identity.ts";
import { encoded, LazyLink } from "../mesh/link.ts";
import { changedKey, pin, pinnedKey } from "../mesh/pins.ts";
import { AGENT_ID, brokerUrl } from "../mesh/settings.ts";
import { DESCRIPTOR_TAG } from "../mesh/signatures.ts";
import { hostAndPort } from "../model/address.ts";
import { isVerdict, type Note } from "../model/message.ts";
import { labelOf } from "../providers/lib/dialect.ts";
import { joinedRooms, keepRoom, roomNamed } from "./joined.ts";
import { descriptorIn, SUBJECTS, tokenOf } from "./protocol.ts";
import type { NoteContent, RoomNotes } from "./room_notes.ts";

/** The service's refusal. */
class RoomError extends Refusal {
  constructor(readonly code: string, message: unknown) {
    super(`${code}: ${printable(textOf(message) ?? "", 200)}`);
  }
}

/** The public mesh's service is not ours, so only what has a note's shape is shown as one. */
const isNote = (note: unknown): note is Note =>
  isObject(note) && AGENT_ID.test(textOf(note.by) ?? "") && isVerdict(note.verdict) &&
  [note.digest, note.at, note.reason ?? ""].every((field) => typeof field === "string");

export class RoomsClient implements RoomNotes {
  readonly #link: LazyLink;

  constructor(private readonly host: Host, private readonly timeoutMs: number = 10_000) {
    this.#link = new LazyLink(host, timeoutMs);
  }

  /** Waits past an answer that is not the pinned service's, since anyone on the broker could send one first. */
  async #ask(subject: string, payload: JsonObject): Promise<JsonObject> {
    const link = await this.#link.open();
    const request = await signedRequest(link.identity, payload);
    const bytes = encoded(request, link);
    if (bytes === undefined) throw new Refusal("the request is more than the broker takes");
    const service = `notes@${hostAndPort(brokerUrl(this.host))}`;
    let failure = new Refusal(`the notes service did not answer within ${this.timeoutMs} ms`);
    try {
      const waiting = { strategy: "timer", maxWait: this.timeoutMs, noMux: true } as const;
      for await (const { data } of await link.connection.requestMany(subject, bytes, waiting)) {
        const answer = parseEnvelope(data);
        const isReply = answer?.in_reply_to === request.id && answer.type === "respond";
        if (!isReply || !await link.filter.admits(answer)) continue;
        if ((pinnedKey(service, this.host) ?? answer.from) !== answer.from) {
          failure = changedKey(service, answer.from);
          continue;
        }
        await pin(service, answer.from, this.host);
        if (answer.error != null) {
          throw new RoomError(labelOf(fieldsOf(answer.error).code), fieldsOf(answer.error).message);
        }
        return fieldsOf(answer.payload);
      }
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const denial = denialIn(error);
      if (denial) throw new Refusal(describeDenial(denial));
      if (!(error instanceof NoRespondersError)) throw new Refusal(messageOf(error));
      throw new Refusal("no notes service is listening; start `room-notes serve`");
    }
    throw failure;
  }

  async #askAbout(room: string, subject: string, fields: JsonObject): Promise<JsonObject> {
    return await this.#ask(subject, { descriptor: await roomNamed(room, this.host), ...fields });
  }

  async id(): Promise<string> {
    return (await ownIdentity(this.host)).id;
  }

  async create(name: string): Promise<string> {
    if (joinedRooms(this.host).some((room) => room.name === name)) {
      throw new Refusal("You already have a room of that name");
    }
    const identity = await ownIdentity(this.host);
    const descriptor = await identity.sign(DESCRIPTOR_TAG, {
      rooms: "v1",
      room_id: crypto.randomUUID(),
      name,
      channels: ["main"],
      record: "durable",
      policy: {},
      privacy: "acl",
      creator: identity.id,
      created_at: new Date().toISOString(),
    });
    await this.#ask(SUBJECTS.manage, { operation: "create", descriptor });
    keepRoom(descriptor, this.host);
    return tokenOf(descriptor);
  }

  async join(token: string): Promise<string> {
    const descriptor = await descriptorIn(token);
    if (descriptor === undefined) throw new Refusal("That is not a room's token, or part of it is missing");
    const known = joinedRooms(this.host).find(({ room_id }) => room_id === descriptor.room_id);
    if (known && known.sig !== descriptor.sig) {
      throw new Refusal("You have joined another room that has this one's id");
    }
    keepRoom(descriptor, this.host);
    return descriptor.room_id;
  }

  async admit(room: string, agent: string): Promise<void> {
    await this.#askAbout(room, SUBJECTS.manage, { operation: "admit", agent });
  }

  async expel(room: string, agent: string): Promise<void> {
    await this.#askAbout(room, SUBJECTS.manage, { operation: "expel", agent });
  }

  async record(room: string, digest: string): Promise<void> {
    await this.#askAbout(room, SUBJECTS.manage, { operation: "record", digest });
  }

  async write(room: string, digest: string, { verdict, reason, source }: NoteContent): Promise<Note> {
    const { note } = await this.#askAbout(room, SUBJECTS.write, { digest, verdict, reason, source });
    if (!isNote(note)) throw new Refusal("the notes service did not confirm the note");
    return note;
  }

  async read(room: string, digest?: string): Promise<Note[]> {
    const { notes } = await this.#askAbout(room, SUBJECTS.read, { digest });
    if (!Array.isArray(notes)) throw new Refusal("the notes service's answer has no notes");
    const wanted = digest?.trim().toLowerCase();
    return notes.filter(isNote).filter((note) => wanted === undefined || note.digest === wanted);
  }

  close(): void {
    this.#link.close();
  }
}
