/** The releases of delivered items that have been pruned, so that their content stays released. */
import { syncFolder } from "../../core/lib/files.ts";
import { fieldsOf, type JsonObject } from "../../core/lib/json.ts";
import { readRecord, writeRecord } from "../../core/lib/records.ts";
import type { HeldItem } from "../model/item.ts";

/** Each item's id, by its key. A damaged file releases nothing, and that content is screened like any other. */
export function prunedReleases(dir: string): JsonObject {
  const { version, releases } = fieldsOf(readRecord(`${dir}/pruned.json`));
  return version === 1 ? fieldsOf(releases) : {};
}

export function keepReleases(dir: string, items: readonly Pick<HeldItem, "id" | "key">[]): void {
  const releases = { ...prunedReleases(dir), ...Object.fromEntries(items.map(({ key, id }) => [key, id])) };
  writeRecord(`${dir}/pruned.json`, { version: 1, releases });
  syncFolder(dir);
}
