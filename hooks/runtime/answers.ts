import { adviceAnswer } from "../../core/clients/lib/answers.ts";
import type { Answer, Client } from "../../core/clients/lib/client.ts";
import type { EventKind, HookEvent } from "../../core/clients/lib/event.ts";
import type { Options } from "../config/schema.ts";
import type { Action } from "./detector.ts";

const json = (value: unknown): Answer => ({ code: 0, stdout: JSON.stringify(value) });

export function answerFor(
  action: Action | undefined,
  client: Client,
  event: HookEvent | undefined,
  { mode = "revise" }: Options,
): Answer {
  if (action === undefined) return { code: 0 };
  if ("failure" in action) return { code: 1, stderr: action.failure };
  if ("denial" in action) {
    const hookSpecificOutput = {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: action.denial,
    };
    // Gemini CLI runs a call that is denied in the others' words.
    return json(
      client.name === "gemini" ? { decision: "deny", reason: action.denial } : { hookSpecificOutput },
    );
  }
  const kind = event?.kind as EventKind;
  if (!("finding" in action)) return adviceAnswer(client, kind, action);
  if (mode === "log") return { code: 0 };
  // No client caps retries reliably, so a reply that is itself a retry is never sent back.
  const mayRevise = mode === "revise" && !event?.payload.stop_hook_active;
  return mayRevise
    ? json({ decision: "block", reason: action.finding })
    : adviceAnswer(client, kind, { notice: action.finding });
}
