/** The verdict on a push that git is about to make from an agent's shell. */
import { pauseStep } from "../../../core/config/pause.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { EVERY_REF, isMirror } from "../../../core/git/refspecs.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { endOfPause } from "../decision/paused.ts";
import { withoutConfig } from "../decision/refusals.ts";
import { defaultRemote, remoteNames } from "../../../core/git/remotes.ts";
import { lostSites, takenFor } from "../deployers/lib/lost_sites.ts";
import { checkedOutSites, type Checkout, mainCheckout, siteOf } from "../lib/checkouts.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import { isLiveBranch } from "../lib/sites.ts";
import { type CommitUpdate, spendPass } from "./passes.ts";
import { argumentsOf, branchOf, type Push, type Update } from "./push.ts";

function nextStep(
  push: Push,
  updates: CommitUpdate[],
  { repo, config }: Checkout,
  principal: string,
): string {
  const [update, second] = updates;
  const byHand =
    `fetch, since the remote may have new commits, and try again; or ask ${principal} to push from their own terminal`;
  if (second || update.commit !== repo.head || repo.root === undefined) {
    return `run \`git push\` as a command of its own, in your own shell tool, and name each ref, so that the guard ` +
      `can ask for approval. If that is what you ran, ${byHand}.`;
  }
  // A URL may hold a credential.
  const remote = remoteNames(config).includes(push.remote) ? push.remote : defaultRemote(config, repo.branch);
  const target = (repo.branch && branchOf(update)) ?? update.ref;
  const line = shellLine(["git", "-C", repo.root, "push", remote, `HEAD:${target}`]);
  return `run this as a command of its own, in your own shell tool, so that the guard can ask for approval. ` +
    `If that is what you ran, ${byHand}.\n  ${printable(line)}`;
}

/** A tag stands for its commit. Only HEAD's parent can matter. */
async function withCommits(
  updates: readonly Update[],
  repo: Repository,
  facts: Pick<Facts, "commitOf" | "ask">,
): Promise<CommitUpdate[]> {
  const [tips, parent, merged] = await Promise.all([
    facts.ask("tips", { gitDir: repo.gitDir }),
    ...["^1", "^2"].map((suffix) => repo.head && facts.commitOf(repo, repo.head + suffix)),
  ]);
  const commits = new Map(tips.map(({ object, commit }) => [object, commit]));
  return await Promise.all(updates.map(async (update) => {
    const { object } = update;
    const commit = object && commits.has(object)
      ? commits.get(object) ?? await facts.commitOf(repo, object)
      : object;
    return { ...update, commit, parent: commit === repo.head && !merged ? parent : undefined };
  }));
}

export async function judgePush(
  push: Push,
  facts: SiteFacts & Pick<Facts, "now" | "ledger">,
): Promise<Verdict> {
  const { flags = [], changesNothing } = argumentsOf(push) ?? {};
  const nothing = allow([], "It changes nothing.");
  if (changesNothing) return nothing;
  const until = endOfPause(facts);
  if (until) return allow([], pauseStep(until));
  const file = facts.config();
  if (file.state !== "loaded") {
    return push.updates.length > 0 || isMirror(flags, push.remote, [])
      ? withoutConfig(file, "a push that may publish")
      : nothing;
  }

  const [{ repository: repo, config }, checkedOut] = await Promise.all([
    facts.inspect({ dir: push.dir, gitDir: push.gitDir }),
    checkedOutSites(facts),
  ]);
  if (repo === undefined) throw new Refusal(`${quoted(push.gitDir, 400)} is not a repository`);
  const sites = checkedOut.filter(({ site }) => site.deploysOnPush);
  const match = await siteOf({ repo, config }, [push.remote], sites, facts);
  if (match === undefined) {
    // Setup puts the check in sites alone, and it moves with its folder.
    const [lost] = await lostSites(facts);
    if (lost === undefined || checkedOut.some((one) => one.repo.commonDir === repo.commonDir)) {
      return allow([], "It is not a push of a configured site.");
    }
    const objection = takenFor(lost, repo.root ?? repo.gitDir, facts);
    return block([], {
      what: "a push that may publish",
      ...objection,
      cause: "unknown_target",
      subject: lost,
    });
  }
  const { site } = match;
  // Git does not tell the hook what a mirror deletes.
  const all: readonly Update[] = [
    ...push.updates,
    ...isMirror(flags, push.remote, config) ? [{ ref: EVERY_REF }] : [],
  ];
  const guarded = all.filter((update) => {
    const branch = branchOf(update);
    return branch === undefined || isLiveBranch(site, branch);
  });
  if (guarded.length === 0) return allow([], "It changes no live branch.");

  const updates = await withCommits(guarded, repo, facts);
  if (await spendPass(push, updates, repo, mainCheckout(match.repo), facts)) {
    return allow([], "The publish guard let this push through.");
  }
  const principal = printable(site.principal ?? file.value.principal);
  return block([], {
    what: `a push to ${quoted(branchOf(guarded[0]) ?? guarded[0].ref)} that would publish ${
      quoted(site.label ?? site.path, Infinity)
    }`,
    why: `It comes from an agent's shell, and publish-guard did not let it through. ` +
      `Each publish needs a fresh approval from ${principal}.`,
    next: nextStep(push, updates, { repo, config }, principal),
    cause: "unseen_push",
    subject: site.path,
  });
}
