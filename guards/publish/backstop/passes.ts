/** Whether the publish guard let a push through. */
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { EVERY_REF } from "../../../core/git/refspecs.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { shownAddress } from "../../../core/git/remotes.ts";
import { storedToken } from "../approval/pass.ts";
import type { Facts } from "../lib/facts.ts";
import type { Pass } from "../lib/ledger.ts";
import { branchOf, type Push, type Update } from "./push.ts";
import { followsYes } from "./yes.ts";

/** An update of a live ref, with the commit that it sends. */
export interface CommitUpdate extends Update {
  readonly commit?: string;
  /** That commit's parent, if it has only one. */
  readonly parent?: string;
}

function covers(pass: Pass, update: CommitUpdate, repo: Repository): boolean {
  const branch = branchOf(update);
  const isNamedBy = (name: string): boolean =>
    ["", "refs/", "refs/heads/", "refs/tags/"].some((start) => start + name === update.ref);
  const named = pass.updates?.filter(({ ref }) => isNamedBy(ref));
  // The owner was shown what would be lost as of the last fetch, and the remote may have gained commits since.
  if (named?.some(({ replaces }) => replaces && update.replaces && replaces.commit !== update.replaces)) {
    return false;
  }
  if (named?.some(({ commit }) => commit ? commit === update.commit : update.object === undefined)) {
    return true;
  }
  if (update.ref === EVERY_REF) return !!pass.commits;
  if (update.commit === undefined || (pass.updates && !pass.builds)) return false;
  if (update.commit === pass.head_sha) return pass.branch === undefined || isNamedBy(pass.branch);
  if (pass.commits && update.parent === pass.head_sha && update.commit === repo.head) return true;
  // A tool may commit what it has built from the approved commit to a branch of its own.
  return pass.builds && repo.head === pass.head_sha && branch !== repo.branch;
}

/** Spends the pass that covers all of these updates, if there is one. */
export async function spendPass(
  push: Push,
  updates: readonly CommitUpdate[],
  repo: Repository,
  site: string,
  facts: Pick<Facts, "host" | "now" | "ledger">,
): Promise<boolean> {
  const ledger = facts.ledger;
  const address = shownAddress(push.url, repo.root ?? push.dir, facts.host.home);
  // Git runs the hook once for each URL of a remote, and a script may push to several remotes and branches.
  const place = [address, ...updates.map(({ ref }) => ref)].join(" ");
  const mayGoThere = ({ addresses, spent, builds }: Pass): boolean =>
    (addresses?.includes(address) ?? (builds || !spent)) && !spent?.places.includes(place);
  const token = push.token && storedToken(push.token);
  const isHolder = async (pass: Pass): Promise<boolean> =>
    pass.asked ? await followsYes(pass, push, facts.host) : pass.token === undefined || pass.token === token;
  const find = async (): Promise<Pass | undefined> => {
    const fitting = ledger.passes().filter((pass) =>
      pass.site === site && Date.parse(pass.expires_at) > facts.now() && mayGoThere(pass) &&
      updates.every((update) => covers(pass, update, repo))
    );
    for (const pass of fitting) if (await isHolder(pass)) return pass;
  };
  if (await find() === undefined) return false;
  try {
    return await ledger.exclusively(async () => {
      const pass = await find();
      const places = [...pass?.spent?.places ?? [], place];
      if (pass) ledger.keepPass({ ...pass, spent: { places } });
      return pass !== undefined;
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A client's sandbox may keep the hook from writing. The push is approved all the same, and the pass expires.
    return await find() !== undefined;
  }
}
