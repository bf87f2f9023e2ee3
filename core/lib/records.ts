/** A folder of small JSON files, each a record. */
import { unlessAbsent } from "./errors.ts";
import { entriesIn, writeAtomically } from "./files.ts";
import { prettyJson, tryParseJson } from "./json.ts";
import { dirname } from "./paths.ts";

export function recordFiles(dir: string): string[] {
  const entries = entriesIn(dir);
  return entries.filter(({ isFile, name }) => isFile && name.endsWith(".json"))
    .map(({ name }) => `${dir}/${name}`).sort();
}

/** Opening a pipe or a device may never return. */
export const isIrregular = (path: string): boolean =>
  unlessAbsent(() => Deno.statSync(path))?.isFile === false;

/** Undefined if there is no file, and null if it is not JSON. */
export function readRecord(path: string): unknown {
  if (isIrregular(path)) return null;
  const bytes = unlessAbsent(() => Deno.readFileSync(path));
  return bytes && (tryParseJson(new TextDecoder().decode(bytes)) ?? null);
}

export function writeRecord(path: string, record: unknown): void {
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, prettyJson(record));
}
