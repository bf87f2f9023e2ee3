import type { Repository } from "../../core/git/facts.ts";
import { basename, dirname, followLinks, isInside, resolve } from "../../core/paths.ts";
import type { Site } from "./config.ts";
import type { Facts } from "./facts.ts";

export async function sitesOf(facts: Facts): Promise<readonly Site[]> {
  const file = await facts.config();
  return file.state === "loaded" ? file.value.sites : [];
}

/** The site whose folder holds a path, by spelling alone. */
export async function siteHolding(path: string, facts: Facts): Promise<Site | undefined> {
  const real = (path: string): string => followLinks(resolve(path), facts.host.links);
  return (await sitesOf(facts)).find((site) => isInside(real(path), real(site.path)));
}

/** The checkout that owns a repository's common directory, whichever worktree it was seen from. */
export function mainCheckout({ commonDir, gitDir, root }: Repository): string {
  return gitDir === commonDir && root
    ? root
    : basename(commonDir) === ".git"
    ? dirname(commonDir)
    : commonDir;
}

/** A folder's path without its symlinks, as far as git and the build can tell; the sandbox cannot. */
export async function realFolder(dir: string, facts: Facts): Promise<string> {
  const { repository, prefix = "" } = await facts.look({ dir });
  return repository?.root ? resolve(repository.root, prefix) : followLinks(resolve(dir), facts.host.links);
}
