/** When a site was last published. */
import { LimitError, Refusal } from "../../../core/lib/errors.ts";
import type { LogEntry } from "../../../core/log/record.ts";
import type { Facts } from "../lib/facts.ts";
import type { Ledger, PublishRecord, Push, Question } from "../lib/ledger.ts";

export const RAPID_MINUTES = 45;

/**
 * Only the checkout that pushed has a tracking ref that the push would have moved. Undefined if that is gone or
 * damaged, which must not stop a publish from another.
 */
export async function hasLanded(push: Push, facts: Facts): Promise<boolean | undefined> {
  try {
    const { repository } = await facts.inspect({ dir: push.checkout });
    return repository && await facts.contains(repository, push.tracking_ref, push.commit);
  } catch (error) {
    if (error instanceof Refusal && !(error instanceof LimitError)) return undefined;
    throw error;
  }
}

export function recordOfYes({ site, head_sha, summary, push }: Question, at: number): PublishRecord {
  return { version: 1, repo: site, head_sha, consumed_at: new Date(at).toISOString(), summary, push };
}

/**
 * The site's last publish, with the ledger locked. A yes that no event reported shows in git if its push landed,
 * and is recorded now.
 */
export async function lastPublish(
  site: string,
  ledger: Ledger,
  facts: Facts,
): Promise<{ last?: PublishRecord; found: LogEntry[] }> {
  let last = ledger.lastPublish(site);
  // A clock that was wrong dated it, and waiting for that date could take years.
  if (last && Date.parse(last.consumed_at) - facts.now() > RAPID_MINUTES * 60_000) last = undefined;
  const found: LogEntry[] = [];
  for (const question of ledger.questions()) {
    const { push, head_sha: commit, subject } = question;
    if (question.site !== site || !push || !await hasLanded(push, facts)) continue;
    const asked = Date.parse(question.asked_at);
    const at = Math.max(asked, await facts.movedAt(push) ?? asked);
    const known = last ? Date.parse(last.consumed_at) : -Infinity;
    const isRecorded = known >= at || (known >= asked && last?.head_sha === commit);
    if (!isRecorded) {
      ledger.record(last = recordOfYes(question, at));
      found.push({ event: "publish", cause: "seen_in_git", subject, commit });
    }
    ledger.forget(question);
  }
  return { last, found };
}

/** How many minutes ago that was, if it is within the rapid-redeploy window. A retry of a failed push is not. */
export async function minutesSinceRecent(
  record: PublishRecord | undefined,
  commit: string | undefined,
  facts: Facts,
): Promise<number | undefined> {
  if (record === undefined) return undefined;
  const minutes = (facts.now() - Date.parse(record.consumed_at)) / 60_000;
  if (minutes >= RAPID_MINUTES) return undefined;
  if (record.push && record.push.commit === commit && await hasLanded(record.push, facts) === false) {
    return undefined;
  }
  return Math.max(0, Math.floor(minutes));
}
