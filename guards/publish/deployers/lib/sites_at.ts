/** Which configured sites a path is in. */
import { dirname, isInside, resolve } from "../../../../core/lib/paths.ts";
import type { Word } from "../../../../core/shell/word.ts";
import type { Site } from "../../config/read.ts";
import type { SiteFacts } from "../../lib/facts.ts";
import { siteHolding } from "../../lib/sites.ts";
import type { Deployment } from "../../lib/publish.ts";
import { remoteNames } from "../../../../core/git/remotes.ts";
import { checkedOutSites, mainCheckout, siteByAddress, type SiteCheckout } from "../../lib/checkouts.ts";

/** A site, and the checkout of it that a path is in. */
export type SiteAt = Pick<Deployment, "repo" | "recordKey"> & { readonly site: Site };

/** The part of a path that is known: up to the folder in which a glob or a variable starts. */
export function knownPart({ text, known }: Word): string {
  return resolve(known ? text : text.replace(/[^/]*[$`*?[].*/s, "") || "/");
}

/**
 * The sites that a path is in, through a worktree, a clone or a symlink too. The path need not exist. The top of a
 * repository may deploy a site in one of its folders, but the site's neighbours do not.
 */
export async function sitesAt(path: string, facts: SiteFacts): Promise<SiteAt[]> {
  let [dir, here] = [path, await facts.inspect({ dir: path })];
  while (!here.exists && dir !== "/") here = await facts.inspect({ dir: dir = dirname(dir) });
  const { repository: repo, config, prefix = "" } = here;
  const [sites, holder] = [await checkedOutSites(facts), siteHolding(path, facts)];
  const at = (one: SiteCheckout, repo = one.repo): SiteAt => (
    { site: one.site, repo, recordKey: mainCheckout(one.repo) }
  );
  if (repo?.root !== undefined) {
    const isOwn = sites.some((one) => one.repo.commonDir === repo.commonDir);
    const origin = isOwn
      ? undefined
      : await siteByAddress({ repo, config }, remoteNames(config), sites, facts);
    const inner = resolve("/", prefix, `.${path.slice(dir.length)}`);
    const same = sites.filter((one) => one.repo.commonDir === (origin?.repo ?? repo).commonDir);
    const folderOf = ({ site }: SiteCheckout): string => resolve("/", site.rules.below ?? "");
    const holding = same.filter((one) => isInside(inner, folderOf(one)))
      .sort((a, b) => folderOf(b).length - folderOf(a).length);
    const found = holding.length > 0 ? holding : same.filter((one) => isInside(folderOf(one), inner));
    if (found.length > 0) return found.map((one) => at(one, repo));
  }
  // A build folder may be a repository of its own.
  return sites.filter(({ site }) => site.path === holder).map((one) => at(one));
}
