/** Rooms in a JetStream bucket. Several copies of the service share it, so a change that races is tried again. */
import { type KV, Kvm } from "../../core/deps/nats_kv.ts";
import type { NatsConnection } from "../../core/deps/nats_core.ts";
import { sleep } from "../../core/lib/deadline.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import { denialIn, describeDenial } from "../mesh/denials.ts";
import { MeshError } from "../mesh/envelope.ts";
import type { Note } from "../model/message.ts";
import type { Descriptor } from "./protocol.ts";

const BUCKET = "gatehouse_rooms_v1";
const QUOTAS = { authors: 32, notes: 512 };
/** Both say "wrong last sequence". A cluster gives the second while the write that won is still on its way. */
const LOST_RACE: readonly unknown[] = [10071, 10164];
const MAX_TRIES = 200;

/** A value, and the signed time of the request that set it. Each copy of the service remembers only its own replays. */
interface Timed<T> {
  readonly value: T;
  readonly asked: number;
}

/** A digest and an author, in the order first noted. One list for a room makes both quotas one atomic check. */
type Slot = readonly [digest: string, author: string];

const hexOf = (digest: string): string => digest.slice("sha256:".length);

export class RoomStore {
  private constructor(private readonly bucket: KV) {}

  static async open(connection: NatsConnection): Promise<RoomStore> {
    try {
      // A direct read may come from a replica that is behind.
      const options = { history: 1, storage: "file", allow_direct: false } as const;
      return new RoomStore(await new Kvm(connection).create(BUCKET, options));
    } catch (error) {
      const denial = denialIn(error);
      if (denial) throw new Refusal(describeDenial(denial));
      const fix = "start nats-server with --jetstream";
      throw new Refusal(`the broker's JetStream cannot be used (${messageOf(error)}); ${fix}`);
    }
  }

  async #get<T>(key: string): Promise<T | undefined> {
    return (await this.bucket.get(key))?.json<T>();
  }

  /** Returns the value as it was. `change` gives undefined to leave it. */
  async #update<T>(key: string, change: (value: T | undefined) => T | undefined): Promise<T | undefined> {
    for (let tries = 1;; tries++) {
      const entry = await this.bucket.get(key);
      const before = entry?.json<T>();
      const after = change(before);
      try {
        if (after !== undefined) {
          await this.bucket.put(key, JSON.stringify(after), { previousSeq: entry?.revision ?? 0 });
        }
        return before;
      } catch (error) {
        if (!LOST_RACE.includes((error as { code?: number }).code) || tries === MAX_TRIES) throw error;
        await sleep(Math.random() * Math.min(2 * tries, 30));
      }
    }
  }

  #setUnlessOlder<T>(key: string, value: T, asked: number): Promise<Timed<T> | undefined> {
    return this.#update<Timed<T>>(key, (before) => {
      if (before && before.asked > asked) {
        throw new MeshError("INVALID_ENVELOPE", "A later request has already changed that.");
      }
      return { value, asked };
    });
  }

  descriptorOf(room: string): Promise<Descriptor | undefined> {
    return this.#get(`room.${room}`);
  }

  /** Returns any descriptor that the id already had. */
  create(room: string, descriptor: Descriptor): Promise<Descriptor | undefined> {
    return this.#update<Descriptor>(`room.${room}`, (before) => before ? undefined : descriptor);
  }

  async isAdmitted(room: string, agent: string): Promise<boolean> {
    return (await this.#get<Timed<boolean>>(`member.${room}.${agent}`))?.value === true;
  }

  async setAdmitted(room: string, agent: string, isAdmitted: boolean, asked: number): Promise<void> {
    await this.#setUnlessOlder(`member.${room}.${agent}`, isAdmitted, asked);
  }

  async hasFile(room: string, digest: string): Promise<boolean> {
    return await this.#get(`file.${room}.${hexOf(digest)}`) !== undefined;
  }

  async recordFile(room: string, digest: string, by: string): Promise<void> {
    await this.#update(`file.${room}.${hexOf(digest)}`, (before) => before ? undefined : { by });
  }

  /** The note is stored when this resolves. The slot comes first, so a crash in between leaves only an empty one. */
  async write(room: string, note: Note, asked: number): Promise<{ notesOnFile: number; replaced: boolean }> {
    const othersOnFile = (slots: readonly Slot[] = []): number =>
      slots.filter(([digest, author]) => digest === note.digest && author !== note.by).length;
    const before = await this.#update<Slot[]>(`slots.${room}`, (slots = []) => {
      if (slots.some(([digest, author]) => digest === note.digest && author === note.by)) return undefined;
      if (othersOnFile(slots) >= QUOTAS.authors || slots.length >= QUOTAS.notes) {
        const limits = `A file takes ${QUOTAS.authors} authors, and a room ${QUOTAS.notes} notes.`;
        throw new MeshError("QUOTA_EXCEEDED", limits);
      }
      return [...slots, [note.digest, note.by]];
    });
    const replaced =
      await this.#setUnlessOlder(`note.${room}.${hexOf(note.digest)}.${note.by}`, note, asked) !== undefined;
    return { notesOnFile: othersOnFile(before) + 1, replaced };
  }

  /** For one file, or for all. */
  async notes(room: string, only?: string): Promise<Note[]> {
    const all = await this.#get<Slot[]>(`slots.${room}`) ?? [];
    const slots = all.filter(([digest]) => (only ?? digest) === digest);
    const stored = await Promise.all(
      slots.map(([digest, author]) => this.#get<Timed<Note>>(`note.${room}.${hexOf(digest)}.${author}`)),
    );
    return stored.flatMap((timed) => timed?.value ?? []);
  }
}
