import { PAGES_BRANCH } from "../../../core/acts/deploy/pages_tools.ts";
import type { ConfigState } from "../../../core/config/read.ts";
import { followLinks, isInside, resolve } from "../../../core/lib/paths.ts";
import type { PublishConfig, Site } from "../config/read.ts";
import type { Facts } from "./facts.ts";

export function sitesIn(file: ConfigState<PublishConfig>): readonly Site[] {
  return file.state === "loaded" ? file.value.sites : [];
}

/** A name in `live_branches` may have a `*`, and so may what is pushed. Case is ignored, as a remote on macOS ignores it. */
export function fitsBranch(listed: string, branch: string): boolean {
  const plain = (name: string): string => name.replace(/^refs\/heads\//, "").toLowerCase();
  const parts = plain(listed).split("*");
  const [start, rest] = plain(branch).split("*");
  if (rest !== undefined) {
    return parts[0].startsWith(start) || (parts.length > 1 && start.startsWith(parts[0]));
  }
  if (parts.length === 1) return plain(branch) === parts[0];
  return plain(branch).startsWith(parts[0]) && plain(branch).endsWith(parts.at(-1)!);
}

export function isLiveBranch({ liveBranches }: Site, branch: string): boolean {
  return liveBranches?.concat(PAGES_BRANCH).some((listed) => fitsBranch(listed, branch)) ?? true;
}

/** Git's arguments for a push that is gated whichever branch is checked out. */
export const livePush = ({ liveBranches }: Site): string =>
  liveBranches ? `push origin HEAD:${PAGES_BRANCH}` : "push";

/** The folder of the site that holds a path, by spelling alone. */
export function siteHolding(path: string, facts: Pick<Facts, "host" | "listed">): string | undefined {
  const real = (path: string): string => followLinks(resolve(path), facts.host.links);
  return facts.listed().folders.find((folder) => isInside(real(path), real(folder)));
}

/** A folder's path without its symlinks, as far as git and the build can tell; the sandbox cannot. */
export async function realFolder(dir: string, facts: Pick<Facts, "host" | "inspect">): Promise<string> {
  const { repository, prefix = "" } = await facts.inspect({ dir });
  return repository?.root ? resolve(repository.root, prefix) : followLinks(resolve(dir), facts.host.links);
}
