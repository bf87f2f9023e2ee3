import { isDeepStrictEqual } from "node:util";
import { remoteNames } from "../../core/git/remotes.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { writeRecord } from "../../core/lib/records.ts";
import { addressesOf, type KnownSite, knownSites, knownSitesFile } from "./lib/known_sites.ts";
import { DEFAULT_NAMES } from "./lib/live_branches.ts";
import { sitesIn } from "./lib/sites.ts";
import { unsandboxedFacts } from "./library.ts";

/** Undefined if there is no checkout, or git cannot read it. Doctor says which. */
async function describe(dir: string, host: Host): Promise<KnownSite | undefined> {
  try {
    const facts = unsandboxedFacts(host);
    const { repository: repo, config } = await facts.inspect({ dir });
    if (repo === undefined) return undefined;
    // A side branch may be squashed and forgotten.
    const tips = await Promise.all(DEFAULT_NAMES.map((name) => facts.commitOf(repo, `refs/heads/${name}`)));
    return {
      addresses: addressesOf(remoteNames(config), { repo, config }, host),
      commit: tips.find(Boolean) ?? repo.head,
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
  const sites = found.size < paths.length ? new Map([...before ?? [], ...found]) : found;
  if (isDeepStrictEqual(sites, before)) return;
  if (before === undefined) Deno.removeSync(knownSitesFile(host), { recursive: true });
  writeRecord(knownSitesFile(host), { version: 1, sites: Object.fromEntries(sites) });
}
