import { basename, dirname, resolve } from "../../../../core/lib/paths.ts";
import { quoted } from "../../../../core/lib/text.ts";
import type { Site } from "../../config/read.ts";
import type { Facts, SiteFacts } from "../../lib/facts.ts";
import { shown } from "../../lib/invocation.ts";
import { isLiveBranch } from "../../lib/sites.ts";
import type { Plan, Publish, Target, Unclear } from "../../lib/publish.ts";
import { defaultRemote, remoteNames, remotesIn } from "../../../../core/git/remotes.ts";
import { checkedOutSites, mainCheckout, siteByAddress, siteOf } from "../../lib/checkouts.ts";
import { readPushArguments } from "../../../../core/acts/git/arguments.ts";
import type { ActOf } from "../../../../core/acts/lib/act.ts";
import { planPush } from "./plan.ts";
import { branchesPushed, withRealBranches } from "./branches.ts";

type Push = ActOf<"push">;

const NAME_THE_PROGRAM: Unclear = {
  unclear: {
    why: "Its program is not known until it runs, and may be git.",
    next: "write the program's name in place of the variable, as in `docker push`.",
  },
};

function unlistedPush({ path }: Site, facts: Pick<Facts, "config">): Unclear {
  const file = quoted(facts.config().path, Infinity);
  return {
    unclear: {
      why: `The live_branches of ${quoted(path, Infinity)} name no branch that it has, so any may go live.`,
      next:
        `ask the owner to correct live_branches in ${file}. If the names are right, fetch or make such a branch.`,
    },
  };
}

async function targetOfPush(push: Push, facts: SiteFacts): Promise<Target | Unclear> {
  const { git, doubt, followsAction } = push;
  const harmless = (why: string): Target => ({ harmless: `${shown(push.command)}: ${why}` });
  const { destination, changesNothing, refspecs } = readPushArguments(git.words);
  if (changesNothing) return harmless("It is a dry run.");
  if (push.isGuess && (doubt || destination?.known === false)) return NAME_THE_PROGRAM;
  if (doubt) return { doubt };
  const [here, all] = await Promise.all([facts.inspect(git.location!), checkedOutSites(facts)]);
  if (!here.exists && followsAction) return { doubt: "its directory does not exist yet" };
  if (!here.repository) return harmless(`${quoted(resolve(git.dir.text))} is not in a repository.`);
  // With `--git-dir` alone, git takes the current folder for the working tree, but the checkout is beside the directory.
  const { gitDir, root } = here.repository;
  const repo = { ...here.repository, root: basename(gitDir) === ".git" ? dirname(gitDir) : root };
  const config = [...here.config, ...git.overrides];
  // An earlier command may switch to a branch that pushes elsewhere.
  const implied = followsAction ? remoteNames(config) : [];
  const remotes = destination ? [destination.text] : [defaultRemote(config, repo.branch), ...implied];
  const sites = all.filter(({ site }) => site.deploysOnPush);
  // `$ADB push a b` names no remote, so only a site's own address would make it a publish.
  const isStranger = push.isGuess && destination?.known && !remoteNames(config).includes(destination.text);
  const match = await (isStranger ? siteByAddress : siteOf)({ repo, config }, remotes, sites, facts);
  if (match === undefined) {
    if (destination && !destination.known) return { doubt: "its remote is not known until it runs" };
    return harmless(`${quoted(repo.root ?? gitDir)} is not a configured site, and does not push to one.`);
  }
  const { site, branches } = match;
  push = { ...push, git: await withRealBranches(git, { repo, config }, remotes[0], facts) };
  if (branches && !push.hidesBranches) {
    if (facts.past && refspecs.every(({ text }) => /^\+?(HEAD|@)$/.test(text))) {
      facts.past.unchecked.set("publish", "a live site");
      return harmless("Which branch was checked out is not known.");
    }
    const each = remotesIn(remotes[0], config).map((remote) =>
      branchesPushed(push, { repo, config }, remote, facts)
    );
    const pushed = [...new Set((await Promise.all(each)).flat())];
    if (
      pushed.every((branch): branch is string =>
        branch !== undefined && !isLiveBranch({ ...site, liveBranches: branches.names }, branch)
      )
    ) {
      if (branches.fitsNone) return unlistedPush(site, facts);
      const names = pushed.map((name) => quoted(name)).join(", ");
      return harmless(`It changes only ${names}, which is not among the site's live_branches.`);
    }
  }
  const plan = (isInScript?: boolean): Promise<Plan> => planPush(push, { repo, config }, facts, isInScript);
  const title = "a push that would publish";
  return { deployment: { repo, site, recordKey: mainCheckout(match.repo), title, plan } };
}

/** A word that may be an alias for a push matters only where a push would. */
async function targetOfAlias(push: Push, facts: SiteFacts): Promise<Target | Unclear> {
  const asPush = push.folder.known &&
    await targetOfPush({ ...push, doubt: undefined, followsAction: true }, facts);
  if (asPush && "harmless" in asPush) return asPush;
  const { config, name } = push.alias!;
  const where = config
    ? `${quoted(config)} gives git config that cannot be read`
    : "Some of jj's config cannot be read";
  const why = `${where}, where ${quoted(name)} may be an alias for a push.`;
  const next = `write out the command that it stands for${config ? ", or run it without that setting" : ""}.`;
  return { unclear: { why, next } };
}

export function pushPublish(push: Push, facts: SiteFacts): Publish {
  return {
    command: push.command,
    moves: push.moves,
    launcher: /^(git|jj)$/,
    example: "git -C /path/to/repo push REMOTE BRANCH",
    target: () => (push.alias ? targetOfAlias : targetOfPush)(push, facts),
  };
}
