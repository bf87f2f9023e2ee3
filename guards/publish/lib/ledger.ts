/** An approval as it is stored. The Python guard wrote the same keys, less `version` and `artifact`. */
export interface Approval {
  readonly version?: 1;
  /** The root of the very worktree that may publish. */
  readonly repo: string;
  readonly head_sha: string;
  readonly git_common_dir?: string;
  readonly created_at: string;
  readonly summary: string;
  readonly approved_via: "in-chat";
  readonly rapid_redeploy?: boolean;
  readonly rapid_redeploy_quote?: string;
  readonly artifact?: { readonly path: string; readonly sha256: string };
}

/** The last publish of a site. */
export interface PublishRecord {
  readonly version?: 1;
  readonly repo: string;
  readonly consumed_at: string;
  readonly summary?: string;
  /** For a push: what shows whether it landed. */
  readonly push?: { readonly checkout: string; readonly commit: string; readonly tracking_ref: string };
}

export interface Ledger {
  /** What is stored for a worktree, unchecked; `null` for a file that is not JSON. */
  approvalsFor(root: string): unknown[];
  lastPublish(site: string): PublishRecord | undefined;
  grant(approval: Approval): void;
  /** Removes the worktree's approvals, and only then writes the record. */
  spend(root: string, record: PublishRecord): void;
  /** Runs `work` while no other guard can. */
  exclusively<T>(work: () => T | Promise<T>): Promise<T>;
}

/** The same ledger, for a decision that must leave no trace. */
export function readOnly(ledger: Ledger): Ledger {
  return {
    approvalsFor: (root) => ledger.approvalsFor(root),
    lastPublish: (site) => ledger.lastPublish(site),
    grant() {},
    spend() {},
    exclusively: async (work) => await work(),
  };
}
