/** What became of held items, from screening's audit, in the log's terms. */
import type { Host } from "../../core/lib/host.ts";
import type { Entry } from "../../screening/audit/entry.ts";
import { entriesOf } from "../../screening/audit/read.ts";
import type { HistoryRecord } from "./history.ts";

function wordsFor({ action, direction }: Entry): Pick<HistoryRecord, "event" | "why"> | undefined {
  const what = direction === "outbound" ? "a send" : "an item";
  if (action === "release") return { event: "release", why: `the owner released ${what}` };
  if (action === "block") return { event: "denial", why: `the owner blocked ${what}` };
  return action === "hold" || action === "refuse"
    ? { event: "held", why: `screening held ${what} for review` }
    : undefined;
}

/** An item is held once, however often the agent asks for it again. Its text, and the provider's words, are left out. */
export function doorRecords(host: Host): HistoryRecord[] {
  const records = new Map<string, HistoryRecord>();
  for (const entry of entriesOf(host)) {
    const words = entry.id ? wordsFor(entry) : undefined;
    const key = `${entry.id} ${words?.event}`;
    if (!words || records.has(key)) continue;
    records.set(key, {
      timestamp: entry.at,
      program: "screening",
      client: null,
      tool: null,
      subject: entry.id,
      ...words,
    });
  }
  return [...records.values()];
}
