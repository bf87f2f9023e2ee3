import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { withLock, writeAtomically } from "../../core/lib/files.ts";
import { prettyJson } from "../../core/lib/json.ts";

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
  try {
    const { version, senders, contents } = JSON.parse(text);
    if (version === 1 && senders.every(Array.isArray) && Array.isArray(contents)) {
      return { senders, contents };
    }
  } catch {
    // Refused below.
  }
  throw new Refusal(`${path} is damaged; restore it, or delete it to unblock everyone`);
}

export function changeBlockList(dir: string, change: (list: BlockList) => BlockList): Promise<void> {
  return withLock(
    `${dir}/.lock`,
    () => writeAtomically(`${dir}/blocked.json`, prettyJson({ version: 1, ...change(readBlockList(dir)) })),
  );
}
