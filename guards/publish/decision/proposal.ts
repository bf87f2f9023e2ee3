import { isInside } from "../../../core/lib/paths.ts";
import type { Proposal } from "../approval/question_text.ts";
import type { DateReport } from "../content/mod.ts";
import type { Action, Deployment, Plan } from "../lib/publish.ts";
import type { Facts } from "../lib/facts.ts";
import type { PublishRecord } from "../lib/ledger.ts";

/** A publish that may be put to the owner, with what the gate has found out about it. */
export interface Candidate {
  readonly deployment: Deployment;
  readonly plan: Pick<Plan, "destination" | "datesFrom" | "trackingRef" | "script">;
  /** Undefined if they could not be checked. */
  readonly dates?: DateReport;
  readonly last?: PublishRecord;
  readonly minutes?: number;
}

/** The commit that would go live, unless it is only on the forge. */
export const contentOf = ({ repo, action }: Deployment): Action["content"] =>
  action ? action.content : { repo, commit: repo.head! };

/** What the owner is shown of it. */
export async function proposalOf(
  { deployment, plan, dates, last, minutes }: Candidate,
  facts: Pick<Facts, "host" | "changes">,
): Promise<Proposal> {
  const { repo, site, action } = deployment;
  const content = contentOf(deployment);
  const { home } = facts.host;
  const short = (path: string): string => isInside(path, home) ? `~${path.slice(home.length)}` : path;
  const includesDisk = plan.datesFrom === "disk";
  // An upload leaves no mark in git, so what it replaces is the last one that the ledger knows of.
  const uploaded = includesDisk && !last?.push ? last?.head_sha : undefined;
  const bases = [plan.trackingRef, uploaded, dates?.base && `refs/remotes/${dates.base}`];
  return {
    site: site?.label ?? short(site?.path ?? repo.root!),
    action: action && { name: action.name, fetched: action.content?.branch },
    commit: content?.commit,
    subject: content?.commit === content?.repo.head ? content?.repo.subject : undefined,
    destination: plan.destination.map(({ noun, name }) => ({
      noun,
      name: name?.startsWith("/") ? short(name) : name,
    })),
    minutes,
    isByScript: plan.script !== undefined,
    changes: content && await facts.changes({
      repo: content.repo,
      commit: content.commit,
      rules: site?.rules ?? {},
      bases: bases.filter((base) => base !== undefined),
      includesDisk,
    }),
  };
}
