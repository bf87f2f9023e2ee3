/** What a decision log holds. Of a call it has only a short form, with no secret or body, and of a result nothing. */
import type { JsonObject } from "../lib/json.ts";
import type { Cause } from "./causes.ts";
import { appendToLog } from "./file.ts";

const MAX_FIELD = 400;

/** One thing that happened. */
export interface LogEntry {
  /** What happened. The runner writes blocks and questions. */
  readonly event: "block" | "question" | "approval" | "denial" | "publish" | "send" | "pause" | "resume";
  /** Why. */
  readonly cause: Cause;
  /** The site or workspace concerned, as the config names it. Never text from a call. */
  readonly subject?: string;
  /** In the dispatcher's log: the guard that blocked or asked. */
  readonly program?: string;
  /** The rule that asked, or that the owner answered. */
  readonly rule?: string;
  /** In place of the context's, for an answer that comes after the call. */
  readonly call?: string;
  /** The commit that was approved or published. */
  readonly commit?: string;
  /** The programs that were paused or resumed. */
  readonly programs?: readonly string[];
  /** When a pause or a standing yes ends. */
  readonly until?: string;
}

/** The call that led to an entry, if one did. */
export interface LogContext {
  readonly client?: string;
  readonly tool?: string;
  readonly session?: unknown;
  readonly cwd?: string;
  /** As `loggedCall` gives it. */
  readonly call?: string;
  readonly callId?: unknown;
}

const field = (value: unknown): string | null => typeof value === "string" ? value.slice(0, MAX_FIELD) : null;

export function recordOf(
  entry: LogEntry,
  { client, tool, session, cwd, call, callId }: LogContext,
  now: number = Date.now(),
): JsonObject {
  return {
    version: 1,
    timestamp: new Date(now).toISOString(),
    client: field(client),
    tool: field(tool),
    session_id: field(session),
    cwd: field(cwd),
    call_id: field(callId) ?? undefined,
    ...entry,
    call: (entry.call ?? call) || undefined,
  };
}

/** Appends to a decision log, if there is one. It never throws: doctor finds a log that cannot be written. */
export function writeLog(
  log: string | undefined,
  entries: readonly LogEntry[],
  context: LogContext = {},
): void {
  if (log === undefined || entries.length === 0) return;
  try {
    appendToLog(log, entries.map((entry) => recordOf(entry, context)));
  } catch {
    // The verdict stands, and both output streams belong to the client.
  }
}
