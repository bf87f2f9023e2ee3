import type { Heard } from "../../../core/consent/session.ts";
import type { Tip } from "../../../core/git/reader/protocol.ts";
import { sha256 } from "../../../core/lib/digest.ts";
import { isObject } from "../../../core/lib/json.ts";

/** A yes that `--approve` recorded. A granted request holds it, where earlier releases gave it a file of its own. */
export interface Approval {
  readonly version?: 1;
  /** The root of the very worktree that may publish. */
  readonly repo: string;
  /** An approval is for this commit or for this action, never both. */
  readonly head_sha?: string;
  readonly action?: string;
  readonly git_common_dir?: string;
  readonly created_at: string;
  readonly summary: string;
  readonly approved_via: "in-chat";
  readonly rapid_redeploy?: boolean;
  readonly rapid_redeploy_quote?: string;
  readonly artifact?: { readonly path: string; readonly sha256: string };
  /** How the owner gave it in person. They then need not be quoted. */
  readonly confirmed_by?: "terminal" | "code";
  /** The id of the terms that were shown. Without it, any plain publish of the commit is covered. */
  readonly covers?: string;
  /** Without that id: a hash of the uncommitted and built files, which a deploy must find unchanged. */
  readonly files?: string;
  readonly only_deploy?: boolean;
  /** An earlier release wrote this for a typed code. */
  readonly only_for?: { readonly session: string; readonly destination: string };
}

/** What a push does to one of the remote's refs. */
export interface RefUpdate {
  /** As the command names it, less `refs/heads/`. */
  readonly ref: string;
  /** The revision that it sends, and its commit. A deletion has neither. */
  readonly source?: string;
  readonly commit?: string;
  /** Whether commits may be lost, by force or by deletion. */
  readonly overwrites?: boolean;
  /** For that: the remote-tracking ref and its commit, if the ref has been fetched. */
  readonly replaces?: { readonly ref: string; readonly commit: string };
}

export const onlyDeletes = (updates: readonly RefUpdate[] | undefined): boolean =>
  !!updates?.every(({ commit }) => commit === undefined);

/** Changes if any ref is made, moved or deleted. */
export const hashOfRefs = (tips: readonly Tip[]): string => sha256(JSON.stringify(tips));

/** What shows whether a push landed. */
export interface Push {
  readonly checkout: string;
  readonly commit: string;
  readonly tracking_ref: string;
}

/** Whether a stored value is a whole push, or none. */
export const isWholePush = (push: unknown): boolean =>
  push === undefined ||
  (isObject(push) && ["checkout", "commit", "tracking_ref"].every((key) => typeof push[key] === "string"));

/** The last publish of a site. */
export interface PublishRecord {
  readonly version?: 1;
  readonly repo: string;
  readonly head_sha?: string;
  readonly consumed_at: string;
  readonly summary?: string;
  readonly push?: Push;
  /** The call that spent the approval. */
  readonly spent_by?: Heard;
}

/** A publish that the guard let through, for the backstop in git. */
export interface Pass {
  readonly version: 1;
  /** The path that the site's publishes are recorded under. */
  readonly site: string;
  readonly repo: string;
  readonly head_sha: string;
  readonly expires_at: string;
  /** Where it may go, unless a program that cannot be read chooses that. */
  readonly addresses?: readonly string[];
  /** The one branch or tag that it may go to, if that is known. */
  readonly branch?: string;
  /** Set for a push that does more than add HEAD's commit to one ref. */
  readonly updates?: readonly RefUpdate[];
  /** Whether it is for a tool or a script, which may push what it builds from that commit. */
  readonly builds: boolean;
  /** Whether it is for a listed command, which may commit the files that the owner was shown and push that. */
  readonly commits?: boolean;
  /** For a question in a dialog: the hash of what the command that a yes runs has in its environment, or the session's id. */
  readonly token?: string;
  /** Set if the token is the session's id, which shows no yes by itself. */
  readonly asked?: { readonly at: string; readonly question: string };
  /** Where it has gone already. Each place is an address and its refs. */
  readonly spent?: { readonly places: readonly string[] };
}

/** What a pass lets through, before it is given to anyone. */
export type PassTerms = Omit<Pass, "expires_at" | "token" | "asked" | "spent">;

export interface Ledger {
  /** What is stored for a worktree, unchecked; `null` for a file that is not JSON. */
  approvalsFor(root: string): unknown[];
  lastPublish(site: string): PublishRecord | undefined;
  /** Replaces the worktree's approval. */
  grant(approval: Approval): Promise<void>;
  /** Uses the worktree's approvals up. */
  spend(root: string): void;
  record(record: PublishRecord): void;
  passes(): Pass[];
  /** Replaces the worktree's pass that has the same token, or like this one none. */
  keepPass(pass: Pass): void;
  /** Runs `work` while no other guard can. */
  exclusively<T>(work: () => T | Promise<T>): Promise<T>;
}

/** The same ledger, for a decision that must leave no trace. */
export function readOnly(ledger: Ledger): Ledger {
  return {
    approvalsFor: (root) => ledger.approvalsFor(root),
    lastPublish: (site) => ledger.lastPublish(site),
    async grant() {},
    spend() {},
    record() {},
    passes: () => ledger.passes(),
    keepPass() {},
    exclusively: async (work) => await work(),
  };
}
