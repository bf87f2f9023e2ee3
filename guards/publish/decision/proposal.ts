import { isInside } from "../../../core/lib/paths.ts";
import type { Proposal } from "../approval/question_text.ts";
import type { DateReport } from "../content/mod.ts";
import type { Live, Plan } from "../deployers/lib/deployer.ts";
import type { Facts } from "../lib/facts.ts";
import type { PublishRecord } from "../lib/ledger.ts";

/** A publish that may be put to the owner, with what the gate has found out about it. */
export interface Candidate {
  readonly live: Live;
  readonly plan: Pick<Plan, "destination" | "datesFrom" | "trackingRef">;
  readonly dates: DateReport;
  readonly last?: PublishRecord;
  readonly minutes?: number;
}

/** What the owner is shown of it. */
export async function proposalOf(
  { live, plan, dates, last, minutes }: Candidate,
  facts: Facts,
): Promise<Proposal> {
  const { repo, site } = live;
  const { home } = facts.host;
  const short = (path: string): string => isInside(path, home) ? `~${path.slice(home.length)}` : path;
  const includesDisk = plan.datesFrom === "disk";
  // An upload leaves no mark in git, so what it replaces is the last one that the ledger knows of.
  const uploaded = includesDisk && !last?.push ? last?.head_sha : undefined;
  const bases = [plan.trackingRef, uploaded, dates.base && `refs/remotes/${dates.base}`];
  return {
    site: site?.label ?? short(site?.path ?? repo.root!),
    commit: repo.head!,
    subject: repo.subject ?? "",
    destination: plan.destination.map(({ noun, name }) => ({
      noun,
      name: name?.startsWith("/") ? short(name) : name,
    })),
    minutes,
    changes: await facts.changes({
      repo,
      commit: repo.head!,
      rules: site?.rules ?? {},
      bases: bases.filter((base) => base !== undefined),
      includesDisk,
    }),
  };
}
