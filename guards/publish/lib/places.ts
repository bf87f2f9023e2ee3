import { type Host, locate, type Place } from "../../../core/lib/host.ts";

export const STATE_DIR: Place = {
  standard: "~/.synthesis/publish-guard",
  variable: "PUBLISH_GUARD_STATE_DIR",
};

/** Inherited variables that point git at another repository or config. */
export const GIT_VARIABLES: readonly string[] = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_COMMON_DIR",
  "GIT_CONFIG_COUNT",
];

export interface LedgerPaths {
  readonly approvals: string;
  /** The one approval that the Python guard kept; it is read and spent, never written. */
  readonly sharedApproval: string;
  readonly records: string;
  readonly lock: string;
}

/** Named one by one, because the config may sit in the same folder and must not be writable. */
export function ledgerPaths(host: Host): LedgerPaths {
  const dir = locate(STATE_DIR, host);
  return {
    approvals: `${dir}/approvals`,
    sharedApproval: `${dir}/approval.json`,
    records: `${dir}/last-publish`,
    lock: `${dir}/.approval.lock`,
  };
}
