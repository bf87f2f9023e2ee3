/** What tells one call from another. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, directoryOf, isKind } from "../clients/tools.ts";
import { isObject } from "../lib/json.ts";
import { digestOf } from "../lib/json_digest.ts";
import type { Session } from "./session.ts";

const inKeyOrder = (_: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1)) : value;

/** A shell's other arguments, such as a description, may differ when the agent repeats a command. */
export const textOfCall = (call: ToolCall, home: string, command?: string): string =>
  JSON.stringify([
    directoryOf(call, home),
    isKind(call, "shell") ? command ?? commandOf(call) : [call.tool, call.input],
  ], inKeyOrder);

/** What a call is known by once it has run. Its text may hold a secret, so that is hashed. */
export const callKey = async ({ callId }: Session, text: string): Promise<string> =>
  callId ?? await digestOf(text);
