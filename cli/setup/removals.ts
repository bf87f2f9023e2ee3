/** What the `--remove-…` options do to the config files. */
import { SCREENING_FILE } from "../../core/config/places.ts";
import { type Host, locate, type Place } from "../../core/lib/host.ts";
import { fieldsOf, stringsIn } from "../../core/lib/json.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import type { Program } from "../../core/program/declaration.ts";
import { WORKSPACES_FILE } from "../../guards/account_routing/lib/file.ts";
import { ACTIONS_FILE } from "../../guards/actions/config/file.ts";
import { DESTINATIONS_FILE } from "../../guards/destinations/lib/file.ts";
import { SITES_FILE } from "../../guards/publish/config/places.ts";
import { HOOKS_FILE } from "../../hooks/config/files.ts";
import { notice } from "../lib/terminal.ts";
import { type Change, proposeEdit, readDocument, valueIn } from "../settings/document.ts";
import { removeValue } from "../settings/jsonc_edit.ts";
import { withoutActions } from "./action_edits.ts";
import { withoutDestinations } from "./destination_edits.ts";
import { spellingsOf } from "./folders.ts";
import { withHooks, withoutHooks } from "./hook_edits.ts";
import { lackingTheirConfig } from "./installed.ts";
import { withoutProvider } from "./provider_edits.ts";

export interface RemovalOptions {
  readonly "remove-workspace"?: readonly string[];
  readonly "remove-site"?: readonly string[];
  readonly "remove-actions"?: readonly string[];
  readonly "remove-destinations"?: boolean;
  readonly "remove-hook"?: readonly string[];
  readonly "remove-provider"?: boolean;
}

/** Every entry for each of these folders. One that is not listed is refused, with those that are. */
function entriesFor(
  folders: readonly string[],
  listed: readonly string[],
  noun: string,
  host: Pick<Host, "home">,
): string[] {
  const found = folders.flatMap((folder) => {
    const spellings = spellingsOf(folder, listed, host);
    if (spellings.length > 0) return spellings;
    const lines = [...new Set(listed)].map((path) => `\n  ${printable(path)}`).join("");
    const others = lines ? `The ${noun}s are:${lines}` : "There are none.";
    throw new UsageError(`${quoted(folder, Infinity)} is not a ${noun}. ${others}`);
  });
  return [...new Set(found)];
}

function withoutWorkspaces(text: string, folders: readonly string[], host: Pick<Host, "home">): string {
  const keys = entriesFor(folders, Object.keys(fieldsOf(valueIn(text).workspaces)), "workspace", host);
  return keys.reduce((text, key) => removeValue(text, ["workspaces", key]), text);
}

function withoutSites(text: string, folders: readonly string[], host: Pick<Host, "home">): string {
  const { auto_deploy_repos: repos, sites } = valueIn(text);
  const described = Object.keys(fieldsOf(sites));
  const gone = entriesFor(folders, [...stringsIn(repos), ...described], "site", host);
  // From the end, so that the other indexes hold.
  for (const [index, path] of Array.isArray(repos) ? [...repos.entries()].reverse() : []) {
    if (gone.includes(path)) text = removeValue(text, ["auto_deploy_repos", index]);
  }
  const keys = described.filter((key) => gone.includes(key));
  return keys.reduce((text, key) => removeValue(text, ["sites", key]), text);
}

/** A publish config that lists no repository blocks every publish, so it goes with its last one. */
function listsNoSite(text: string): boolean {
  const { auto_deploy_repos: repos, sites } = valueIn(text);
  if (Array.isArray(repos) && repos.length > 0) return false;
  const [left] = Object.keys(fieldsOf(sites));
  if (left === undefined) return true;
  throw new UsageError(
    `publish-guard needs one repository in auto_deploy_repos, and ${
      quoted(left, Infinity)
    } is still under "sites". Name it too, with --remove-site or --site.`,
  );
}

interface Removal {
  readonly file: Place;
  /** How the option is written, for advice. */
  readonly usage: string;
  valuesIn(options: RemovalOptions): readonly string[];
  remove(text: string, values: readonly string[], host: Host): string;
  /** Whether the file cannot stay with this text. */
  isSpent?(text: string): boolean;
  /** What the installed programs tell of a file that has vanished. Without it, they all go. */
  recover?(programs: readonly Program[]): string;
}

export const REMOVALS: readonly Removal[] = [
  {
    file: WORKSPACES_FILE,
    usage: "--remove-workspace DIR",
    valuesIn: (options) => options["remove-workspace"] ?? [],
    remove: withoutWorkspaces,
  },
  {
    file: SITES_FILE,
    usage: "--remove-site DIR",
    valuesIn: (options) => options["remove-site"] ?? [],
    remove: withoutSites,
    isSpent: listsNoSite,
  },
  {
    file: ACTIONS_FILE,
    usage: "--remove-actions all",
    valuesIn: (options) => options["remove-actions"] ?? [],
    remove: withoutActions,
  },
  {
    file: DESTINATIONS_FILE,
    usage: "--remove-destinations",
    valuesIn: (options) => options["remove-destinations"] ? ["destinations"] : [],
    remove: withoutDestinations,
  },
  {
    file: HOOKS_FILE,
    usage: "--remove-hook all",
    valuesIn: (options) => options["remove-hook"] ?? [],
    remove: withoutHooks,
    recover: (programs) => withHooks("", programs.map(({ name }) => name)),
  },
  {
    file: SCREENING_FILE,
    usage: "--remove-provider",
    valuesIn: (options) => options["remove-provider"] ? ["provider"] : [],
    remove: withoutProvider,
  },
];

/** The change to one config file: its removals, and then `additions`. */
export function afterRemovals(
  file: Place,
  options: RemovalOptions,
  host: Host,
  additions: readonly ((text: string) => string)[],
): Change[] {
  const { valuesIn, remove, isSpent, recover } = REMOVALS.find((removal) => removal.file === file)!;
  const [path, values] = [locate(file, host), valuesIn(options)];
  const add = (text: string): string => additions.reduce((text, edit) => edit(text), text);
  if (values.length === 0) return additions.length === 0 ? [] : proposeEdit(path, add);

  const orphans = lackingTheirConfig(file, host);
  const changes = proposeEdit(path, (text) => {
    if (orphans.length === 0) return add(remove(text, values, host));
    const outcome = recover
      ? "The other installed hooks stay on, without their options"
      : "All that it listed is removed";
    notice(`${path} is gone, or names nothing. ${outcome}.`);
    return add(recover ? remove(recover(orphans), values, host) : "");
  });
  const isGone = changes[0]?.text ? isSpent?.(changes[0].text) : orphans.length > 0;
  return isGone ? [{ document: readDocument(path), text: "", removesFile: true }] : changes;
}
