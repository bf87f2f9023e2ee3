import { isDeepStrictEqual } from "node:util";
import type { Client } from "../../core/clients/lib/client.ts";
import { valueIn } from "./document.ts";
import { asWritten, type Entry, settingsWith } from "./entries.ts";
import { findWired, type Wired } from "./find.ts";
import { setValue } from "./jsonc_edit.ts";
import { settingsText } from "./plugin.ts";
import { withoutHandler } from "./removal.ts";
import { respelled } from "./spelling.ts";

const serves = (wired: Wired, entry: Entry): boolean =>
  wired.program === entry.program && wired.event === entry.event && wired.isAlone;

/**
 * Makes `entries` the only Gatehouse hooks in a settings text. Ours are updated where they stand and
 * added at the end. A file of our own that is left
 * with no hooks becomes empty.
 */
export function withEntries(text: string, entries: readonly Entry[], client: Client): string {
  if (client.parts.includes("plugin")) {
    return entries.length > 0 ? settingsText(settingsWith(entries, client), client) : "";
  }
  for (const [key, value] of Object.entries(entries.length > 0 ? client.settings.required ?? {} : {})) {
    if (!(key in valueIn(text))) text = setValue(text, [key], value);
  }
  const before = findWired(valueIn(text), client);
  for (const entry of entries.map((entry) => respelled(entry, before))) {
    const wired = findWired(valueIn(text), client).find((wired) => serves(wired, entry));
    const group = asWritten(entry, client);
    if (isDeepStrictEqual(wired?.group, group)) continue;
    text = setValue(text, ["hooks", entry.event, wired?.groupIndex ?? Infinity], group);
  }
  while (true) {
    const all = findWired(valueIn(text), client);
    const kept = entries.map((entry) => all.find((wired) => serves(wired, entry)));
    const surplus = all.findLast((wired) => !kept.includes(wired));
    if (surplus === undefined) return client.settings.isOwnFile && !valueIn(text).hooks ? "" : text;
    text = withoutHandler(text, surplus, client);
  }
}
