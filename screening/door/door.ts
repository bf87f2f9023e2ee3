/** Held messages, and what the owner has decided about them. */
import { REVIEWED_MINUTES } from "../../core/consent/request.ts";
import { sha256 } from "../../core/lib/digest.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import { exists, syncFolder, writeAtomically } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { textOf } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import { AuditChain } from "../audit/chain.ts";
import { itemEvent } from "../audit/events.ts";
import { QueuedLock } from "../audit/queued_lock.ts";
import { entriesOf } from "../audit/read.ts";
import type { Fingerprint } from "../model/digests.ts";
import type { Finding } from "../model/finding.ts";
import { utf8 } from "../model/encoding.ts";
import { type HeldItem, isSend } from "../model/item.ts";
import { type Message, namesOf } from "../model/message.ts";
import { stateFolder } from "../model/places.ts";
import { scrambled } from "../model/scrambled.ts";
import { BlockList } from "./block_list.ts";
import { ACTIONS, ID, Items, type State, STATES } from "./items.ts";
import { prunedReleases } from "./pruned_releases.ts";
import { recoverDoor } from "./recovery.ts";

/** An id starts with this much of the item's key, so a released item is found without opening the others. */
const KEY_DIGITS = 6;

/** A hold that is on disk. Until it is closed, nobody takes its lack of an entry in the audit for a crash. */
export interface Hold {
  readonly id: string;
  close(): void;
}

/** What the owner has decided about some content. An item that is `released` has not been delivered yet. */
export type Decision =
  | { readonly released: HeldItem }
  | { readonly deliveredAs: string }
  | { readonly blocked: "sender" | "content"; readonly id?: string };

export class Door {
  readonly items: Items;
  readonly audit: AuditChain;
  readonly #inbox: QueuedLock;

  constructor(private readonly host: Host) {
    this.audit = new AuditChain(host);
    this.items = new Items(stateFolder("door", host));
    this.#inbox = new QueuedLock(`${this.items.dir}/.inbox`);
  }

  ids(state: State): string[] {
    return this.items.ids(state);
  }

  find(id: string): { state: State; item: HeldItem } {
    for (const state of ID.test(id) ? STATES : []) {
      const item = this.items.read(state, id);
      if (item) return { state, item };
    }
    throw new Refusal(`There is no item ${quoted(id, 40)} among those that screening has held.`);
  }

  /** Finishes what a killed process left. If nothing has moved since the last time, it reads next to nothing. */
  recover(): Promise<void> {
    return recoverDoor(this.items, this.audit, this.host);
  }

  /** The same before other work, which reports its own faults. What fails is tried again by the next run. */
  tryToRecover(): Promise<void> {
    return this.recover().catch(() => {});
  }

  hold(message: Message, { digest, key }: Fingerprint, { outcome, reason }: Finding): Hold {
    const { call_site, subject, counterparty } = message;
    const unique = sha256(key + (subject.envelope_id || crypto.randomUUID()));
    const id = key.slice(0, KEY_DIGITS) + unique.slice(KEY_DIGITS, 16);
    if ((["held", "blocked"] as const).some((state) => exists(this.items.path(state, id)))) {
      return { id, close() {} };
    }
    const content = message.content.map((part) => ({ ...part, bytes: part.bytes?.toBase64() }));
    const at = new Date().toISOString();
    const about = { call_site, subject, counterparty, digest, key };
    const item: HeldItem = { version: 1, id, at, outcome, reason, ...about, content };
    const folder = this.items.makeFolder("held");
    const lock = this.items.openHoldLock();
    try {
      lock.lockSync(false);
      writeAtomically(this.items.path("held", id), scrambled(utf8(JSON.stringify(item))));
      [folder, this.items.dir].forEach(syncFolder);
    } catch (error) {
      lock.close();
      throw error;
    }
    return { id, close: () => lock.close() };
  }

