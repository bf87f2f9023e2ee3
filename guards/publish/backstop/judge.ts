/** The verdict on a push that git is about to make from an agent's shell. */
import { pauseStep } from "../../../core/config/pause.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { endOfPause } from "../decision/paused.ts";
import { withoutConfig } from "../decision/refusals.ts";
import { defaultRemote, remoteNames } from "../../../core/git/remotes.ts";
import { checkedOutSites, type Checkout, mainCheckout, siteOf } from "../lib/checkouts.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import { MAX_REFS } from "../lib/ledger.ts";
import { isLiveBranch } from "../lib/sites.ts";
import { type CommitUpdate, spendPass } from "./passes.ts";
import { branchOf, isDryRun, type Push, type Update } from "./push.ts";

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

async function withCommit(
  update: Update,
  repo: Repository,
  facts: Pick<Facts, "commitOf">,
): Promise<CommitUpdate> {
  const [commit, parent, merged] = await Promise.all(
    ["", "^1", "^2"].map((suffix) => update.object && facts.commitOf(repo, update.object + suffix)),
  );
  return { ...update, commit, parent: merged ? undefined : parent };
}

export async function judgePush(
  push: Push,
  facts: SiteFacts & Pick<Facts, "now" | "ledger">,
): Promise<Verdict> {
  if (push.updates.length === 0 || isDryRun(push)) return allow([], "It changes nothing.");
  const until = endOfPause(facts);
  if (until) return allow([], pauseStep(until));
  const file = facts.config();
  if (file.state !== "loaded") return withoutConfig(file, "a push that may publish");

  const [{ repository: repo, config }, all] = await Promise.all([
    facts.inspect({ dir: push.dir, gitDir: push.gitDir }),
    checkedOutSites(facts),
  ]);
  if (repo === undefined) throw new Refusal(`${quoted(push.gitDir, 400)} is not a repository`);
  const sites = all.filter(({ site }) => site.deploysOnPush);
  const match = await siteOf({ repo, config }, [push.remote], sites, facts);
  if (match === undefined) return allow([], "It is not a push of a configured site.");
  const { site } = match;
  const guarded = push.updates.filter((update) => {
    const branch = branchOf(update);
    return branch === undefined || isLiveBranch(site, branch);
  });
  if (guarded.length === 0) return allow([], "It changes no live branch.");

  // No approval covers many refs, and each would cost a run of git.
  const updates = guarded.length > MAX_REFS
    ? guarded
    : await Promise.all(guarded.map((one) => withCommit(one, repo, facts)));
  if (await spendPass(push, updates, repo, mainCheckout(match.repo), facts)) {
    return allow([], "The gate let this push through.");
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
