/** Holds all that a publish would put live to the date rules. */
import { LimitError } from "../../../core/lib/errors.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { Objection } from "../../../core/verdict.ts";
import { buildFlags } from "../content/builds.ts";
import type { DateReport } from "../content/mod.ts";
import { dateObjection } from "../content/objection.ts";
import type { Facts } from "../lib/facts.ts";
import type { Origin } from "../lib/origin.ts";
import type { RefUpdate } from "../lib/ledger.ts";
import type { Action, Deployment, Plan } from "../lib/publish.ts";
import { isLiveBranch } from "../lib/sites.ts";
import { contentOf } from "./proposal.ts";

interface Checked {
  /** Undefined if there is no content to check. */
  readonly report?: DateReport;
  readonly objection?: Omit<Objection, "what">;
  readonly step: string;
}

/** Each costs a reading of the site's posts. */
const MAX_COMMITS = 20;

/** What else a push would put live. No host builds a stash or a note, and a tag of what is published adds nothing. */
async function otherCommits(
  { updates = [] }: Plan,
  { repo, commit }: NonNullable<Action["content"]>,
  base: string | undefined,
  facts: Pick<Facts, "commitOf" | "ask">,
): Promise<string[]> {
  const others = updates.filter((one) =>
    one.commit && one.commit !== commit && !/^refs\/(stash$|notes\/|remotes\/)/.test(one.ref)
  );
  const isTag = ({ ref }: RefUpdate): boolean => ref.startsWith("refs/tags/");
  const tip = base && others.some(isTag) && await facts.commitOf(repo, `refs/remotes/${base}`);
  const reached = tip ? await facts.ask("tips", { gitDir: repo.gitDir, reachedFrom: [tip] }) : [];
  const published = new Set(reached.map(({ commit }) => commit));
  const commits = new Set(
    others.flatMap((one) => isTag(one) && published.has(one.commit) ? [] : one.commit!),
  );
  if (commits.size <= MAX_COMMITS) return [...commits];
  throw new LimitError(
    `the push sends more branches and new tags than the limit of ${MAX_COMMITS}; name a few at a time`,
  );
}

export async function checkContent(
  deployment: Deployment,
  plan: Plan,
  { runs = [] }: Pick<Origin, "runs">,
  principal: string,
  facts: Pick<Facts, "dates" | "now" | "isGranted" | "commitOf" | "ask">,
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
  const own = await facts.dates({ ...request, trackingRef, workTree, flags: buildFlags(runs, isOnDisk) });
  const reports = [
    own,
    ...await Promise.all([
      ...plan.script?.pushesToo ? [{ ...request, trackingRef }] : [],
      ...(await otherCommits(plan, content, own.base, facts)).map((commit) => ({ ...request, commit })),
    ].map(facts.dates)),
  ];
  const objection = reports.map((report) => dateObjection(report, dir, remote, principal)).find(Boolean);
  const place = branch ? `on ${quoted(branch)} as last fetched` : isOnDisk ? "on disk" : "at HEAD";
  const fetchFirst = branch ? ` The dates are those ${place}, so push or fetch first.` : "";
  const doubtful = new Map(reports.flatMap(({ doubtful }) => doubtful).map((one) => [one.path, one]));
  return {
    report: { ...own, doubtful: [...doubtful.values()] },
    objection: objection && { ...objection, next: objection.next + fetchFirst },
    step: `No post ${place} is sure to go live before its date, and no published date changes.`,
  };
}
