/** Held messages. An item is one file that never changes; its folder is its state, and a rename has one winner. */
import { sha256 } from "../../core/lib/digest.ts";
import { messageOf, Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { exists, syncFolder, writeAtomically } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { quoted } from "../../core/lib/text.ts";
import type { AuditChain } from "../audit/chain.ts";
import type { Fingerprint } from "../model/digests.ts";
import type { Finding } from "../model/finding.ts";
import { type HeldItem, readItem } from "../model/item.ts";
import { type Message, namesOf } from "../model/message.ts";
import { stateFolder } from "../model/places.ts";
import { changeBlockList, readBlockList } from "./block_list.ts";

export const STATES = ["held", "released", "delivered", "blocked"] as const;
export type State = typeof STATES[number];

const ACTIONS = { released: "release", blocked: "block", delivered: "deliver" } as const;
const ID = /^[\da-f]{16}$/;
/** An id starts with this much of the item's key, so a released item is found without opening the others. */
const KEY_DIGITS = 6;

export class Door {
  readonly #dir: string;

  constructor(host: Host, private readonly audit: AuditChain) {
    this.#dir = stateFolder("door", host);
  }

  #path(state: State, id: string): string {
    return `${this.#dir}/${state}/${id}.json`;
  }

  #made(state: State): string {
    Deno.mkdirSync(`${this.#dir}/${state}`, { recursive: true, mode: 0o700 });
    return `${this.#dir}/${state}`;
  }

  /** False if another process moved it first. */
  #move(id: string, from: State, to: State): boolean {
    const folder = this.#made(to);
    const moved = unlessAbsent(() => (Deno.renameSync(this.#path(from, id), this.#path(to, id)), true));
    syncFolder(folder);
    return moved ?? false;
  }

  ids(state: State): string[] {
    const entries = unlessAbsent(() => [...Deno.readDirSync(`${this.#dir}/${state}`)]) ?? [];
    return entries.map(({ name }) => name.replace(/\.json$/, "")).filter((id) => ID.test(id));
  }

  /** Undefined if it has just been moved. */
  read(state: State, id: string): HeldItem | undefined {
    return unlessAbsent(() => readItem(this.#path(state, id)));
  }

  find(id: string): { state: State; item: HeldItem } {
    for (const state of ID.test(id) ? STATES : []) {
      const item = this.read(state, id);
      if (item) return { state, item };
    }
    throw new Refusal(`There is no item ${quoted(id, 40)} at the door.`);
  }

  /** Returns the item's id once it is on disk. */
  hold(message: Message, { digest, key }: Fingerprint, { outcome, reason }: Finding): string {
    const { call_site, subject, counterparty } = message;
    const unique = sha256(key + (subject.envelope_id || crypto.randomUUID()));
    const id = key.slice(0, KEY_DIGITS) + unique.slice(KEY_DIGITS, 16);
    if ((["held", "blocked"] as const).some((state) => exists(this.#path(state, id)))) return id;
    const content = message.content.map((part) => ({ ...part, bytes: part.bytes?.toBase64() }));
    const at = new Date().toISOString();
    const about = { call_site, subject, counterparty, digest, key };
    const item: HeldItem = { version: 1, id, at, outcome, reason, ...about, content };
    const folder = this.#made("held");
    writeAtomically(this.#path("held", id), JSON.stringify(item));
    [folder, this.#dir].forEach(syncFolder);
    return id;
  }

  blocked({ counterparty }: Message, key: string): "sender" | "content" | undefined {
    const { senders, contents } = readBlockList(this.#dir);
    const names = namesOf(counterparty);
    if (senders.flat().some((name) => names.includes(name))) return "sender";
    return contents.includes(key) ? "content" : undefined;
  }

  async release(id: string): Promise<HeldItem> {
    const { state, item } = this.find(id);
    if (state === "released" || state === "delivered") {
      throw new Refusal(`Item ${id} has already been ${state}.`);
    }
    if (state === "blocked") {
      const isOther = (key: string): boolean => key !== item.key;
      await changeBlockList(this.#dir, ({ contents }) => ({ contents: contents.filter(isOther) }));
    }
    await this.#decide(item, state, "released");
    return item;
  }

  async block(id: string): Promise<HeldItem> {
    const { state, item } = this.find(id);
    const names = namesOf(item.counterparty);
    await changeBlockList(this.#dir, ({ senders, contents }) => ({
      senders: [...senders.filter((row) => row.join() !== names.join()), ...names.length > 0 ? [names] : []],
      contents: [...new Set([...contents, item.key])],
    }));
    await this.#decide(item, state, "blocked");
    return item;
  }

  async unblock(sender: string): Promise<void> {
    const isNamed = (row: readonly string[]): boolean =>
      row.includes(sender) || row.includes(sender.toLowerCase());
    if (!readBlockList(this.#dir).senders.some(isNamed)) {
      throw new Refusal(`${quoted(sender)} is not blocked.`);
    }
    await this.audit.append({ action: "unblock", counterparty: { handle: sender } });
    await changeBlockList(this.#dir, ({ senders }) => ({ senders: senders.filter((row) => !isNamed(row)) }));
  }

  async #decide(item: HeldItem, from: State, to: "released" | "blocked"): Promise<void> {
    if (await this.#moveOnRecord(item, from, to)) return;
    throw new Refusal(`Item ${item.id} has just been decided elsewhere.`);
  }

  /** False if another process moved it first. A move that cannot be recorded is undone. */
  async #moveOnRecord(item: HeldItem, from: State, to: keyof typeof ACTIONS): Promise<boolean> {
    if (!this.#move(item.id, from, to)) return false;
    try {
      await this.audit.recordDecision(item, ACTIONS[to]);
      return true;
    } catch (error) {
      this.#move(item.id, to, from);
      throw new Refusal(`the audit cannot be written, so item ${item.id} stays ${from}: ${messageOf(error)}`);
    }
  }

  #collect(item: HeldItem): Promise<boolean> {
    return this.#moveOnRecord(item, "released", "delivered");
  }

  /** Takes the released item with this key, if there is one. Nobody else will get it. */
  async collectOne(key: string): Promise<HeldItem | undefined> {
    for (const id of this.ids("released").filter((id) => id.startsWith(key.slice(0, KEY_DIGITS)))) {
      const item = this.read("released", id);
      if (item?.key === key && await this.#collect(item)) return item;
    }
  }

  /** Takes the agent's released items one by one, oldest first. Mail for the person is not among them. */
  async *collectAll(isWanted: (item: HeldItem) => boolean = () => true): AsyncGenerator<HeldItem> {
    const items = this.ids("released").flatMap((id) => this.read("released", id) ?? []);
    for (const item of items.sort((a, b) => a.at.localeCompare(b.at))) {
      if (item.call_site !== "person" && isWanted(item) && await this.#collect(item)) yield item;
    }
  }
}
