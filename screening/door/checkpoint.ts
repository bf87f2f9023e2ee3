/** The time up to which the door is known to agree with the audit, and to have no plain text. */
import { unlessAbsent } from "../../core/lib/errors.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { readRecord } from "../../core/lib/records.ts";

/** A file system's clock may be this coarse. */
const MARGIN_MS = 2000;

/** Without one that can be trusted, everything is checked. */
export function readCheckpoint(dir: string): number {
  const { version, until } = fieldsOf(readRecord(`${dir}/.checked`));
  return version === 2 && typeof until === "number" && until <= Date.now() ? until : 0;
}

export function writeCheckpoint(dir: string, time: number): void {
  Deno.writeTextFileSync(`${dir}/.checked`, JSON.stringify({ version: 2, until: time - MARGIN_MS }), {
    mode: 0o600,
  });
}

/** A rename changes this time, for the file and for its folder. */
export function hasChanged(path: string, since: number): boolean {
  const info = unlessAbsent(() => Deno.statSync(path));
  return info !== undefined && (info.ctime?.getTime() ?? Infinity) >= since;
}
