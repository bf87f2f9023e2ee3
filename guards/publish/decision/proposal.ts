import { PAGES_BRANCH } from "../../../core/acts/deploy/pages_tools.ts";
import type { Named } from "../../../core/acts/lib/act.ts";
import { isInside } from "../../../core/lib/paths.ts";
import { maskSecrets } from "../../../core/lib/secrets.ts";
import type { Shown } from "../approval/attempt.ts";
import { TERMINAL } from "../approval/layout.ts";
import { type Proposal, questionText } from "../approval/question_text.ts";
import type { DateReport } from "../content/mod.ts";
import type { Action, Deployment, Plan } from "../lib/publish.ts";
import type { Facts } from "../lib/facts.ts";
import { onlyDeletes, type PublishRecord } from "../lib/ledger.ts";

const USUALLY_LIVE = ["main", "master", "trunk", "production", PAGES_BRANCH];

/** A publish that may be put to the owner, with what the guard has found out about it. */
export interface Candidate {
  readonly deployment: Deployment;
  readonly plan: Pick<Plan, "destination" | "datesFrom" | "trackingRef" | "script" | "updates">;
  /** Undefined if they could not be checked. */
  readonly dates?: DateReport;
  readonly last?: PublishRecord;
  readonly minutes?: number;
}

/** A script may also publish what is not among its updates. */
const sendsNothing = ({ updates, script }: Candidate["plan"]): boolean => !script && onlyDeletes(updates);

/** The commit that would go live, unless it is only on the forge, or there is none. */
export const contentOf = ({ repo, action }: Deployment, plan: Candidate["plan"]): Action["content"] =>
  action ? action.content : sendsNothing(plan) ? undefined : { repo, commit: repo.head! };

/** Whether it is a push of side branches alone, which is asked about only because any branch may be live. */
export function mayNotGoLive({ site, action }: Deployment, plan: Candidate["plan"], base?: string): boolean {
  const branches = plan.destination.filter(({ noun }) => noun === "branch" || noun === "deleting");
  const isMain = ({ name }: Named): boolean => USUALLY_LIVE.includes(name!) || !!base?.endsWith(`/${name}`);
  return site !== undefined && !site.liveBranches && !action && plan.datesFrom === "commit" &&
    branches.length > 0 && !branches.some(isMain) &&
    plan.destination.every(({ noun }) => !noun || /^(branch|deleting|by running)$/.test(noun));
}

export const shownOf = (proposal: Proposal): Shown => (
  { text: maskSecrets(questionText(proposal, TERMINAL)), diff: proposal.diff }
);

/** What the owner is shown of it. */
export async function proposalOf(
  { deployment, plan, dates, last, minutes }: Candidate,
  facts: Pick<Facts, "host" | "changes" | "commitOf" | "ask">,
): Promise<Proposal> {
  const { repo, site, action } = deployment;
  const content = contentOf(deployment, plan);
  const { home } = facts.host;
  const short = (path: string): string => isInside(path, home) ? `~${path.slice(home.length)}` : path;
  const includesDisk = plan.datesFrom === "disk";
  // An upload leaves no mark in git, so what it replaces is the last one that the ledger knows of.
  const uploaded = includesDisk && !last?.push ? last?.head_sha : undefined;
  const bases = [plan.trackingRef, uploaded, dates?.base && `refs/remotes/${dates.base}`]
    .filter((base) => base !== undefined);
  const base = (await Promise.all(bases.map((one) => facts.commitOf(content?.repo ?? repo, one)))).find(
    Boolean,
  );
  const overwritten = (plan.updates ?? []).filter(({ overwrites }) => overwrites).map(
    async ({ ref, commit, replaces }) => ({
      ref,
      commit,
      loss: replaces &&
        (await facts.ask("loss", { gitDir: repo.gitDir, ref: replaces.ref, commit }) ?? undefined),
    }),
  );
  return {
    site: site?.label ?? short(site?.path ?? repo.root!),
    action: action && { name: action.name, fetched: action.content?.branch, takesDown: action.takesDown },
    commit: content?.commit,
    subject: content?.commit === content?.repo.head ? content?.repo.subject : undefined,
    destination: plan.destination.map(({ noun, name }) => ({
      noun,
      name: name?.startsWith("/") ? short(name) : name,
    })),
    minutes,
    overwritten: await Promise.all(overwritten),
    onlyDeletes: sendsNothing(plan),
    doubtful: dates?.doubtful,
    mayNotGoLive: mayNotGoLive(deployment, plan, dates?.base),
    diff: content &&
      { dir: content.repo.root ?? repo.root!, base, commit: includesDisk ? undefined : content.commit },
    isByScript: plan.script !== undefined,
    changes: content && await facts.changes({
      repo: content.repo,
      commit: content.commit,
      rules: site?.rules ?? {},
      bases,
      includesDisk,
    }),
  };
}
