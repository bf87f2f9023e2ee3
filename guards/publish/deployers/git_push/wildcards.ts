/** The refs that a push sends without naming them, as they are now. */
import type { Tip } from "../../../../core/git/reader/protocol.ts";
import { mappedRef } from "../../../../core/git/refspecs.ts";
import type { Checkout } from "../../lib/checkouts.ts";
import type { Facts } from "../../lib/facts.ts";

/** The options that stand for a wildcard. */
export const WILDCARDS: Readonly<Record<string, string>> = {
  "--all": "refs/heads/*",
  "--branches": "refs/heads/*",
  "--tags": "refs/tags/*",
};

/** Stands for each branch that the remote has too. */
export const MATCHING = /^\+?:$/;
const PARTS = /^(\+?)([^:]*)(?::(.*))?$/s;

/** The remote's branches as they were last fetched, by their full names there. */
function fetchedFrom(remote: string, tips: readonly Tip[]): Map<string, string> {
  return new Map(tips.flatMap(({ ref, object }) => {
    const branch = mappedRef(ref, `refs/remotes/${remote}/*`, "refs/heads/*");
    return branch && branch !== "refs/heads/HEAD" ? [[branch, object] as const] : [];
  }));
}

/** A refspec for each ref that a wildcard fits, the current branch first. Other branches that would not change are left out. */
export function expanded(
  refspec: string,
  remote: string,
  { repo }: Checkout,
  tips: readonly Tip[],
): string[] {
  const [, force, source, destination = source] = PARTS.exec(refspec)!;
  const fetched = fetchedFrom(remote, tips);
  const rank = ({ ref }: Tip): number =>
    [`refs/heads/${repo.branch}`, "refs/heads/*", "refs/tags/*", "*"].findIndex((one) =>
      mappedRef(ref, one, ref)
    );
  return tips.toSorted((a, b) => rank(a) - rank(b)).flatMap((tip) => {
    const ref = mappedRef(tip.ref, source, destination);
    return ref && (rank(tip) === 0 || fetched.get(ref) !== tip.object) ? `${force}${tip.ref}:${ref}` : [];
  });
}

/** A refspec that deletes each fetched branch that a wildcard has no source for, as a mirror or `--prune` does. */
export function deletions(refspec: string, remote: string, tips: readonly Tip[]): string[] {
  const [, , source, destination = source] = PARTS.exec(refspec)!;
  const here = new Set(tips.map(({ ref }) => ref));
  return [...fetchedFrom(remote, tips).keys()].flatMap((ref) => {
    const from = mappedRef(ref, destination, source);
    return from && !here.has(from) ? `:${ref}` : [];
  });
}

/** A push that depends on which refs the remote has, as one that names them, going by the last fetch. */
export function asLastFetched(
  refspecs: readonly string[],
  prunes: boolean,
  remote: string,
  checkout: Checkout,
  tips: readonly Tip[],
): string[] {
  const fetched = fetchedFrom(remote, tips);
  return refspecs.flatMap((one) => {
    const isMatching = MATCHING.test(one);
    const wildcard = isMatching ? one.replace(":", WILDCARDS["--all"]) : one;
    if (!wildcard.includes("*")) return one;
    const sent = expanded(wildcard, remote, checkout, tips)
      .filter((refspec) => !isMatching || fetched.has(refspec.split(":")[1]));
    return [...sent, ...prunes ? deletions(wildcard, remote, tips) : []];
  });
}

/** The annotated tags in the history that the remote will have. Git sends those that it lacks, which is not known here. */
export async function followedTags(
  sent: readonly string[],
  remote: string,
  { repo: { gitDir } }: Checkout,
  tips: readonly Tip[],
  facts: Pick<Facts, "ask">,
): Promise<string[]> {
  const reachedFrom = [...new Set([...sent, ...fetchedFrom(remote, tips).values()])];
  const reached = reachedFrom.length > 0 ? await facts.ask("tips", { gitDir, reachedFrom }) : [];
  return reached.filter(({ ref, object, commit }) => ref.startsWith("refs/tags/") && object !== commit)
    .map(({ ref }) => ref);
}

/** The same facts, which start no git for a ref that is named in full. */
export function withTips(facts: Pick<Facts, "commitOf">, tips: readonly Tip[]): Pick<Facts, "commitOf"> {
  const byRef = new Map(tips.map((tip) => [tip.ref, tip]));
  return {
    async commitOf(repo, name) {
      const tip = byRef.get(name);
      if (tip === undefined && /^refs\/[^~^:@]+$/.test(name)) return undefined;
      return tip?.commit ?? await facts.commitOf(repo, name);
    },
  };
}
