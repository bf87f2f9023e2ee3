import { isAttended } from "../clients/asking.ts";
import { type JsonObject, textOf } from "../lib/json.ts";
import type { Caller } from "../program/handler.ts";

/** The client's session that a call or a prompt came from. */
export interface Session {
  readonly id: string;
  /** Not every client gives a call one. */
  readonly callId?: string;
  readonly turnId?: string;
  /** Tells the hook entry that started this program from any other for the same event. */
  readonly entry: string;
  /** How its client can put a question to the owner. Undefined if it cannot, or nobody is there. */
  readonly channel?: "dialog" | "code";
  /** Whether a yes runs the agent's own command, whatever a guard puts in its place. */
  readonly ignoresRewrite: boolean;
  /** Whether its transcript has the answer to each dialog. */
  readonly recordsAnswers: boolean;
  /** Whether it is a sub-agent's, in which a code is never shown, or a yes cannot be traced to its command. */
  readonly needsMainAgent: boolean;
}

export function sessionOf(payload: JsonObject, caller: Caller): Session {
  const { client: { answers, keepsNoticesPrivate, ignoresRewrite }, host, flags } = caller;
  const id = textOf(payload.session_id) ?? "";
  const offered = answers.ask ? "dialog" : keepsNoticesPrivate && id ? "code" : undefined;
  const channel = offered && isAttended(caller) ? offered : undefined;
  const isMainAgentOnly = channel === "code" || (channel === "dialog" && !!ignoresRewrite?.isMainAgentOnly);
  return {
    id,
    callId: textOf(payload.tool_use_id),
    turnId: textOf(payload.turn_id),
    entry: [host.self, ...flags].join(" "),
    channel,
    ignoresRewrite: ignoresRewrite !== undefined,
    recordsAnswers: ignoresRewrite !== undefined && !ignoresRewrite.pidVariable,
    needsMainAgent: isMainAgentOnly && textOf(payload.agent_id) !== undefined,
  };
}

/** A call or a prompt, and the entries that have heard it. A client may run an entry and its replacement. */
export interface Heard {
  readonly event: string;
  readonly entries: readonly string[];
}

/** This entry's hearing of the event. Undefined if the client gives the event no id. */
export function heardBy({ id, entry }: Session, eventId: string | undefined): Heard | undefined {
  return eventId ? { event: `${id} ${eventId}`, entries: [entry] } : undefined;
}

/** The record with this entry added, if the same event has reached only other entries before. Otherwise undefined. */
export function heardAgain(before: Heard | undefined, now: Heard | undefined): Heard | undefined {
  if (!before || before.event !== now?.event || before.entries.includes(now.entries[0])) return undefined;
  return { ...before, entries: [...before.entries, ...now.entries] };
}
