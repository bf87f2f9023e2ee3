import { unlessAbsent } from "../../core/lib/errors.ts";
import { writeAtomically } from "../../core/lib/files.ts";

/** Leaves a file that is already right untouched, so that a second run changes nothing. */
export function writeIfChanged(path: string, text: string, mode: number): void {
  const info = unlessAbsent(() => Deno.statSync(path));
  const isCurrent = info?.size === new TextEncoder().encode(text).length &&
    (info.mode! & 0o700) === (mode & 0o700) &&
    Deno.readTextFileSync(path) === text;
  if (!isCurrent) writeAtomically(path, text, mode);
}
