/** When an approval is good for a publish. */
import { YES_MINUTES } from "../../../core/consent/request.ts";
import { heardAgain, heardBy, type Session } from "../../../core/consent/session.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { isObject, textOf } from "../../../core/lib/json.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import type { LogEntry } from "../../../core/log/record.ts";
import type { Deployment, Plan } from "../lib/publish.ts";
import type { Facts, HistoryFacts } from "../lib/facts.ts";
import { type Approval, onlyDeletes, type PublishRecord, type Push } from "../lib/ledger.ts";
import type { Attempt } from "./attempt.ts";
import { lastPublish, minutesSinceRecent } from "./last_publish.ts";
import { passTerms } from "./pass.ts";
import { idOf, type Terms } from "./terms.ts";

const MINUTE = 60_000;
/** Stands in a printed command where the principal's words must go. */
export const QUOTE_PLACEHOLDER = "THEIR EXACT WORDS";
const CLOCK_SLACK = 90_000;
const ISO_WITH_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/;

/** What an approval names, in a sentence. */
export const shownScope = ({ head_sha, action }: Pick<Approval, "head_sha" | "action">): string =>
  action === undefined ? `commit ${head_sha!.slice(0, 7)}` : quoted(String(action));

/** What is wrong with a stored approval, as a sentence's end, if anything. */
function approvalFault(
  stored: unknown,
  { repo, action }: Deployment,
  terms: Terms,
  now: number,
): string | undefined {
  if (!isObject(stored)) return "its approval is damaged";
  const age = typeof stored.created_at === "string" && ISO_WITH_ZONE.test(stored.created_at)
    ? now - Date.parse(stored.created_at)
    : NaN;
  if (stored.repo !== repo.root || (stored.git_common_dir ?? repo.commonDir) !== repo.commonDir) {
    return "its approval is for another checkout";
  }
  if (Number.isNaN(age)) return "its approval has no time with a zone";
  if (age > YES_MINUTES * MINUTE) return `its approval is more than ${YES_MINUTES} minutes old`;
  if (age < -CLOCK_SLACK) return "its approval is dated in the future";
  if (stored.action !== action?.name) {
    return `its approval is for ${
      stored.action === undefined ? "a commit, and not for this action" : shownScope(stored)
    }`;
  }
  if (!action && stored.head_sha !== repo.head && stored.covers !== idOf(terms)) {
    return "its approval is for another commit";
  }
  if (!textOf(stored.summary) || stored.approved_via !== "in-chat") {
    return "its approval has no summary, or was not given in chat";
  }
}

async function artifactFault(
  { artifact }: Approval,
  { uploads, script }: Plan,
  facts: Pick<Facts, "hashFolder">,
): Promise<string | undefined> {
  if (artifact === undefined) return undefined;
  const name = quoted(String(artifact?.path));
  if (script) return `its approval is for the files in ${name}, which a script may change`;
  if (uploads !== undefined && uploads !== artifact?.path) {
    return `its approval is for the files in ${name}`;
  }
  const hash = await facts.hashFolder(artifact.path).catch(() => undefined);
  return hash !== undefined && hash === artifact.sha256
    ? undefined
    : `the files in ${name} have changed since they were approved`;
}

/** A yes covers what was shown. One that showed nothing covers a plain publish of the files as they were. */
function termsFault(approval: Approval, terms: Terms, session?: Session): string | undefined {
  const { covers, files, only_deploy, only_for, artifact } = approval;
  if (covers !== undefined) {
    return covers === idOf(terms) ? undefined : "its approval is for another destination, or other files";
  }
  if (terms.updates) return "its approval is only for a plain push of HEAD";
  if (only_deploy && !terms.files) return "its approval is for a deploy";
  // An artifact says which files matter.
  const isArtifact = artifact !== undefined && artifact?.path === terms.files?.upload?.path;
  if (files !== undefined && terms.files && !isArtifact && files !== terms.files.checkout) {
    return "the uncommitted or built files have changed since they were approved";
  }
  if (only_for === undefined) return undefined;
  if (only_for?.session !== session?.id) return "its approval was given in another session";
  if (only_for?.destination !== terms.destination) return "its approval is for another destination";
}

