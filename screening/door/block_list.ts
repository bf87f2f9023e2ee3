import { Refusal } from "../../core/lib/errors.ts";
import { withLock } from "../../core/lib/files.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { readRecord, writeRecord } from "../../core/lib/records.ts";

const isRows = (value: unknown): value is string[][] => Array.isArray(value) && value.every(Array.isArray);

export class BlockList {
  /** Handles in lower case, and keys. Each row is one sender. */
  senders: string[][] = [];
  /** The keys of blocked items, so that one with no sender stays blocked too. */
  contents: string[] = [];
  /** What was released while its sender was blocked. Each row is the item's key, and then the sender's names. */
  exceptions: string[][] = [];

  static read(dir: string): BlockList {
    const stored = readRecord(`${dir}/blocked.json`);
    if (stored === undefined) return new BlockList();
    const { version, senders, contents, exceptions = [] } = fieldsOf(stored);
    if (version === 1 && isRows(senders) && Array.isArray(contents) && isRows(exceptions)) {
      return Object.assign(new BlockList(), { senders, contents, exceptions });
    }
    throw new Refusal(`${dir}/blocked.json is damaged; restore it, or delete it to unblock everyone`);
  }

  static change(dir: string, edit: (list: BlockList) => void): Promise<void> {
    return withLock(`${dir}/.lock`, () => {
      const list = BlockList.read(dir);
      edit(list);
      writeRecord(`${dir}/blocked.json`, { version: 1, ...list });
    });
  }

  blocks(names: readonly string[], key: string): "sender" | "content" | undefined {
    if (this.senders.flat().some((name) => names.includes(name))) return "sender";
    return this.contents.includes(key) ? "content" : undefined;
  }

  isExcepted(key: string): boolean {
    return this.exceptions.some(([excepted]) => excepted === key);
  }

  block(names: string[], key: string): void {
    if (names.length > 0) {
      this.senders = [...this.senders.filter((row) => row.join() !== names.join()), names];
    }
    if (!this.contents.includes(key)) this.contents.push(key);
    this.exceptions = this.exceptions.filter(([excepted]) => excepted !== key);
  }

  /** The sender stays blocked. */
  release(names: readonly string[], key: string): void {
    if (this.blocks(names, key) === "sender" && !this.isExcepted(key)) this.exceptions.push([key, ...names]);
    this.contents = this.contents.filter((blocked) => blocked !== key);
  }

  /** Whether the sender was blocked. */
  unblock(sender: string): boolean {
    const isOther = (row: string[]): boolean => !row.includes(sender) && !row.includes(sender.toLowerCase());
    const wasBlocked = !this.senders.every(isOther);
    this.senders = this.senders.filter(isOther);
    this.exceptions = this.exceptions.filter(isOther);
    return wasBlocked;
  }
}