  /** A damaged item releases nothing. */
  #withKey(state: State, key: string): HeldItem | undefined {
    return this.ids(state).values().filter((id) => id.startsWith(key.slice(0, KEY_DIGITS)))
      .map((id) => this.items.readIfSound(state, id)).find((item) => item?.key === key);
  }

  /** The release of a send lasts as long as any yes given in review. Only the audit says when that was. */
  #hasLapsed(item: HeldItem): boolean {
    if (!isSend(item)) return false;
    for (const { id, at, action } of entriesOf(this.host, "newest")) {
      const minutes = (Date.now() - Date.parse(at)) / 60_000;
      if (minutes > REVIEWED_MINUTES) break;
      if (id === item.id && action === "release") return minutes < -REVIEWED_MINUTES;
    }
    return true;
  }

  /** A send whose release has lapsed is put back for review. */
  async decisionOn(message: Message, key: string): Promise<Decision | undefined> {
    const released = this.#withKey("released", key);
    if (released && !this.#hasLapsed(released)) return { released };
    if (released) await this.#moveOnRecord(released, "released", "held");
    const id = this.#withKey("blocked", key)?.id;
    if (isSend(message)) return id === undefined ? undefined : { blocked: "content", id };
    const list = BlockList.read(this.items.dir);
    const deliveredAs = this.#withKey("delivered", key)?.id ?? textOf(prunedReleases(this.items.dir)[key]);
    const blocked = list.blocks(namesOf(message.counterparty), key);
    if (deliveredAs && (!blocked || list.isExcepted(key))) return { deliveredAs };
    return id && list.contents.includes(key) ? { blocked: "content", id } : blocked && { blocked };
  }

  async release(id: string): Promise<HeldItem> {
    const { state, item } = this.find(id);
    if (state === "delivered" || (state === "released" && !this.#hasLapsed(item))) {
      throw new Refusal(`Item ${id} has already been ${state}.`);
    }
    const [{ dir }, names] = [this.items, namesOf(item.counterparty)];
    const wasBlocked = !isSend(item) && BlockList.read(dir).blocks(names, item.key);
    await this.#decide(item, state, "released");
    if (wasBlocked) await BlockList.change(dir, (list) => list.release(names, item.key));
    return item;
  }

  async block(id: string): Promise<HeldItem> {
    const { state, item } = this.find(id);
    // Whom a send was for has done nothing wrong.
    if (!isSend(item)) {
      await BlockList.change(this.items.dir, (list) => list.block(namesOf(item.counterparty), item.key));
    }
    await this.#decide(item, state, "blocked");
    return item;
  }

  async unblock(sender: string): Promise<void> {
    if (!BlockList.read(this.items.dir).unblock(sender)) {
      throw new Refusal(`${quoted(sender)} is not blocked.`);
    }
    await this.audit.append({ action: "unblock", counterparty: { handle: sender } });
    await BlockList.change(this.items.dir, (list) => list.unblock(sender));
  }

  async #decide(item: HeldItem, from: State, to: "released" | "blocked"): Promise<void> {
    if (await this.#moveOnRecord(item, from, to)) return;
    throw new Refusal(`Item ${item.id} has just been decided elsewhere.`);
  }

  /** False if another process moved it first. A move that cannot be recorded is undone. */
  async #moveOnRecord(item: HeldItem, from: State, to: State): Promise<boolean> {
    let failing = "audit";
    try {
      return await this.audit.open((chain) => {
        failing = "door";
        if (!this.items.move(item.id, from, to)) return false;
        failing = "audit";
        try {
          chain.append(itemEvent(item, ACTIONS[to]));
          return true;
        } catch (error) {
          this.items.move(item.id, to, from);
          throw error;
        }
      });
    } catch (error) {
      throw new Refusal(
        `the ${failing} cannot be written, so item ${item.id} stays ${from}: ${messageOf(error)}`,
      );
    }
  }

  /** Refuses if an entry could not be written now. */
  checkAudit(): Promise<void> {
    return this.audit.open(() => {}).catch((error) => {
      throw new Refusal(`the audit cannot be written: ${messageOf(error)}`);
    });
  }

  /** Takes a released item out of the inbox. False if another process did. */
  markDelivered(item: HeldItem): Promise<boolean> {
    return this.#moveOnRecord(item, "released", "delivered");
  }

  /** The agent's released items, oldest first. Sends and mail for the person are not among them, nor a damaged item. */
  inbox(): HeldItem[] {
    return this.ids("released").flatMap((id) => this.items.readIfSound("released", id) ?? [])
      .filter((item) => item.call_site !== "person" && !isSend(item)).sort((a, b) =>
        a.at.localeCompare(b.at)
      );
  }

  /** No other reader takes anything from the inbox while `work` runs. */
  withInbox<T>(work: () => Promise<T>): Promise<T> {
    return this.#inbox.run(work);
  }

  /** Takes the inbox's items one by one. */
  async *collectAll(): AsyncGenerator<HeldItem> {
    await this.tryToRecover();
    for (const item of this.inbox()) if (await this.withInbox(() => this.markDelivered(item))) yield item;
  }
}
