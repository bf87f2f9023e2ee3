import { isDeepStrictEqual } from "node:util";
import { directGitRunner } from "../../core/git/direct.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { writeRecord } from "../../core/lib/records.ts";
import { addressesOf, type KnownSite, knownSites, knownSitesFile } from "./lib/known_sites.ts";
import { sitesIn } from "./lib/sites.ts";
import { unsandboxedFacts } from "./library.ts";

/** A history may have several, and each costs a run of git while its site is missing. */
const MAX_FIRST_COMMITS = 5;

/** Undefined if there is no checkout, or git cannot read it. Doctor says which. */
async function describe(dir: string, host: Host): Promise<KnownSite | undefined> {
  try {
    const { repository: repo, config } = await unsandboxedFacts(host).inspect({ dir });
    if (repo === undefined) return undefined;
    const roots = [`--git-dir=${repo.gitDir}`, "rev-list", "--max-parents=0", "--branches", "--remotes"];
    const commits = (await directGitRunner(host)(roots)).expect().text.match(/\w+/g) ?? [];
    return {
      addresses: addressesOf({ repo, config }, host),
      first_commits: commits.slice(-MAX_FIRST_COMMITS),
    };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Notes what each site is known by. While one is missing, nothing that was noted before is dropped. */
export async function noteSites(host: Host): Promise<void> {
  const [before, paths] = [
    knownSites(host),
    sitesIn(unsandboxedFacts(host).config()).map(({ path }) => path),
  ];
  const found = new Map<string, KnownSite>();
  for (const path of paths) {
    const site = await describe(path, host);
    if (site) found.set(path, site);
  }
  const sites = found.size < paths.length ? new Map([...before, ...found]) : found;
  if (isDeepStrictEqual(sites, before)) return;
  writeRecord(knownSitesFile(host), { version: 1, sites: Object.fromEntries(sites) });
}
