/** The releases of delivered items that have been pruned, so that their content stays released. */
import { unlessAbsent } from "../../core/lib/errors.ts";
import { syncFolder, writeAtomically } from "../../core/lib/files.ts";
import { fieldsOf, type JsonObject, prettyJson } from "../../core/lib/json.ts";
import { jsonIn } from "../model/encoding.ts";
import type { HeldItem } from "../model/item.ts";

/** Each item's id, by its key. A damaged file releases nothing, and that content is screened like any other. */
export function prunedReleases(dir: string): JsonObject {
  const text = unlessAbsent(() => Deno.readTextFileSync(`${dir}/pruned.json`));
  const { version, releases } = fieldsOf(text && jsonIn(text));
  return version === 1 ? fieldsOf(releases) : {};
}

export function keepReleases(dir: string, items: readonly Pick<HeldItem, "id" | "key">[]): void {
  const releases = { ...prunedReleases(dir), ...Object.fromEntries(items.map(({ key, id }) => [key, id])) };
  writeAtomically(`${dir}/pruned.json`, prettyJson({ version: 1, releases }));
  syncFolder(dir);
}
