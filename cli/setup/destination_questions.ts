/** Setup's one question about the destination guard. */
import { locate, type UserEnv } from "../../core/lib/host.ts";
import { DESTINATIONS_FILE } from "../../guards/destinations/lib/file.ts";
import type { Dialogue } from "../lib/dialogue.ts";
import { type Change, proposeEdit } from "../settings/document.ts";
import { turnedOff } from "./destination_edits.ts";

export function askForDestinations({ say, confirm }: Dialogue): Promise<boolean> {
  say("\nDestinations: a mail or a page can tell an agent to send your things to a stranger.");
  return confirm("Ask you before it sends to anyone whom you have not named?", true);
}

/** Keeps a no, so that the question is not put again. */
export const declineDestinations = (host: UserEnv): Change[] =>
  proposeEdit(locate(DESTINATIONS_FILE, host), turnedOff);
