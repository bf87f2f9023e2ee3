import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import { type Envelope, MeshError, timeOf } from "../mesh/envelope.ts";
import { openLink } from "../mesh/link.ts";
import { CONNECT_MS, type Handler, log, respond, serve } from "../mesh/service.ts";
import { AGENT_ID } from "../mesh/settings.ts";
import { isVerdict, type Note } from "../model/message.ts";
import { type Descriptor, descriptorIn, digestIn, SUBJECTS } from "./protocol.ts";
import type { NoteContent } from "./room_notes.ts";
import { RoomStore } from "./store.ts";

const LIMITS = { reason: 500, source: 128, descriptor: 16_384 };
const STORE_FAILED = new MeshError("INTERNAL_ERROR", "The store failed; try again.", true);
const TOO_LARGE = new MeshError(
  "CONTEXT_TOO_LARGE",
  "The answer is more than the broker takes; ask for one file, or raise its max_payload.",
);
const invalid = (message: string): MeshError => new MeshError("INVALID_ENVELOPE", message);

/** With the creator in it, nobody can take another's id, nor learn from a refusal that it is in use. */
const keyOf = ({ room_id, creator }: Descriptor): string => `${room_id}.${creator}`;

/** Every way of not being a member gets the same answer, after the same two reads. */
async function roomOf({ from, payload }: Envelope, store: RoomStore): Promise<Descriptor> {
  const given = await descriptorIn(fieldsOf(payload).descriptor);
  const [stored, isAdmitted] = given
    ? await Promise.all([store.descriptorOf(keyOf(given)), store.isAdmitted(keyOf(given), from)])
    : [];
  const isMember = stored?.privacy !== "acl" || stored.creator === from || isAdmitted;
  if (stored && stored.sig === given!.sig && isMember) return stored;
  throw new MeshError("NOT_FOUND", "There is no such room, or you are not a member of it.");
}

function contentOf({ verdict, reason, source }: JsonObject): NoteContent {
  if (!isVerdict(verdict)) throw invalid("A verdict is pass, flag or hold.");
  if (reason != null && (typeof reason !== "string" || reason.trim().length > LIMITS.reason)) {
    throw invalid(`A reason is text of at most ${LIMITS.reason} characters.`);
  }
  const fields = ["id", "policy", "version"].map((key) => [key, fieldsOf(source)[key] ?? undefined]);
  const isLabel = (field: unknown): boolean =>
    field == null || (typeof field === "string" && field.length <= LIMITS.source);
  if ((source != null && !isObject(source)) || !fields.every(([, field]) => isLabel(field))) {
    throw invalid(`A source's fields are text of at most ${LIMITS.source} characters.`);
  }
  const labels = source == null ? undefined : Object.fromEntries(fields);
  return { verdict, reason: reason?.trim() || undefined, source: labels };
}

async function write(request: Envelope, store: RoomStore): Promise<unknown> {
  const room = keyOf(await roomOf(request, store));
  const payload = fieldsOf(request.payload);
  const digest = digestIn(payload.digest);
  if (!await store.hasFile(room, digest)) {
    throw new MeshError("NOT_FOUND", "No file with that digest is recorded in the room.");
  }
  const at = new Date().toISOString();
  const note: Note = { note: "screening/v1", digest, ...contentOf(payload), by: request.from, at };
  const { notesOnFile, replaced } = await store.write(room, note, timeOf(request));
  return { noted: true, digest, note, notes_on_file: notesOnFile, replaced };
}

async function read(request: Envelope, store: RoomStore): Promise<unknown> {
  const room = keyOf(await roomOf(request, store));
  const given = fieldsOf(request.payload).digest;
  const digest = given == null ? undefined : digestIn(given);
  const notes = await store.notes(room, digest);
  if (digest) return { digest, notes };
  const files = [...Map.groupBy(notes, ({ digest }) => digest)].map(([digest, notes]) => ({ digest, notes }));
  return { files, notes: files.flatMap(({ notes }) => notes) };
}

async function create({ from, payload }: Envelope, store: RoomStore): Promise<void> {
  const descriptor = await descriptorIn(fieldsOf(payload).descriptor);
  const isSound = descriptor?.creator === from &&
    ["acl", "capability", "sealed"].includes(descriptor.privacy as string) &&
    descriptor.record !== "ephemeral" && JSON.stringify(descriptor).length <= LIMITS.descriptor;
  if (!isSound || (await store.create(keyOf(descriptor), descriptor) ?? descriptor).sig !== descriptor.sig) {
    throw invalid("A durable room is created from a new descriptor of your own.");
  }
}

async function manage(request: Envelope, store: RoomStore): Promise<unknown> {
  const { operation, agent, digest } = fieldsOf(request.payload);
  if (operation === "create") return await create(request, store).then(() => ({ done: true }));
  const descriptor = await roomOf(request, store);
  const [room, { creator, privacy }] = [keyOf(descriptor), descriptor];
  if (operation === "record") await store.recordFile(room, digestIn(digest), request.from);
  else if (operation !== "admit" && operation !== "expel") {
    throw invalid("The operation is create, admit, expel or record.");
  } else if (request.from !== creator) {
    throw new MeshError("UNAUTHORIZED", "Only the room's creator admits and expels.");
  } else if (privacy !== "acl") throw invalid("Whoever holds this room's descriptor is a member.");
  else if (typeof agent !== "string" || !AGENT_ID.test(agent) || agent === creator) {
    throw invalid("Name an agent other than the creator, by its id.");
  } else await store.setAdmitted(room, agent, operation === "admit", timeOf(request));
  return { done: true };
}

export async function serveNotes(host: Host): Promise<void> {
  const link = await openLink(host, "service", CONNECT_MS);
  let store = await RoomStore.open(link.connection);
  const answering = (work: typeof read): Handler => async (request, { reply }) => {
    if (!reply) return;
    try {
      if (!await respond(link, reply, request, await work(request, store))) throw TOO_LARGE;
    } catch (error) {
      if (error instanceof MeshError) return void await respond(link, reply, request, {}, error);
      log(`The store failed: ${messageOf(error)}`);
      // The broker may have come back without the bucket.
      store = await RoomStore.open(link.connection).catch(() => store);
      await respond(link, reply, request, {}, STORE_FAILED);
    }
  };
  const handlers = {
    [SUBJECTS.write]: answering(write),
    [SUBJECTS.read]: answering(read),
    [SUBJECTS.manage]: answering(manage),
  };
  await serve(link, "room-notes", handlers, `Serving room notes as ${link.identity.id}`);
}
