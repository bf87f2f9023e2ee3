/** Holds all that a publish would put live to the date rules. */
import { quoted } from "../../../core/lib/text.ts";
import type { Objection } from "../../../core/verdict.ts";
import { buildFlags } from "../content/builds.ts";
import type { DateReport } from "../content/mod.ts";
import { dateObjection } from "../content/objection.ts";
import type { Facts } from "../lib/facts.ts";
import type { Origin } from "../lib/origin.ts";
import type { Deployment, Plan } from "../lib/publish.ts";
import { isLiveBranch } from "../lib/sites.ts";
import { contentOf } from "./proposal.ts";

interface Checked {
  /** Undefined if there is no content to check. */
  readonly report?: DateReport;
  readonly objection?: Omit<Objection, "what">;
  readonly step: string;
}

export async function checkContent(
  deployment: Deployment,
  plan: Plan,
  { runs = [] }: Pick<Origin, "runs">,
  principal: string,
  facts: Pick<Facts, "dates" | "now" | "isGranted">,
): Promise<Checked> {
  const [content, { site }, { remote = "origin", trackingRef }] = [
    contentOf(deployment, plan),
    deployment,
    plan,
  ];
  if (content === undefined) {
    const unknown = "Its dates cannot be checked, since what goes live is not known here.";
    return { step: deployment.action ? unknown : "It sends no commit." };
  }
  const { repo, commit, branch } = content;
  const dir = repo.root ?? deployment.repo.root!;
  const isOnDisk = plan.datesFrom === "disk" && repo.root !== undefined;
  const workTree = isOnDisk ? { dir, isGranted: facts.isGranted(dir) } : undefined;
  const isLive = (name: string): boolean => site?.deploysOnPush === true && isLiveBranch(site, name);
  const request = { repo, commit, remote, isLive, rules: site?.rules ?? {}, now: facts.now() };
  const others = new Set(
    plan.updates?.flatMap((one) => one.commit && one.commit !== commit ? one.commit : []),
  );
  const reports = await Promise.all([
    { ...request, trackingRef, workTree, flags: buildFlags(runs, isOnDisk) },
    ...plan.script?.pushesToo ? [{ ...request, trackingRef }] : [],
    ...[...others].map((commit) => ({ ...request, commit })),
  ].map(facts.dates));
  const objection = reports.map((report) => dateObjection(report, dir, remote, principal)).find(Boolean);
  const place = branch ? `on ${quoted(branch)} as last fetched` : isOnDisk ? "on disk" : "at HEAD";
  const fetchFirst = branch ? ` The dates are those ${place}, so push or fetch first.` : "";
  const doubtful = new Map(reports.flatMap(({ doubtful }) => doubtful).map((one) => [one.path, one]));
  return {
    report: { ...reports[0], doubtful: [...doubtful.values()] },
    objection: objection && { ...objection, next: objection.next + fetchFirst },
    step: `No post ${place} is sure to go live before its date, and no published date changes.`,
  };
}
