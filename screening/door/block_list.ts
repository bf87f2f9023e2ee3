import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { withLock, writeAtomically } from "../../core/lib/files.ts";
import { fieldsOf, prettyJson } from "../../core/lib/json.ts";
import { jsonIn } from "../model/encoding.ts";

export interface BlockList {
  /** Handles in lower case, and keys. Each row is one sender. */
  readonly senders: readonly (readonly string[])[];
  /** The keys of blocked items, so that one with no sender stays blocked too. */
  readonly contents: readonly string[];
  /** What was released while its sender was blocked. Each row is the item's key, and then the sender's names. */
  readonly exceptions: readonly (readonly string[])[];
}

const isRows = (value: unknown): value is string[][] => Array.isArray(value) && value.every(Array.isArray);

export function readBlockList(dir: string): BlockList {
  const path = `${dir}/blocked.json`;
  const text = unlessAbsent(() => Deno.readTextFileSync(path));
  if (text === undefined) return { senders: [], contents: [], exceptions: [] };
  const { version, senders, contents, exceptions = [] } = fieldsOf(jsonIn(text));
  const isSound = isRows(senders) && Array.isArray(contents) && isRows(exceptions);
  if (version === 1 && isSound) return { senders, contents, exceptions };
  throw new Refusal(`${path} is damaged; restore it, or delete it to unblock everyone`);
}

export function changeBlockList(dir: string, change: (list: BlockList) => BlockList): Promise<void> {
  return withLock(`${dir}/.lock`, () => {
    writeAtomically(`${dir}/blocked.json`, prettyJson({ version: 1, ...change(readBlockList(dir)) }));
  });
}

export function isBlocked(
  list: BlockList,
  names: readonly string[],
  key: string,
): "sender" | "content" | undefined {
  if (list.senders.flat().some((name) => names.includes(name))) return "sender";
  return list.contents.includes(key) ? "content" : undefined;
}

export const isExcepted = ({ exceptions }: BlockList, key: string): boolean =>
  exceptions.some(([excepted]) => excepted === key);

export function withBlock(
  { senders, contents, exceptions }: BlockList,
  names: readonly string[],
  key: string,
): BlockList {
  return {
    senders: [...senders.filter((row) => row.join() !== names.join()), ...names.length > 0 ? [names] : []],
    contents: [...new Set([...contents, key])],
    exceptions: exceptions.filter(([excepted]) => excepted !== key),
  };
}

/** Its sender stays blocked. */
export function withRelease(list: BlockList, names: readonly string[], key: string): BlockList {
  const needsException = isBlocked(list, names, key) === "sender" && !isExcepted(list, key);
  return {
    ...list,
    contents: list.contents.filter((blocked) => blocked !== key),
    exceptions: [...list.exceptions, ...needsException ? [[key, ...names]] : []],
  };
}

export function withoutSender(list: BlockList, sender: string): BlockList {
  const isOther = (row: readonly string[]): boolean =>
    !row.includes(sender) && !row.includes(sender.toLowerCase());
  return { ...list, senders: list.senders.filter(isOther), exceptions: list.exceptions.filter(isOther) };
}
