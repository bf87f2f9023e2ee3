/** The door's files. An item is one file that never changes; its folder is its state, and a rename has one winner. */
import { unlessAbsent, unlessRefused } from "../../core/lib/errors.ts";
import { entriesIn, syncFolder } from "../../core/lib/files.ts";
import { type HeldItem, readItem } from "../model/item.ts";

/** What the audit calls an item's coming into each state. */
export const ACTIONS = { held: "hold", released: "release", delivered: "deliver", blocked: "block" } as const;
export type State = keyof typeof ACTIONS;
export const STATES = Object.keys(ACTIONS) as readonly State[];

export const ID = /^[\da-f]{16}$/;

export class Items {
  constructor(readonly dir: string) {}

  path(state: State, id: string): string {
    return `${this.dir}/${state}/${id}.json`;
  }

  makeFolder(state: State): string {
    Deno.mkdirSync(`${this.dir}/${state}`, { recursive: true, mode: 0o700 });
    return `${this.dir}/${state}`;
  }

  /** False if another process moved it first. */
  move(id: string, from: State, to: State): boolean {
    const folder = this.makeFolder(to);
    const moved = unlessAbsent(() => (Deno.renameSync(this.path(from, id), this.path(to, id)), true));
    syncFolder(folder);
    return moved ?? false;
  }

  names(state: State): string[] {
    return entriesIn(`${this.dir}/${state}`).map(({ name }) => name);
  }

  ids(state: State): string[] {
    return this.names(state).map((name) => name.replace(/\.json$/, "")).filter((id) => ID.test(id));
  }

  /** Undefined if it has just been moved. */
  read(state: State, id: string): HeldItem | undefined {
    return unlessAbsent(() => readItem(this.path(state, id)));
  }

  /** Undefined too if it is damaged. */
  readIfSound(state: State, id: string): HeldItem | undefined {
    return unlessRefused(() => this.read(state, id));
  }

  isDamaged(state: State, id: string): boolean {
    return unlessRefused(() => this.read(state, id) ?? null) === undefined;
  }

  /** Each hold under way shares a lock on this file, so whoever can lock it alone knows that there is none. */
  openHoldLock(): Deno.FsFile {
    return Deno.openSync(`${this.dir}/.holding`, { create: true, read: true, write: true, mode: 0o600 });
  }
}
