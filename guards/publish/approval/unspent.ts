import { endOfYes, hasYes, YES_MINUTES } from "../../../core/consent/request.ts";
import { readRequests } from "../../../core/consent/store.ts";
import type { Host } from "../../../core/lib/host.ts";
import { fieldsOf, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { readRecord, recordFiles } from "../../../core/lib/records.ts";
import { ledgerPaths } from "../config/places.ts";
import { attemptsIn } from "./attempt.ts";
import { approvalIn } from "./granted.ts";

export interface UnspentApproval {
  readonly repo: string;
  /** The commit or the action that is approved. */
  readonly commit?: string;
  readonly action?: string;
  readonly summary: string;
  /** An ISO 8601 time. */
  readonly expires: string;
}

/** The approvals and granted requests that have not run out. Git is not asked whether each still fits its checkout. */
export function unspentApprovals(host: Host, now: number = Date.now()): UnspentApproval[] {
  const { approvals, sharedApproval } = ledgerPaths(host);
  const granted = readRequests(host).filter(hasYes).flatMap<JsonObject>((request) =>
    approvalIn(request) ?? attemptsIn(request).map(({ repo, commit, summary }): JsonObject => (
      { repo, head_sha: commit, action: summary, summary, expires: endOfYes(request) }
    ))
  );
  const recorded = [...recordFiles(approvals), sharedApproval].map((path) => fieldsOf(readRecord(path)));
  return [...recorded, ...granted].flatMap((stored) => {
    const [repo, commit, action, summary] = [stored.repo, stored.head_sha, stored.action, stored.summary].map(
      textOf,
    );
    const expires = new Date(
      textOf(stored.expires) ?? Date.parse(String(stored.created_at)) + YES_MINUTES * 60_000,
    );
    return repo && (commit ?? action) && summary && expires.getTime() >= now
      ? [{ repo, ...commit ? { commit } : { action }, summary, expires: expires.toISOString() }]
      : [];
  });
}
