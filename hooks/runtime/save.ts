import { replaceAtomically } from "../../core/lib/files.ts";
import { dirname } from "../../core/lib/paths.ts";

/** Atomic, but not flushed: a hook's notes are not worth a wait for the disk. */
export function saveJson(path: string, value: unknown, scratch: string = dirname(path)): void {
  Deno.mkdirSync(scratch, { recursive: true, mode: 0o700 });
  replaceAtomically(
    path,
    (temporary) => Deno.writeTextFileSync(temporary, JSON.stringify(value) + "\n", { mode: 0o600 }),
    scratch,
  );
}
