import { isDeepStrictEqual } from "node:util";
import type { Client } from "../../core/clients/lib/client.ts";
import { valueIn } from "./document.ts";
import type { Entry } from "./entries.ts";
import { findWired, type Wired } from "./find.ts";
import { isEmptyAt, removeValue, setValue } from "./jsonc_edit.ts";
import { respelled } from "./spelling.ts";

function withoutHandler(text: string, { event, groupIndex, handlerIndex, group }: Wired): string {
  const groupPath = ["hooks", event, groupIndex];
  text = removeValue(text, group.hooks.length > 1 ? [...groupPath, "hooks", handlerIndex] : groupPath);
  for (const path of [["hooks", event], ["hooks"]]) if (isEmptyAt(text, path)) text = removeValue(text, path);
  return text;
}

const serves = (wired: Wired, entry: Entry): boolean =>
  wired.program === entry.program && wired.event === entry.event && wired.group.hooks.length === 1;

/**
 * Makes `entries` the only Gatehouse hooks in a settings text. Ours are updated where they stand and
 * added at the end, because a client may know a trusted hook by its position.
 */
export function withEntries(text: string, entries: readonly Entry[], client: Client): string {
  for (const [key, value] of Object.entries(entries.length > 0 ? client.settings.required ?? {} : {})) {
    if (!(key in valueIn(text))) text = setValue(text, [key], value);
  }
  const before = findWired(valueIn(text));
  for (const entry of entries.map((entry) => respelled(entry, before))) {
    const wired = findWired(valueIn(text)).find((wired) => serves(wired, entry));
    if (isDeepStrictEqual(wired?.group, entry.group)) continue;
    text = setValue(text, ["hooks", entry.event, wired?.groupIndex ?? Infinity], entry.group);
  }
  while (true) {
    const all = findWired(valueIn(text));
    const kept = entries.map((entry) => all.find((wired) => serves(wired, entry)));
    const surplus = all.findLast((wired) => !kept.includes(wired));
    if (surplus === undefined) return text;
    text = withoutHandler(text, surplus);
  }
}
