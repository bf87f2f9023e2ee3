import type { Client } from "../../core/clients/lib/client.ts";
import { quoted } from "../../core/lib/text.ts";
import { conditionOf } from "../settings/conditions.ts";
import type { Entry } from "../settings/entries.ts";
import type { Wired } from "../settings/find.ts";

/** The client as these handlers use it. To have no condition at all costs time, and misses nothing. */
export function asWired(client: Client, own: readonly Wired[]): Client {
  return own.some(({ handler }) => conditionOf(handler, client) !== undefined)
    ? client
    : { ...client, settings: { ...client.settings, conditions: undefined } };
}

/** How a program's wired conditions keep it from calls that it needs, if they do. */
export function conditionFault(
  entries: readonly Entry[],
  own: readonly Wired[],
  client: Client,
): string | undefined {
  for (const [event, members] of Map.groupBy(entries, ({ event }) => event)) {
    const wanted = members.flatMap(({ group }) => conditionOf(group.hooks[0], client) ?? []);
    const had = own.filter((one) => one.event === event).flatMap(({ handler }) =>
      conditionOf(handler, client) ?? []
    );
    const missing = wanted.find((rule) => !had.includes(rule));
    if (missing !== undefined) {
      return `its config needs calls that fit ${
        quoted(String(missing))
      }, but no ${event} entry starts it for those`;
    }
    if (wanted.length === 0 && had.length > 0) {
      return `it needs every call, but its ${event} entry has the condition ${quoted(String(had[0]))}`;
    }
  }
}
