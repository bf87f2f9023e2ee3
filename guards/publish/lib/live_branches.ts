/** Holds a site's `live_branches` against the branches that it has, so that a slip in the list lets no push by. */
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { nearMiss } from "../../../core/lib/suggest.ts";
import type { Facts } from "./facts.ts";
import { PAGES_BRANCH } from "../../../core/acts/deploy/pages_tools.ts";
import { fitsBranch } from "./sites.ts";

/** A remote's default branch is often renamed from one of these to another. */
export const DEFAULT_NAMES: readonly string[] = ["main", "master", "trunk"];

export interface LiveBranches {
  /** The listed names, and the branches that they stand for. */
  readonly names: readonly string[];
  /** The listed names that no branch has, each with any branch that is taken for it. */
  readonly missing: readonly { readonly name: string; readonly meant?: string }[];
  /** True if they fit no branch at all. Nothing then shows that any push is safe. */
  readonly fitsNone: boolean;
}

/** `origin/main`, as `git branch -a` shows it, is the branch `main`. */
function withoutRemote(name: string, remotes: readonly string[]): string {
  const short = name.replace(/^(refs\/)?(heads|remotes)\//, "");
  const remote = remotes.find((remote) => short.startsWith(`${remote}/`));
  return remote === undefined ? short : short.slice(remote.length + 1);
}

function lookAlike(name: string, branches: readonly string[]): string | undefined {
  if (name.includes("*")) return undefined;
  const renamed = DEFAULT_NAMES.includes(name) && DEFAULT_NAMES.find((one) => branches.includes(one));
  return renamed || nearMiss(name, branches);
}

export async function liveBranchesOf(
  listed: readonly string[],
  repo: Repository,
  remotes: readonly string[],
  facts: Pick<Facts, "remoteBranches" | "commitOf">,
): Promise<LiveBranches> {
  const fetched = (await facts.remoteBranches(repo)).map((ref) => withoutRemote(ref, remotes))
    .filter((name) => name !== "HEAD");
  const [names, missing] = [[...listed], [] as LiveBranches["missing"][number][]];
  let fitsNone = true;
  for (const written of listed) {
    const name = withoutRemote(written, remotes);
    const fits = (branch: string): boolean => fitsBranch(name, branch) || fitsBranch(written, branch);
    // A deploy tool makes the Pages branch when it first runs.
    const isFetched = name === PAGES_BRANCH || fetched.some(fits);
    const meant = isFetched ? undefined : lookAlike(name, fetched);
    const isThere = isFetched || fits(repo.branch ?? "") ||
      await facts.commitOf(repo, `refs/heads/${name}`) !== undefined;
    names.push(name, ...meant ? [meant] : []);
    if (meant || !isThere) missing.push({ name: written, meant });
    fitsNone &&= !isThere && !meant;
  }
  return { names, missing, fitsNone };
}
