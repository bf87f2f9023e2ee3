/** When an approval is good for a publish. */
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { isObject, textOf } from "../../../core/lib/json.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { Live, Plan } from "../deployers/lib/deployer.ts";
import type { Facts } from "../lib/facts.ts";
import type { Approval, PublishRecord } from "../lib/ledger.ts";

const MINUTE = 60_000;
export const APPROVAL_MINUTES = 15;
export const RAPID_MINUTES = 45;
/** Stands in a printed command where the principal's words must go. */
export const QUOTE_PLACEHOLDER = "THEIR EXACT WORDS";
const CLOCK_SLACK = 90_000;
const ISO_WITH_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)$/;

/** What is wrong with a stored approval, as a sentence's end, if anything. */
function approvalFault(stored: unknown, repo: Repository, now: number): string | undefined {
  if (!isObject(stored)) return "its approval is damaged";
  const age = typeof stored.created_at === "string" && ISO_WITH_ZONE.test(stored.created_at)
    ? now - Date.parse(stored.created_at)
    : NaN;
  if (stored.repo !== repo.root || (stored.git_common_dir ?? repo.commonDir) !== repo.commonDir) {
    return "its approval is for another checkout";
  }
  if (Number.isNaN(age)) return "its approval has no time with a zone";
  if (age > APPROVAL_MINUTES * MINUTE) return `its approval is more than ${APPROVAL_MINUTES} minutes old`;
  if (age < -CLOCK_SLACK) return "its approval is dated in the future";
  if (stored.head_sha !== repo.head) return "its approval is for another commit than the one now at HEAD";
  if (!textOf(stored.summary) || stored.approved_via !== "in-chat") {
    return "its approval has no summary, or was not given in chat";
  }
}

/** `uploads` is the folder that a deploy names, if it names one. */
async function artifactFault(
  { artifact }: Approval,
  uploads: string | undefined,
  facts: Facts,
): Promise<string | undefined> {
  if (artifact === undefined) return undefined;
  const name = quoted(String(artifact?.path));
  if (uploads !== undefined && uploads !== artifact?.path) {
    return `its approval is for the files in ${name}`;
  }
  const hash = await facts.hashFolder(artifact.path).catch(() => undefined);
  return hash !== undefined && hash === artifact.sha256
    ? undefined
    : `the files in ${name} have changed since they were approved`;
}

function isQuoted({ rapid_redeploy, rapid_redeploy_quote }: Approval): boolean {
  return rapid_redeploy === true && textOf(rapid_redeploy_quote) !== undefined;
}

/** How many minutes ago the site was last published, if that is within the rapid-redeploy window. */
async function minutesSinceRecent(
  record: PublishRecord | undefined,
  commit: string,
  facts: Facts,
): Promise<number | undefined> {
  if (record === undefined) return undefined;
  const age = facts.now() - Date.parse(record.consumed_at);
  if (age >= RAPID_MINUTES * MINUTE) return undefined;
  const { push } = record;
  if (push?.commit === commit) {
    // Only the checkout that pushed has a tracking ref that the push would have moved.
    const { repository } = await facts.inspect({ dir: push.checkout });
    if (repository && !await facts.contains(repository, push.tracking_ref, commit)) return undefined;
  }
  return Math.max(0, Math.floor(age / MINUTE));
}

/** Spends the approval if all is well. Otherwise says what is not, with `minutes` for a rapid redeploy. */
export async function spendApproval(
  { repo, recordKey }: Live,
  { uploads, trackingRef }: Plan,
  facts: Facts,
): Promise<{ fault: string; minutes?: number } | undefined> {
  const [root, commit, ledger] = [repo.root!, repo.head!, await facts.ledger()];
  return await ledger.exclusively(async () => {
    const minutes = await minutesSinceRecent(ledger.lastPublish(recordKey), commit, facts);
    let firstFault: string | undefined;
    for (const approval of ledger.approvalsFor(root) as Approval[]) {
      const fault = approvalFault(approval, repo, facts.now()) ??
        (minutes !== undefined && !isQuoted(approval)
          ? "its approval has no such quote"
          : await artifactFault(approval, uploads, facts));
      firstFault ??= fault;
      if (fault) continue;
      const push = trackingRef ? { checkout: root, commit, tracking_ref: trackingRef } : undefined;
      const consumed_at = new Date(facts.now()).toISOString();
      ledger.spend(root, { version: 1, repo: recordKey, consumed_at, summary: approval.summary, push });
      return undefined;
    }
    return { minutes, fault: firstFault ?? "it has no approval that is unspent" };
  });
}
