/** Setup's one question about the action guard. */
import { GROUP_NAMES, GROUPS } from "../../core/acts/lib/groups.ts";
import { locate, type UserEnv } from "../../core/lib/host.ts";
import { ACTIONS_FILE } from "../../guards/actions/config/file.ts";
import type { Dialogue } from "../lib/dialogue.ts";
import { type Change, proposeEdit } from "../settings/document.ts";
import { setValue } from "../settings/jsonc_edit.ts";

/** The values for `--actions`. */
export async function askForActions({ say, confirm }: Dialogue): Promise<string[]> {
  say("\nActions: Gatehouse can stop an agent before what cannot be taken back:");
  for (const { about } of Object.values(GROUPS)) say(`  - ${about}`);
  return await confirm("Ask you before these?", true) ? ["recommended"] : [];
}

/** Keeps a no, so that the question is not put again. */
export function declineActions(host: UserEnv): Change[] {
  return proposeEdit(
    locate(ACTIONS_FILE, host),
    (text) => GROUP_NAMES.reduce((text, group) => setValue(text, ["groups", group], "off"), text),
  );
}
