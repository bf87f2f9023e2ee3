import { CLIENTS } from "../../../core/clients/mod.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import type { Turn } from "../../runtime/detector.ts";
import { withTranscript } from "./turn.ts";

/** The reply that the agent has just finished. */
export async function replyOf(turn: Turn): Promise<string> {
  const inPayload = (payload: JsonObject): string | undefined =>
    CLIENTS.map(({ replyIn }) => replyIn?.(payload)).find(Boolean);
  const inTranscript = async (): Promise<string | undefined> => {
    const entry = await withTranscript(turn, (transcript) => transcript.last(["reply", "prompt"]).entry);
    return entry?.kind === "reply" ? entry.text : undefined;
  };
  // With no transcript, a retry's payload is the best that there is.
  return inPayload(turn.payload) ?? await inTranscript() ??
    inPayload({ ...turn.payload, stop_hook_active: false }) ??
    "";
}
