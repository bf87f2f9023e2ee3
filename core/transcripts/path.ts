import type { Client } from "../clients/lib/client.ts";
import { clientFiles } from "../clients/lib/places.ts";
import type { TranscriptFormat } from "../clients/lib/transcript.ts";
import type { UserEnv } from "../lib/host.ts";
import { type JsonObject, textOf } from "../lib/json.ts";
import { expandHome } from "../lib/paths.ts";

/** The transcript that a payload names, or else the one that the client keeps for its session's id. */
export function transcriptPath(
  payload: JsonObject,
  client: Client,
  format: TranscriptFormat | undefined,
  host: UserEnv,
): string | undefined {
  const [given, session] = [textOf(payload.transcript_path), textOf(payload.session_id)];
  if (given) return expandHome(given, host.home);
  return session && format?.find?.(clientFiles([client], "transcripts", host)[0], session, payload);
}
