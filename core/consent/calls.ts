/** What tells one call from another. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, directoryOf, isKind } from "../clients/tools.ts";
import { quoted } from "../lib/text.ts";
import { digestOf } from "./request.ts";
import type { Session } from "./session.ts";

/** A shell's other arguments, such as a description, may differ when the agent repeats a command. */
export const textOfCall = (call: ToolCall, home: string, command?: string): string =>
  JSON.stringify([
    directoryOf(call, home),
    isKind(call, "shell") ? command ?? commandOf(call) : [call.tool, call.input],
  ]);

/** What a call is known by once it has run. Its text may hold a secret, so that is hashed. */
export const callKey = async ({ callId }: Session, text: string): Promise<string> =>
  callId ?? await digestOf(text);

const MAX_SHOWN = 1000;

export async function shownCall(call: ToolCall, home: string): Promise<string> {
  const { maskSecrets } = await import("../lib/secrets.ts");
  const isShell = isKind(call, "shell");
  const text = maskSecrets(isShell ? commandOf(call) : `${call.tool} ${JSON.stringify(call.input)}`);
  const rest = text.length > MAX_SHOWN ? `, and ${text.length - MAX_SHOWN} more characters` : "";
  return `In: ${quoted(directoryOf(call, home))}\n${isShell ? "Command" : "Call"}: ${
    quoted(text, MAX_SHOWN)
  }${rest}`;
}
