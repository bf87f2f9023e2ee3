/** Where the publish guard keeps its config and its ledger. */
import { requestsFolder } from "../../../core/config/places.ts";
import { locate, type Place, type UserEnv } from "../../../core/lib/host.ts";

export const SITES_FILE: Place = {
  standard: "~/.synthesis/publish-guard/config.json",
  variable: "PUBLISH_GUARD_CONFIG",
};

/** The ledger's folder. */
export const STATE_DIR: Place = {
  standard: "~/.synthesis/publish-guard",
  variable: "PUBLISH_GUARD_STATE_DIR",
  holds: "records",
};

export interface LedgerPaths {
  readonly approvals: string;
  /** The one approval that the Python guard kept; it is read and spent, never written. */
  readonly sharedApproval: string;
  readonly records: string;
  /** Where earlier releases kept questions, which are moved from there. */
  readonly questions: string;
  readonly passes: string;
  readonly lock: string;
  /** Shared with the other guards, and never moved. */
  readonly requests: string;
}

/** Named one by one, because the config may sit in the same folder and must not be writable. */
export function ledgerPaths(host: UserEnv): LedgerPaths {
  const dir = locate(STATE_DIR, host);
  return {
    approvals: `${dir}/approvals`,
    sharedApproval: `${dir}/approval.json`,
    records: `${dir}/last-publish`,
    questions: `${dir}/questions`,
    passes: `${dir}/passes`,
    lock: `${dir}/.approval.lock`,
    requests: requestsFolder(host),
  };
}
