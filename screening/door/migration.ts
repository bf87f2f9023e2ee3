/** Scrambles what earlier releases stored as plain text. Each file is replaced whole, so a kill loses nothing. */
import { unlessAbsent } from "../../core/lib/errors.ts";
import { withLock, writeAtomically } from "../../core/lib/files.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { readRange } from "../../core/lib/lines.ts";
import { readRecord, recordFiles } from "../../core/lib/records.ts";
import type { AuditChain } from "../audit/chain.ts";
import { isScrambled, scrambled } from "../model/scrambled.ts";
import { hasChanged } from "./checkpoint.ts";
import { type Items, type State, STATES } from "./items.ts";

/** The door's folders that have text. */
export const TEXT_FOLDERS = [...STATES, "servers"];

function isPlain(path: string): boolean {
  const file = unlessAbsent(() => Deno.openSync(path));
  if (file === undefined) return false;
  try {
    return !isScrambled(new TextDecoder().decode(readRange(file, 0, Math.min(40, file.statSync().size))));
  } finally {
    file.close();
  }
}

/** A damaged file is kept too, byte for byte. */
function scramble(path: string, found: string): void {
  if (isPlain(path)) writeAtomically(path, scrambled(Deno.readFileSync(path), { found }));
}

/** Whether an item lies where it was migrated. Its file is then new, though it has not been moved. */
export const wasMigratedIn = (state: State, id: string, items: Items): boolean =>
  fieldsOf(readRecord(items.path(state, id))).found === state;

export async function migrate({ dir }: Items, audit: AuditChain, since: number): Promise<void> {
  for (const folder of TEXT_FOLDERS) {
    for (const path of recordFiles(`${dir}/${folder}`)) {
      if (!hasChanged(path, since) || !isPlain(path)) continue;
      // The lock that its writers take. Items move only under the audit's.
      const work = (): void => scramble(path, folder);
      await (folder === "servers" ? withLock(`${path}.lock`, work) : audit.open(work));
    }
  }
}
