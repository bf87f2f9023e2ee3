import { HOOKS_FILE, SITES_FILE, WORKSPACES_FILE } from "../../core/config/places.ts";
import { exists, realPath } from "../../core/lib/files.ts";
import { type Host, locate, type Place } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { dirname, expandHome, isInside, resolve } from "../../core/lib/paths.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { quoted } from "../../core/lib/text.ts";
import { accountIn, addressesIn } from "../../guards/account_routing/addresses.ts";
import { type Change, proposeEdit, valueIn } from "../settings/document.ts";
import { setValue } from "../settings/jsonc_edit.ts";
import { notice } from "../lib/terminal.ts";
import { withHook } from "./hook_edits.ts";
import { providerChanges, type ProviderOptions } from "./provider_edits.ts";

/** What the user asked setup to configure. */
export interface ConfigOptions extends ProviderOptions {
  readonly workspace?: readonly string[];
  readonly site?: readonly string[];
  readonly hook?: readonly string[];
}

/** How a config already spells a folder, if it lists it. */
function spellingOf(folder: string, listed: readonly unknown[], host: Host): string | undefined {
  const real = (path: string): string => realPath(resolve(expandHome(path, host.home)));
  return listed.filter((path) => typeof path === "string").find((path) => real(path) === real(folder));
}

function withWorkspace(text: string, value: string, host: Host): string {
  const [, dir, account] = /^(.+?)\s*=\s*([^=]*?)\s*$/s.exec(value) ?? [];
  const addresses = addressesIn(account ?? "");
  if (dir === undefined || addresses.length !== 1 || addresses[0] !== accountIn(account)) {
    throw new UsageError(
      `--workspace takes DIR=ACCOUNT, as in ~/acme=dana@acme.example, not ${quoted(value)}.`,
    );
  }
  const workspaces = fieldsOf(valueIn(text).workspaces);
  const folder = resolve(expandHome(dir, host.home));
  const key = spellingOf(folder, Object.keys(workspaces), host) ?? folder;
  if (fieldsOf(workspaces[key]).account === account) return text;
  return setValue(text, ["workspaces", key, "account"], account);
}

function withSite(text: string, value: string, host: Host): string {
  const typed = resolve(expandHome(value, host.home));
  let folder = typed;
  while (folder !== "/" && !exists(`${folder}/.git`)) folder = dirname(folder);
  const option = `--site ${quoted(value, Infinity)}`;
  if (folder === "/" || !exists(typed)) throw new UsageError(`${option} is not in a git checkout.`);
  if (folder !== typed && isInside(host.home, folder)) {
    throw new UsageError(
      `${option} is not a checkout, and the one round it is all of ${folder}. If that is the site, name it.`,
    );
  }
  if (folder !== typed) notice(`The site is the checkout at ${folder}.`);
  const { auto_deploy_repos: listed } = valueIn(text);
  return spellingOf(folder, Array.isArray(listed) ? listed : [], host)
    ? text
    : setValue(text, ["auto_deploy_repos", Infinity], folder);
}

type Edit = (text: string, value: string, host: Host) => string;

export function configChanges(
  { workspace = [], site = [], hook = [], ...rest }: ConfigOptions,
  host: Host,
): Change[] {
  const changes = (file: Place, values: readonly string[], edit: Edit): Change[] =>
    values.length === 0 ? [] : proposeEdit(
      locate(file, host),
      (text) => values.reduce((text, value) => edit(text, value, host), text),
    );
  return [
    ...changes(WORKSPACES_FILE, workspace, withWorkspace),
    ...changes(SITES_FILE, site, withSite),
    ...changes(HOOKS_FILE, hook, withHook),
    ...providerChanges(rest, host),
  ];
}

/** Asks a newcomer who gave no options what to protect. */
export function askForOptions(): ConfigOptions {
  const ask = (question: string): string => prompt(question)?.trim() ?? "";
  const dir = ask("Folder whose mail and invitations must use one account (empty for none):");
  const workspace = dir ? [`${dir}=${ask("That account's address:")}`] : [];
  const site = ask("Checkout in which a push goes live (empty for none):");
  return { workspace, site: site ? [site] : [] };
}
