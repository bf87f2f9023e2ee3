import { unlessAbsent } from "../../core/lib/errors.ts";
import { linkInfo, writeAtomically } from "../../core/lib/files.ts";
import { basename, dirname, resolve } from "../../core/lib/paths.ts";

/** Where a write to `path` would land: its real path, through links that lead to nothing yet too. */
export function destination(path: string): string {
  const real = unlessAbsent(() => Deno.realPathSync(path));
  if (real !== undefined) return real;
  const folder = destination(dirname(path));
  const here = resolve(folder, basename(path));
  return linkInfo(here)?.isSymlink ? destination(resolve(folder, Deno.readLinkSync(here))) : here;
}

/** Leaves a file that is already right untouched, so that a second run changes nothing. */
export function writeIfChanged(path: string, text: string, mode: number): void {
  const info = unlessAbsent(() => Deno.statSync(path));
  const isCurrent = info?.size === new TextEncoder().encode(text).length &&
    (info.mode! & 0o700) === (mode & 0o700) &&
    Deno.readTextFileSync(path) === text;
  if (!isCurrent) writeAtomically(path, text, mode);
}
