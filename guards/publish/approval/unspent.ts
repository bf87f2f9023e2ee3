import { parseJsonc } from "../../../core/config/jsonc.ts";
import { ledgerPaths } from "../../../core/config/places.ts";
import { readConfig } from "../../../core/config/read.ts";
import { unlessAbsent } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { fieldsOf, textOf } from "../../../core/lib/json.ts";
import { APPROVAL_MINUTES } from "./rules.ts";

export interface UnspentApproval {
  readonly repo: string;
  /** It is for this commit or for this action. */
  readonly commit?: string;
  readonly action?: string;
  readonly summary: string;
  /** An ISO 8601 time. */
  readonly expires: string;
}

/** The approvals in the ledger that have not run out. Git is not asked whether each still fits its checkout. */
export function unspentApprovals(host: Host, now: number = Date.now()): UnspentApproval[] {
  const { approvals, sharedApproval } = ledgerPaths(host);
  const names = (unlessAbsent(() => [...Deno.readDirSync(approvals)]) ?? []).map(({ name }) => name).sort();
  return [...names.map((name) => `${approvals}/${name}`), sharedApproval].flatMap((path) => {
    const file = readConfig({ standard: path }, host, parseJsonc);
    const stored = file.state === "loaded" ? fieldsOf(file.value) : {};
    const [repo, commit, action, summary] = [stored.repo, stored.head_sha, stored.action, stored.summary].map(
      textOf,
    );
    const expires = new Date(Date.parse(String(stored.created_at)) + APPROVAL_MINUTES * 60_000);
    return repo && (commit ?? action) && summary && expires.getTime() >= now
      ? [{ repo, ...commit ? { commit } : { action }, summary, expires: expires.toISOString() }]
      : [];
  });
}
