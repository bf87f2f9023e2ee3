import { textOf } from "../../../core/lib/json.ts";
import type { Turn } from "../../runtime/detector.ts";
import { Transcript } from "./transcript.ts";

/** The reply that the agent has just finished. */
export function replyOf(turn: Turn): string {
  const { last_assistant_message, prompt_response, stop_hook_active } = turn.payload;
  const recorded = (): string | undefined => {
    const entry = Transcript.using(turn, (transcript) => transcript.last(["reply", "prompt"]).entry);
    return entry?.kind === "reply" ? entry.text : undefined;
  };
  // On a retry, Gemini CLI sends the earlier attempts again with the new one.
  const gemini = textOf(prompt_response);
  return textOf(last_assistant_message) ?? (stop_hook_active ? recorded() ?? gemini : gemini ?? recorded()) ??
    "";
}
