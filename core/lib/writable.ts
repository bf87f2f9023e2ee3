/** Whether a program can keep its records at a path. Only a write shows a full or read-only disk. */
import { messageOf, unlessAbsent } from "./errors.ts";
import { exists } from "./files.ts";
import { dirname } from "./paths.ts";

/** A store of mail may have thousands, and a fault of ownership shows in the first few. */
const MAX_ENTRIES = 100;

function tryWriting(folder: string): void {
  const probe = `${folder}/.doctor-${crypto.randomUUID()}`;
  try {
    Deno.writeTextFileSync(probe, "x".repeat(8192), { createNew: true, mode: 0o600 });
  } finally {
    if (exists(probe)) unlessAbsent(() => Deno.removeSync(probe));
  }
}

function tryUsing(path: string, depth: number): void {
  const info = Deno.statSync(path);
  if (info.isFile) return Deno.openSync(path, { read: true, write: true }).close();
  if (!info.isDirectory) return;
  tryWriting(path);
  for (const { name } of depth > 0 ? [...Deno.readDirSync(path)].slice(0, MAX_ENTRIES) : []) {
    unlessAbsent(() => tryUsing(`${path}/${name}`, depth - 1));
  }
}

/** Why the file, or the folder with what it holds, cannot be used or made. Nothing is left changed. */
export function writeFault(path: string): string | undefined {
  try {
    let nearest = path;
    while (!exists(nearest)) nearest = dirname(nearest);
    if (nearest === path) tryUsing(path, 2);
    else tryWriting(nearest);
  } catch (error) {
    return messageOf(error).replace(/\/\.doctor-[\w-]+/, "");
  }
}
