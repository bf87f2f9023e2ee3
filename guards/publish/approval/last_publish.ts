/** When a site was last published. */
import { LimitError, Refusal } from "../../../core/lib/errors.ts";
import { counted } from "../../../core/lib/text.ts";
import type { LogEntry } from "../../../core/log/record.ts";
import type { Facts, HistoryFacts } from "../lib/facts.ts";
import type { Ledger, PublishRecord, Push } from "../lib/ledger.ts";
import { type Attempt, attemptsIn } from "./attempt.ts";

export const RAPID_MINUTES = 45;

export const timeAgo = (minutes: number): string =>
  `${minutes === 0 ? "less than a minute" : counted(minutes, "minute")} ago`;

/**
 * Only the checkout that pushed has a tracking ref that the push would have moved. Undefined if that is gone or
 * damaged, which must not stop a publish from another.
 */
export async function hasLanded(
  push: Push,
  facts: Pick<Facts, "inspect" | "contains">,
): Promise<boolean | undefined> {
  try {
    const { repository } = await facts.inspect({ dir: push.checkout });
    return repository && await facts.contains(repository, push.tracking_ref, push.commit);
  } catch (error) {
    if (error instanceof Refusal && !(error instanceof LimitError)) return undefined;
    throw error;
  }
}

export function recordOf({ site, commit, summary, push }: Attempt, at: number): PublishRecord {
  return { version: 1, repo: site, head_sha: commit, consumed_at: new Date(at).toISOString(), summary, push };
}

export function lastRecorded(site: string, ledger: Ledger, now: number): PublishRecord | undefined {
  const last = ledger.lastPublish(site);
  // A clock that was wrong dated it, and waiting for that date could take years.
  return last && Date.parse(last.consumed_at) - now > RAPID_MINUTES * 60_000 ? undefined : last;
}

/**
 * The site's last publish, with the ledger locked. A yes that no event reported shows in git if its push landed,
 * and is recorded now.
 */
export async function lastPublish(
  site: string,
  facts: HistoryFacts,
): Promise<{ last?: PublishRecord; found: LogEntry[] }> {
  let last = lastRecorded(site, facts.ledger, facts.now());
  const found: LogEntry[] = [];
  for (const request of facts.requests().filter(({ channel }) => channel !== "terminal")) {
    const attempt = attemptsIn(request).find((one) => one.site === site && one.showsYes && one.push);
    if (!attempt || !await hasLanded(attempt.push!, facts)) continue;
    const { push, commit, subject } = attempt;
    const asked = Date.parse(request.asked_at);
    const at = Math.max(asked, await facts.movedAt(push!) ?? asked);
    const known = last ? Date.parse(last.consumed_at) : -Infinity;
    if (known >= at || (known >= asked && last?.head_sha === commit)) continue;
    facts.ledger.record(last = recordOf(attempt, at));
    found.push({ event: "publish", cause: "seen_in_git", subject, commit });
  }
  return { last, found };
}

/** How many minutes ago that was, if it is within the rapid-redeploy window. A retry of a failed push is not. */
export async function minutesSinceRecent(
  record: PublishRecord | undefined,
  commit: string | undefined,
  facts: Pick<Facts, "now" | "inspect" | "contains">,
): Promise<number | undefined> {
  if (record === undefined) return undefined;
  const minutes = (facts.now() - Date.parse(record.consumed_at)) / 60_000;
  if (minutes >= RAPID_MINUTES) return undefined;
  if (record.push && record.push.commit === commit && await hasLanded(record.push, facts) === false) {
    return undefined;
  }
  return Math.max(0, Math.floor(minutes));
}
