/** What a push would do to each ref that it names. */
import { branchName } from "../../../../core/git/refspecs.ts";
import { remoteNames, valuesOf } from "../../../../core/git/remotes.ts";
import type { Checkout } from "../../lib/checkouts.ts";
import type { Facts } from "../../lib/facts.ts";
import type { RefUpdate } from "../../lib/ledger.ts";

export interface Sent extends RefUpdate {
  /** Whether the ref is known to be a branch. */
  readonly isBranch: boolean;
  readonly isBuilt: boolean;
  /** The remote-tracking ref that follows it. */
  readonly trackingRef?: string;
}

export interface Manner {
  readonly remote: string;
  readonly isForced: boolean;
  readonly mirrors: boolean;
  /** A script may send what it makes from HEAD: a branch that it builds, or a folder that it splits off. */
  isBuilt(source: string): boolean;
}

function isTracked(remote: string, { config }: Checkout): boolean {
  const rules = valuesOf(config, `remote.${remote}.fetch`).map((rule) => rule.replace("+", ""));
  return remoteNames(config).includes(remote) && rules.includes(`refs/heads/*:refs/remotes/${remote}/*`);
}

/** An update with a source and no commit sends something that does not exist now. */
export async function updateOf(
  refspec: string,
  { remote, isForced, mirrors, isBuilt }: Manner,
  checkout: Checkout,
  facts: Pick<Facts, "commitOf">,
): Promise<Sent> {
  const { repo } = checkout;
  const [source, named] = refspec.replace(/^\+/, "").split(":");
  const isHead = /^(HEAD|@)$/.test(source);
  const ref = branchName(named ?? (isHead ? repo.branch ?? source : source));
  const commitOf = async (name: string): Promise<string | undefined> =>
    /^(-|$)/.test(name) ? undefined : await facts.commitOf(repo, name);
  const isBranch = !ref.startsWith("refs/") &&
    (isBuilt(source) || ref === repo.branch || !!named?.startsWith("refs/heads/") ||
      (named === undefined ? !!await commitOf(`refs/heads/${ref}`) : !await commitOf(`refs/tags/${ref}`)));
  const trackingRef = isBranch && isTracked(remote, checkout) ? `refs/remotes/${remote}/${ref}` : undefined;
  // A mirror's question says once that any ref may be lost, and nothing more is known of those that are no branch.
  const overwrites = (isForced || refspec.startsWith("+") || source === "") && (isBranch || !mirrors);
  const tip = overwrites && trackingRef ? await commitOf(trackingRef) : undefined;
  const revision = isHead || isBuilt(source)
    ? "HEAD"
    : source === repo.branch
    ? source
    : `${source}^{commit}`;
  return {
    ref,
    ...source && { source: revision, commit: revision === "HEAD" ? repo.head : await commitOf(source) },
    ...overwrites && { overwrites },
    ...tip && { replaces: { ref: trackingRef!, commit: tip } },
    isBranch,
    isBuilt: isBuilt(source),
    trackingRef: isBuilt(source) ? undefined : trackingRef,
  };
}
