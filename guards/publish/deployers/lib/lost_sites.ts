/** A site whose path is mistyped, or whose folder has moved, must not go unguarded in silence. */
import { basename, dirname } from "../../../../core/lib/paths.ts";
import { closest } from "../../../../core/lib/suggest.ts";
import { quoted } from "../../../../core/lib/text.ts";
import { checkedOutSites, type Checkout } from "../../lib/checkouts.ts";
import type { SiteFacts } from "../../lib/facts.ts";
import { addressesOf, knownSites } from "../../lib/known_sites.ts";
import type { Unclear } from "../../lib/publish.ts";
import { sitesIn } from "../../lib/sites.ts";
import { sitesAt } from "./sites_at.ts";

/** The configured paths at which there is no checkout. */
export async function lostSites(facts: SiteFacts): Promise<string[]> {
  const found = (await checkedOutSites(facts)).map(({ site }) => site.path);
  return sitesIn(facts.config()).map(({ path }) => path).filter((path) => !found.includes(path));
}

/** What to say of a checkout that seems to be a lost site. */
export function takenFor(site: string, root: string, facts: Pick<SiteFacts, "config">): Unclear["unclear"] {
  return {
    why: `The site ${quoted(site, Infinity)} is no git checkout, and ${
      quoted(root, Infinity)
    } looks like it.`,
    next: `ask the owner to correct or remove that path in ${quoted(facts.config().path, Infinity)}.`,
  };
}

/** The lost site whose remote or first commit, as setup noted them, a checkout has. */
async function knownAs(
  checkout: Checkout,
  lost: readonly string[],
  facts: SiteFacts,
): Promise<string | undefined> {
  const [own, listed] = [addressesOf(checkout, facts.host), sitesIn(facts.config()).map(({ path }) => path)];
  for (const [path, { addresses, first_commits }] of knownSites(facts.host)) {
    // A path that is no longer listed may have been mistyped since.
    if (listed.includes(path) && !lost.includes(path)) continue;
    const has = await Promise.all(first_commits.map((commit) => facts.commitOf(checkout.repo, commit)));
    if (has.some(Boolean) || addresses.some((one) => own.includes(one))) {
      return lost.includes(path) ? path : lost[0];
    }
  }
}

/** Set if a folder is in no site, but its checkout is known as a lost one, or is named like one. */
export async function mistakenSite(dir: string, facts: SiteFacts): Promise<Unclear | undefined> {
  const lost = await lostSites(facts);
  if (lost.length === 0 || (await sitesAt(dir, facts)).length > 0) return undefined;
  const { repository: repo, config, prefix = "" } = await facts.inspect({ dir });
  if (repo?.root === undefined) return undefined;
  const names = [
    repo.root,
    dirname(repo.commonDir),
    ...prefix.split("/"),
    ...addressesOf({ repo, config }, facts.host),
  ]
    .map((path) => basename(path).replace(/\.git$/, ""));
  const path = await knownAs({ repo, config }, lost, facts) ??
    lost.find((path) => closest(basename(path), names));
  return path === undefined ? undefined : { unclear: takenFor(path, repo.root, facts) };
}
