/** While a client runs an entry and its replacement, both hear each call or prompt. Only one may count. */
import type { Session } from "../lib/facts.ts";
import type { Heard } from "../lib/ledger.ts";

function eventOf({ id, callId, turnId }: Session): string | undefined {
  const own = callId ?? turnId;
  return own && `${id} ${own}`;
}

/** The record of this event's first hearing. Undefined if the client gives it no id. */
export function firstHeard(session: Session | undefined): Heard | undefined {
  const event = session && eventOf(session);
  return event ? { event, entries: [session.entry] } : undefined;
}

/** The record with this entry added, if only other entries have heard this very event. */
export function heardAgain(heard: Heard | undefined, session: Session | undefined): Heard | undefined {
  if (!heard || !session || heard.event !== eventOf(session) || heard.entries.includes(session.entry)) {
    return undefined;
  }
  return { ...heard, entries: [...heard.entries, session.entry] };
}
