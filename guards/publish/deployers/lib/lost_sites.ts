/** A site whose path is mistyped, or whose folder has moved, must not go unguarded in silence. */
import { pushUrls, remoteNames } from "../../../../core/git/remotes.ts";
import { basename, dirname } from "../../../../core/lib/paths.ts";
import { closest } from "../../../../core/lib/suggest.ts";
import { quoted } from "../../../../core/lib/text.ts";
import { checkedOutSites } from "../../lib/checkouts.ts";
import type { SiteFacts } from "../../lib/facts.ts";
import type { Unclear } from "../../lib/publish.ts";
import { sitesIn } from "../../lib/sites.ts";
import { sitesAt } from "./sites_at.ts";

/** The configured paths at which there is no checkout. */
export async function lostSites(facts: SiteFacts): Promise<string[]> {
  const found = (await checkedOutSites(facts)).map(({ site }) => site.path);
  return sitesIn(facts.config()).map(({ path }) => path).filter((path) => !found.includes(path));
}

/** Set if a folder is in no site, but its checkout or one of its remotes is named like a lost one. */
export async function mistakenSite(dir: string, facts: SiteFacts): Promise<Unclear | undefined> {
  const lost = await lostSites(facts);
  if (lost.length === 0 || (await sitesAt(dir, facts)).length > 0) return undefined;
  const { repository: repo, config, prefix = "" } = await facts.inspect({ dir });
  if (repo?.root === undefined) return undefined;
  const urls = remoteNames(config).flatMap((remote) => pushUrls(remote, config));
  const names = [repo.root, dirname(repo.commonDir), ...prefix.split("/"), ...urls]
    .map((path) => basename(path).replace(/\.git$/, ""));
  const path = lost.find((path) => closest(basename(path), names));
  return path === undefined ? undefined : {
    unclear: {
      why: `The site ${quoted(path, Infinity)} is no git checkout, and ${
        quoted(repo.root, Infinity)
      } looks like it.`,
      next: `ask the owner to correct or remove that path in ${quoted(facts.config().path, Infinity)}.`,
    },
  };
}
