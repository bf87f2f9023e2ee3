import { SCREENING_FILE } from "../../core/config/places.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, stringsIn } from "../../core/lib/json.ts";
import { dirname, expandHome, isInside, resolve } from "../../core/lib/paths.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { quoted } from "../../core/lib/text.ts";
import { WORKSPACES_FILE } from "../../guards/account_routing/lib/file.ts";
import { ACTIONS_FILE } from "../../guards/actions/config/file.ts";
import { DESTINATIONS_FILE } from "../../guards/destinations/lib/file.ts";
import { SITES_FILE } from "../../guards/publish/config/places.ts";
import { HOOKS_FILE } from "../../hooks/config/files.ts";
import { type Change, valueIn } from "../settings/document.ts";
import { setValue } from "../settings/jsonc_edit.ts";
import { notice } from "../lib/terminal.ts";
import { type ActionOptions, withActions } from "./action_edits.ts";
import { type DestinationOptions, withDestinations } from "./destination_edits.ts";
import { spellingsOf } from "./folders.ts";
import { withHooks } from "./hook_edits.ts";
import { namesProvider, type ProviderOptions, withProvider } from "./provider_edits.ts";
import { afterRemovals, type RemovalOptions } from "./removals.ts";
import { routingEdits, type RoutingOptions, workspaceIn } from "./routing_edits.ts";
import { fillsSite, type SiteOptions, withSiteLists } from "./site_edits.ts";

/** What the user asked setup to configure. */
export interface ConfigOptions
  extends ActionOptions, DestinationOptions, ProviderOptions, RemovalOptions, RoutingOptions, SiteOptions {
  readonly workspace?: readonly string[];
  readonly site?: readonly string[];
  readonly confirm?: string;
  readonly hook?: readonly string[];
}

function withWorkspace(text: string, value: string, host: Pick<Host, "home">): string {
  const { dir, account } = workspaceIn(value);
  const workspaces = fieldsOf(valueIn(text).workspaces);
  const folder = resolve(expandHome(dir, host.home));
  const key = spellingsOf(folder, Object.keys(workspaces), host)[0] ?? folder;
  if (fieldsOf(workspaces[key]).account === account) return text;
  return setValue(text, ["workspaces", key, "account"], account);
}

/** The checkout that a `--site` names. */
export function siteFolder(value: string, host: Pick<Host, "home">): string {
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
  return folder;
}

function withSite(text: string, value: string, host: Pick<Host, "home">, tell: typeof notice): string {
  const folder = siteFolder(value, host);
  if (folder !== resolve(expandHome(value, host.home))) tell(`The site is the checkout at ${folder}.`);
  const { auto_deploy_repos: listed, principal_name: name } = valueIn(text);
  if (spellingsOf(folder, stringsIn(listed), host).length > 0) return text;
  const added = setValue(text, ["auto_deploy_repos", Infinity], folder);
  return name === undefined ? setValue(added, ["principal_name"], "the owner") : added;
}

function withConfirm(text: string, value: string): string {
  if (value !== "principal" && value !== "chat") {
    throw new UsageError(`--confirm takes principal or chat, not ${quoted(value)}.`);
  }
  if (text.trim() === "") {
    throw new UsageError("--confirm is about sites, and there is none. Add --site DIR.");
  }
  return valueIn(text).confirm === value ? text : setValue(text, ["confirm"], value);
}

/** At most one change for each file: what is to be removed goes first, and then the rest is added. */
export function configChanges(options: ConfigOptions, host: Host, tell: typeof notice = notice): Change[] {
  const { workspace = [], site = [], confirm, hook = [], actions = [], ask = [] } = options;
  const fillSites = (text: string): string =>
    withSiteLists(text, site.map((value) => siteFolder(value, host)), options, host);
  const setProvider = (text: string): string => withProvider(text, options, host);
  return [
    ...afterRemovals(WORKSPACES_FILE, options, host, [
      ...workspace.map((value) => (text: string) => withWorkspace(text, value, host)),
      ...routingEdits(options, host, tell),
    ]),
    ...afterRemovals(SITES_FILE, options, host, [
      ...site.map((value) => (text: string) => withSite(text, value, host, tell)),
      ...fillsSite(options) ? [fillSites] : [],
      ...confirm === undefined ? [] : [(text: string) => withConfirm(text, confirm)],
    ]),
    ...afterRemovals(
      ACTIONS_FILE,
      options,
      host,
      actions.length + ask.length > 0 ? [(text) => withActions(text, options)] : [],
    ),
    ...afterRemovals(
      DESTINATIONS_FILE,
      options,
      host,
      options.destinations || options["known-destination"]
        ? [(text) => withDestinations(text, options, tell)]
        : [],
    ),
    ...afterRemovals(HOOKS_FILE, options, host, hook.map((name) => (text) => withHooks(text, [name]))),
    ...afterRemovals(SCREENING_FILE, options, host, namesProvider(options) ? [setProvider] : []),
  ];
}
