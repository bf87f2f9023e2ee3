/** Answers that stop nothing. Every client reads the same shapes, though not at every event. */
import type { Answer, Client } from "./client.ts";
import type { EventKind } from "./event.ts";

export interface Advice {
  /** For the model. */
  readonly context?: string;
  /** For the user; the model never sees it. */
  readonly notice?: string;
}

export function adviceAnswer(client: Client, event: EventKind, { context, notice }: Advice): Answer {
  const hookSpecificOutput = context && { hookEventName: client.events[event], additionalContext: context };
  return {
    code: 0,
    stdout: context || notice ? JSON.stringify({ systemMessage: notice, hookSpecificOutput }) : undefined,
  };
}
