import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { withLock, writeAtomically } from "../../core/lib/files.ts";
import { fieldsOf, prettyJson } from "../../core/lib/json.ts";
import { jsonIn } from "../model/encoding.ts";

export interface BlockList {
  /** Handles in lower case, and keys. Each row is one sender. */
  readonly senders: readonly (readonly string[])[];
  /** The keys of blocked items, so that one with no sender stays blocked too. */
  readonly contents: readonly string[];
}

export function readBlockList(dir: string): BlockList {
  const path = `${dir}/blocked.json`;
  const text = unlessAbsent(() => Deno.readTextFileSync(path));
  if (text === undefined) return { senders: [], contents: [] };
  const { version, senders, contents } = fieldsOf(jsonIn(text));
  const isSound = Array.isArray(senders) && senders.every(Array.isArray) && Array.isArray(contents);
  if (version === 1 && isSound) return { senders, contents };
  throw new Refusal(`${path} is damaged; restore it, or delete it to unblock everyone`);
}

/** `change` gives the fields that it replaces. */
export function changeBlockList(dir: string, change: (list: BlockList) => Partial<BlockList>): Promise<void> {
  return withLock(`${dir}/.lock`, () => {
    const list = readBlockList(dir);
    writeAtomically(`${dir}/blocked.json`, prettyJson({ version: 1, ...list, ...change(list) }));
  });
}
