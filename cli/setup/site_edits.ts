/** What `--live-branch`, `--publish-command` and the answers about a site do to the publish config. */
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, stringsIn } from "../../core/lib/json.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { branchesIn, isBranchList } from "../../guards/publish/config/entries.ts";
import { valueIn } from "../settings/document.ts";
import { setValue } from "../settings/jsonc_edit.ts";
import { spellingsOf } from "./folders.ts";

export interface SiteOptions {
  readonly "live-branch"?: readonly string[];
  readonly "publish-command"?: readonly string[];
}

function branchName(value: string): string {
  const name = value.trim().replace(/^refs\/heads\//, "");
  if (isBranchList(name) && branchesIn(name)[0] === name) return name;
  throw new UsageError(`--live-branch takes the name of one branch, as in main, not ${quoted(value)}.`);
}

function commandText(value: string): string {
  if (value.trim() !== "") return value.trim();
  throw new UsageError(`--publish-command takes a command, as in "python3 deploy.py".`);
}

const LISTS = [
  { option: "live-branch", key: "live_branches", read: branchName },
  { option: "publish-command", key: "publish_commands", read: commandText },
] as const;

export const fillsSite = (options: SiteOptions): boolean =>
  LISTS.some(({ option }) => options[option]?.length);

function listedIn(text: string): string[] {
  const { sites, auto_deploy_repos: pushed } = valueIn(text);
  return [...Object.keys(fieldsOf(sites)), ...stringsIn(pushed)];
}

function onlySite(listed: readonly string[], option: string, host: Pick<Host, "home">): string {
  const sites = listed.filter((path) => (spellingsOf(path, listed, host)[0] ?? path) === path);
  const [site, other] = new Set(sites);
  if (site === undefined) {
    throw new UsageError(`--${option} is about a site, and there is none. Add --site DIR.`);
  }
  if (other === undefined) return site;
  const lines = [...new Set(sites)].map((path) => `\n  ${printable(path)}`).join("");
  throw new UsageError(`Say with --site DIR which site --${option} is for. The sites are:${lines}`);
}

/** Adds to the lists of the sites in these folders, or with none, to those of the only site. */
export function withSiteLists(
  text: string,
  folders: readonly string[],
  options: SiteOptions,
  host: Pick<Host, "home">,
): string {
  for (const { option, key, read } of LISTS) {
    for (const value of (options[option] ?? []).map(read)) {
      const [{ sites }, listed] = [valueIn(text), listedIn(text)];
      const named = folders.map((folder) => spellingsOf(folder, listed, host)[0]);
      for (const site of new Set(named.length > 0 ? named : [onlySite(listed, option, host)])) {
        const has = stringsIn(fieldsOf(fieldsOf(sites)[site])[key]).includes(value);
        if (!has) text = setValue(text, ["sites", site, key, Infinity], value);
      }
    }
  }
  return text;
}

export const withoutPosts = (text: string, folder: string, host: Pick<Host, "home">): string =>
  setValue(text, ["sites", spellingsOf(folder, listedIn(text), host)[0], "has_posts"], false);
