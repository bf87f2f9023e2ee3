import { unlessAbsent } from "./errors.ts";
import { basename, dirname, isInside, resolve } from "./paths.ts";
import { writeAll } from "./stdio.ts";

export function exists(path: string): boolean {
  return unlessAbsent(() => Deno.statSync(path)) !== undefined;
}

/** What is at a path itself, even a symlink that leads nowhere. */
export function linkInfo(path: string): Deno.FileInfo | undefined {
  return unlessAbsent(() => Deno.lstatSync(path));
}

/** What a folder holds; nothing if there is none. */
export function entriesIn(dir: string): Deno.DirEntry[] {
  return unlessAbsent(() => [...Deno.readDirSync(dir)]) ?? [];
}

/** The real path; a tail that does not exist yet is kept as spelled. */
export function realPath(path: string): string {
  return unlessAbsent(() => Deno.realPathSync(path)) ?? resolve(realPath(dirname(path)), basename(path));
}

/** Has `create` make a file or folder under a temporary name, then renames it to `path` in one step. */
export function replaceAtomically(
  path: string,
  create: (temporary: string) => void,
  scratch: string = dirname(path),
): void {
  const temporary = resolve(scratch, `.${crypto.randomUUID()}.tmp`);
  try {
    create(temporary);
    Deno.renameSync(temporary, path);
  } finally {
    unlessAbsent(() => Deno.removeSync(temporary, { recursive: true }));
  }
}

/** A reader sees the old content or the new, and the new is on disk before it gets the name. */
export function writeAtomically(path: string, content: string | Uint8Array, mode: number = 0o600): void {
  replaceAtomically(path, (temporary) => {
    const file = Deno.openSync(temporary, { write: true, createNew: true, mode });
    try {
      writeAll(file, content);
      file.syncSync();
    } finally {
      file.close();
    }
  });
}

/** Makes a folder's new names survive a loss of power. */
export function syncFolder(path: string): void {
  const folder = Deno.openSync(path);
  try {
    folder.syncSync();
  } finally {
    folder.close();
  }
}

/** Runs `work` under an exclusive lock on a file. The system releases it even if the process is killed. */
export async function withLock<T>(path: string, work: (file: Deno.FsFile) => T | Promise<T>): Promise<T> {
  const file = Deno.openSync(path, { create: true, write: true, mode: 0o600 });
  try {
    await file.lock(true);
    return await work(file);
  } finally {
    file.close();
  }
}

/** Whether the sandbox lets this program read there, or would let the one that it stands in for. */
export function mayRead(path: string, { readable }: { readonly readable?: readonly string[] }): boolean {
  return readable?.some((root) => isInside(path, root)) ??
    Deno.permissions.querySync({ name: "read", path }).state === "granted";
}
