/** What the audit says of a verdict, and of an item at the door. */
import type { Finding } from "../model/finding.ts";
import { type HeldItem, isSend } from "../model/item.ts";
import { actionFor, type Message, type Screening } from "../model/message.ts";
import type { Event } from "./entry.ts";
import { withoutQuotes } from "./quotes.ts";

export const RELEASED = "The owner released it.";

const textsOf = ({ content }: Message): string[] =>
  content.flatMap(({ name = "", text = "", bytes }) => [name, text, new TextDecoder().decode(bytes)]);

export function verdictEvent(message: Message, digest: string, finding: Finding, result: Screening): Event {
  const { direction, call_site, subject: { envelope_id = null }, counterparty = null } = message;
  const { outcome, action, cause = null, id } = result;
  const said = [result.reason, finding.detail ?? null] as const;
  const [reason, detail] = finding.mayQuote ? withoutQuotes(said, textsOf(message)) : said;
  const event = { direction, call_site, envelope_id, digest, counterparty, outcome, action, reason, cause };
  return { ...event, provider: finding.source ?? null, detail, id };
}

export function itemEvent(item: HeldItem, action: "hold" | "release" | "block" | "deliver"): Event {
  const { id, call_site, subject: { envelope_id = null }, digest, counterparty, outcome } = item;
  // A hold's reason may quote the content, and is at the door.
  const verdict: Partial<Event> = action === "deliver"
    ? { outcome: "exempt", reason: RELEASED }
    : { outcome: action === "hold" ? outcome : undefined };
  const direction = isSend(item) ? "outbound" : "inbound";
  const done = action === "hold" || action === "deliver"
    ? actionFor(direction, action === "deliver")
    : action;
  return { direction, call_site, envelope_id, digest, counterparty, ...verdict, action: done, id };
}
