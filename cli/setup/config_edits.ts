import $ from "dax";
import { realPath } from "../../core/files.ts";
import { type Host, locate } from "../../core/host.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import { expandHome, resolve } from "../../core/paths.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { quoted } from "../../core/text.ts";
import { addressesIn } from "../../guards/account_routing/addresses.ts";
import { WORKSPACES_FILE } from "../../guards/account_routing/config.ts";
import { type Change, proposeEdit, valueIn } from "../settings/document.ts";
import { setValue } from "../settings/jsonc_edit.ts";

/** What the user asked setup to configure. */
export interface Wishes {
  readonly workspace?: readonly string[];
}

/** The key under which a config already lists a folder, however it spells it; else the folder itself. */
function keyFor(folder: string, listed: unknown, host: Host): string {
  const real = (path: string): string => realPath(resolve(expandHome(path, host.home)));
  return Object.keys(isObject(listed) ? listed : {}).find((key) => real(key) === real(folder)) ?? folder;
}

function withWorkspace(text: string, wish: string, host: Host): string {
  const [, dir, account] = /^(.+)=\s*([^=]*?)\s*$/s.exec(wish) ?? [];
  if (dir === undefined || addressesIn(account).length !== 1) {
    throw new UsageError(
      `--workspace takes DIR=ACCOUNT, as in ~/acme=dana@acme.example, not ${quoted(wish)}.`,
    );
  }
  const { workspaces } = valueIn(text);
  const key = keyFor(resolve(expandHome(dir, host.home)), workspaces, host);
  const entry = (workspaces as Record<string, JsonObject> | undefined)?.[key];
  return entry?.account === account ? text : setValue(text, ["workspaces", key, "account"], account);
}

export function configChanges({ workspace = [] }: Wishes, host: Host): Change[] {
  if (workspace.length === 0) return [];
  return proposeEdit(
    locate(WORKSPACES_FILE, host),
    (text) => workspace.reduce((edited, wish) => withWorkspace(edited, wish, host), text),
  );
}

/** Asks a newcomer who gave no options what to protect. */
export async function askWishes(): Promise<Wishes> {
  const dir = (await $.prompt("Folder whose mail and invitations must use one account (empty for none):"))
    .trim();
  return dir === "" ? {} : { workspace: [`${dir}=${await $.prompt("That account's address:")}`] };
}
