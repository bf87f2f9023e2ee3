/** Files that another tool manages, as Nix does: Gatehouse never writes them, and says what to change there. */
import { accessSync, constants } from "node:fs";
import { Refusal } from "../../core/lib/errors.ts";
import { exists, linkInfo } from "../../core/lib/files.ts";
import { dirname } from "../../core/lib/paths.ts";
import { destination } from "../lib/write.ts";
import { type Change, diffOf } from "./document.ts";

function canWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

const nearestFolder = (path: string): string => exists(path) ? path : nearestFolder(dirname(path));

/** A file is replaced by a rename, so its folder decides. One that is linked in keeps its own say, even against root. */
export function isReadOnly(path: string): boolean {
  const real = destination(path);
  const isLinked = linkInfo(path)?.isSymlink && exists(real);
  if (isLinked && !(Deno.statSync(real).mode! & 0o200 && canWrite(real))) return true;
  return !canWrite(nearestFolder(dirname(real)));
}

/** Removing a link does not write the file that it leads to. */
export function cannotBeSaved({ document: { path }, removesFile }: Change): boolean {
  return removesFile ? !canWrite(nearestFolder(dirname(path))) : isReadOnly(path);
}

/** For changes that the rest depends on, so it is called before anything is written. */
export function refuseReadOnly(changes: readonly Change[]): void {
  const stuck = changes.filter(cannotBeSaved);
  if (stuck.length === 0) return;
  const paths = [...new Set(stuck.map(({ document }) => document.path))];
  throw new Refusal(
    `${paths.join(" and ")} ${paths.length > 1 ? "are" : "is"} read-only, so nothing was changed.\n` +
      `Make this change where you manage your settings, then run the command again:\n\n${
        stuck.map(diffOf).join("\n").trimEnd()
      }`,
  );
}
