/** Which configured site a checkout is, or pushes to. */
import type { Checkout } from "../../../core/git/refspecs.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { basename, dirname } from "../../../core/lib/paths.ts";
import type { Site } from "../config/read.ts";
import type { Facts, SiteFacts } from "./facts.ts";
import { type LiveBranches, liveBranchesOf } from "./live_branches.ts";
import { sitesIn } from "./sites.ts";
import { addressOf, pushUrls, remoteNames } from "../../../core/git/remotes.ts";
import type { Deployment } from "./publish.ts";

export type { Checkout };

export interface SiteCheckout extends Checkout {
  readonly site: Site;
  readonly branches?: LiveBranches;
}

/** The sites that are checkouts today. A missing one is skipped, and doctor reports it. */
export async function checkedOutSites(facts: SiteFacts): Promise<SiteCheckout[]> {
  const found = sitesIn(facts.config()).map(async (site) => {
    const { repository: repo, config, prefix } = await facts.inspect({ dir: site.path });
    if (repo === undefined) return [];
    const branches = site.liveBranches &&
      await liveBranchesOf(site.liveBranches, repo, remoteNames(config), facts);
    const liveBranches = branches?.fitsNone ? undefined : branches?.names;
    const rules = { ...site.rules, below: prefix };
    return [{ site: { ...site, liveBranches, rules }, repo, config, branches }];
  });
  return (await Promise.all(found)).flat();
}

/** The checkout that owns a repository's common directory, whichever worktree it was seen from. */
export function mainCheckout({ commonDir, gitDir, root }: Repository): string {
  if (gitDir === commonDir && root) return root;
  return basename(commonDir) === ".git" ? dirname(commonDir) : commonDir;
}

/** What identifies each place that these remotes push to. A local one may be spelled through a symlink. */
async function addresses(
  remotes: string[],
  { repo, config }: Checkout,
  facts: Pick<Facts, "host" | "inspect">,
): Promise<string[]> {
  const urls = remotes.flatMap((name) => pushUrls(name, config));
  const spelled = urls.map((url) => addressOf(url, repo.root ?? repo.gitDir, facts.host.home));
  const local = spelled.flatMap((address) => address.startsWith("/") ? [address, `${address}.git`] : []);
  const found = await Promise.all(local.map((dir) => facts.inspect({ dir })));
  const real = found.flatMap(({ repository, prefix }) => repository && !prefix ? [repository.commonDir] : []);
  return [...spelled, ...real];
}

export async function siteByAddress(
  checkout: Checkout,
  remotes: string[],
  sites: SiteCheckout[],
  facts: Pick<Facts, "host" | "inspect">,
): Promise<SiteCheckout | undefined> {
  const [own, ...theirs] = await Promise.all([
    addresses(remotes, checkout, facts),
    ...sites.map((site) => addresses(remoteNames(site.config), site, facts)),
  ]);
  return sites.find((_, index) => theirs[index].some((address) => own.includes(address)));
}

export const siteOf: typeof siteByAddress = async (checkout, remotes, sites, facts) =>
  sites.find(({ repo }) => repo.commonDir === checkout.repo.commonDir) ??
    await siteByAddress(checkout, remotes, sites, facts);

/** The site that a checkout is, or that any of its remotes leads to, and the key of its publishes. */
export async function deployedFrom(
  checkout: Checkout,
  facts: SiteFacts,
): Promise<Pick<Deployment, "repo" | "site" | "recordKey">> {
  const match = await siteOf(checkout, remoteNames(checkout.config), await checkedOutSites(facts), facts);
  return { repo: checkout.repo, site: match?.site, recordKey: mainCheckout((match ?? checkout).repo) };
}
