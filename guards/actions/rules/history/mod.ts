/** Forcing or deleting what others rely on. One's own topic branch is one's own business. */
import { type Act, type ActOf, ofKind, type Pushed } from "../../../../core/acts/lib/act.ts";
import type { Repository } from "../../../../core/git/reader/protocol.ts";
import { branchName, lossKey } from "../../../../core/git/refspecs.ts";
import { pushUrls, shownAddress } from "../../../../core/git/remotes.ts";
import type { Facts, Finding, Rule } from "../../lib/finding.ts";
import { isAt, remotesAround } from "../../lib/remotes.ts";
import { asStated } from "../../lib/stated.ts";
import { harmOf } from "./loss.ts";
import { pastFindings } from "./past.ts";
import { UNKNOWN, type Update, updatesOf } from "./updates.ts";

type Rewrite = ActOf<"rewrite">;

/** The steps with which jj lets a bookmark lose commits. */
const JJ_REWINDS = /^(--allow-backwards|-B|--ignore-immutable|delete)$/;

async function findingsFor(
  act: Rewrite,
  update: Update,
  { repo, address }: { repo: Repository; address: string },
  facts: Facts,
  all: readonly Act[],
): Promise<Finding[]> {
  const dropsLocal = ofKind(all, "discard").some(({ loss }) => loss.of === "commits");
  const harm = await harmOf(update, repo, facts.git(), dropsLocal);
  if (!harm) return [];
  const { ref, deletes } = update;
  const name = ref === UNKNOWN || ref.includes("*") ? "" : `${ref.replace(/^refs\/tags\//, "")} at `;
  return [{
    act,
    does: `${deletes ? "delete" : "overwrite"} ${harm.what} on a remote`,
    lines: [`Changes: ${name}${address}`, ...harm.lines],
    covers: [harm.tip, update.source && await facts.git().commitOf(repo, update.source)],
    about: lossKey(repo, ref),
    safer: deletes ? undefined : "push to a new branch, or add a commit that makes the change",
  }];
}

/** jj forces every push, so only one that moves a bookmark back or aside counts. */
async function rewinds(
  { remote, ref }: Update,
  repo: Repository,
  facts: Facts,
  all: readonly Act[],
): Promise<boolean> {
  const runs = ofKind(all, "run").filter(({ tool }) => tool === "jj");
  if (runs.some(({ command }) => command.words.some(({ text }) => JJ_REWINDS.test(text)))) return true;
  const commit = await facts.git().commitOf(repo, `refs/heads/${ref}`);
  const question = { gitDir: repo.gitDir, ref: `refs/remotes/${remote}/${ref}`, commit };
  return !!commit && !!(await facts.git().ask("loss", question))?.commits;
}

async function ofPush(act: Rewrite, push: Pushed, facts: Facts, all: readonly Act[]): Promise<Finding[]> {
  const git = facts.git();
  const here = !push.doubt && !act.command?.host && push.git.location
    ? await git.inspect(push.git.location)
    : undefined;
  const repo = here?.repository;
  if (!repo) {
    const doubt = `What would be lost cannot be told, since ${push.doubt ?? "its repository is not here"}.`;
    return push.isJj ? [] : asStated([act]).map((one) => ({ ...one, lines: [...one.lines, doubt] }));
  }
  const config = [...here.config, ...push.git.overrides];
  let updates = await updatesOf(push, { repo, config }, git);
  if (push.isJj) {
    const { remote } = updates[0];
    const fetched = (await git.ask("remoteBranches", { gitDir: repo.gitDir })).map(([name]) => name)
      .filter((name) => name.startsWith(`${remote}/`)).map((name) => name.slice(remote.length + 1));
    const local = async (ref: string): Promise<Update[]> =>
      await git.commitOf(repo, `refs/heads/${ref}`) ? [{ remote, ref, source: ref, isLeased: true }] : [];
    const pushed = push.hidesBranches ? (await Promise.all(fetched.map(local))).flat() : updates;
    const isRewound = await Promise.all(pushed.map((one) => rewinds(one, repo, facts, all)));
    updates = pushed.filter((_, at) => isRewound[at]);
  }
  const each = updates.map((update) => {
    const address = pushUrls(update.remote, config).map((url) =>
      shownAddress(url, repo.root ?? "/", facts.host.home)
    );
    return findingsFor(act, update, { repo, address: address.join(", ") }, facts, all);
  });
  return (await Promise.all(each)).flat();
}

/** A forge's ref can be judged if the checkout has that repository as a remote. */
async function ofForge(act: Rewrite, facts: Facts, all: readonly Act[]): Promise<Finding[]> {
  const { repository, refspec } = act;
  if (!refspec || /[$`{]/.test(refspec)) return asStated([act]);
  const remote = (await remotesAround(act, facts))
    .find(({ name, address }) => repository ? isAt(repository, address) : name === "origin");
  const repo = remote && (await facts.git().inspect({ dir: remote.dir })).repository;
  if (!repo) return asStated([act]);
  const update = { remote: remote.name, ref: branchName(refspec.slice(1)), deletes: refspec[0] === ":" };
  return await findingsFor(act, update, { repo, address: repository ?? remote.name }, facts, all);
}

export const history: Rule = async (acts, facts, all) =>
  facts.past ? pastFindings(ofKind(acts, "rewrite"), facts.past) : (await Promise.all(
    ofKind(acts, "rewrite").map((act) =>
      act.push ? ofPush(act, act.push, facts, all) : ofForge(act, facts, all)
    ),
  )).flat();