function allowsRapid({ rapid_redeploy, rapid_redeploy_quote, confirmed_by }: Approval): boolean {
  return rapid_redeploy === true && textOf(rapid_redeploy_quote ?? confirmed_by) !== undefined;
}

export const summaryOf = ({ head, subject }: Pick<Repository, "head" | "subject">, action?: string): string =>
  action ?? `Publish ${head!.slice(0, 7)}${subject ? `: ${printable(subject, 80)}` : ""}`;

function pushOf({ root, head }: Repository, { trackingRef }: Plan): Push | undefined {
  return trackingRef ? { checkout: root!, commit: head!, tracking_ref: trackingRef } : undefined;
}

/** The revisions that must still name the same commits after a yes. */
function revisionsOf({ commit, updates }: Terms, { source = "HEAD", refs }: Plan): Attempt["revisions"] {
  // The hash of the refs stands for all the rest.
  if (refs) return [[source, commit!]];
  const sent = updates?.flatMap(({ source, commit }) => source ? [[source, commit!] as const] : []);
  const replaced = updates?.flatMap(({ replaces }) =>
    replaces ? [[replaces.ref, replaces.commit] as const] : []
  );
  return sent ? [...sent, ...replaced!] : commit ? [[source, commit]] : [];
}

/** Where a publish stands in the ledger. */
export interface Standing {
  readonly attempt: Attempt;
  /** Why it has no approval that it may spend, unless it has one. */
  readonly fault?: string;
  readonly last?: PublishRecord;
  /** Since then, if this is a rapid redeploy. */
  readonly minutes?: number;
  /** Earlier publishes that have only now come to light. */
  readonly found: readonly LogEntry[];
}

/** Looks for an approval that is good for a publish. Nothing is spent yet, since another guard may block the call. */
export function standingOf(
  deployment: Deployment,
  plan: Plan,
  terms: Terms,
  session: Session | undefined,
  facts: HistoryFacts & Pick<Facts, "hashFolder">,
): Promise<Standing> {
  const [{ repo, recordKey, site, action }, { ledger }] = [deployment, facts];
  return ledger.exclusively(async () => {
    const { last, found } = await lastPublish(recordKey, facts);
    const attempt: Attempt = {
      site: recordKey,
      subject: site?.path ?? repo.root!,
      repo: repo.root!,
      commit: terms.commit,
      action: terms.action,
      id: idOf(terms),
      revisions: revisionsOf(
        { ...terms, commit: terms.commit ?? (terms.files && action?.content?.commit) },
        plan,
      ),
      refs: plan.refs,
      files: terms.files,
      filesIn: action?.content?.repo.root,
      builds: plan.script !== undefined || plan.mayPush,
      summary: !plan.script && onlyDeletes(plan.updates)
        ? `Delete ${plan.updates!.map(({ ref }) => ref).join(", ")}`
        : summaryOf(repo, action?.name),
      push: pushOf(repo, plan),
      pass: passTerms(deployment, plan),
      after: last?.consumed_at,
      heard: session && heardBy(session, session.callId),
    };
    // Another entry has just spent a yes on this very call.
    if (heardAgain(last?.spent_by, attempt.heard) && last!.head_sha === attempt.commit) {
      return { attempt: { ...attempt, isShared: true }, found };
    }
    const minutes = await minutesSinceRecent(last, attempt.commit, facts);
    let firstFault: string | undefined;
    for (const approval of ledger.approvalsFor(repo.root!) as Approval[]) {
      const fault = approvalFault(approval, deployment, terms, facts.now()) ??
        (minutes !== undefined && !allowsRapid(approval)
          ? `its approval ${approval.confirmed_by ? "was given before then" : "has no such quote"}`
          : await artifactFault(approval, plan, facts) ?? termsFault(approval, terms, session));
      firstFault ??= fault;
      if (fault) continue;
      return { attempt: { ...attempt, summary: approval.summary, approval: approval.created_at }, found };
    }
    return { attempt, last, minutes, found, fault: firstFault ?? "it has no approval yet" };
  });
}
