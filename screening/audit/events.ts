/** What the audit says of a verdict, and of an item at the door. */
import type { Finding } from "../model/finding.ts";
import type { HeldItem } from "../model/item.ts";
import type { Message, Screening } from "../model/message.ts";
import type { Event } from "./entry.ts";

export const RELEASED = "The owner released it.";

export function verdictEvent(message: Message, digest: string, finding: Finding, result: Screening): Event {
  const { direction, call_site, subject: { envelope_id = null }, counterparty = null } = message;
  const { outcome, action, reason, cause = null, id } = result;
  const event = { direction, call_site, envelope_id, digest, counterparty, outcome, action, reason, cause };
  return { ...event, provider: finding.source ?? null, detail: finding.detail ?? null, id };
}

export function itemEvent(item: HeldItem, action: "hold" | "release" | "block" | "deliver"): Event {
  const { id, call_site, subject: { envelope_id = null }, digest, counterparty, outcome, reason } = item;
  const verdicts: Record<string, Partial<Event>> = {
    hold: { outcome, reason },
    deliver: { outcome: "exempt", reason: RELEASED },
  };
  return {
    direction: "inbound",
    call_site,
    envelope_id,
    digest,
    counterparty,
    ...verdicts[action],
    action,
    id,
  };
}
