/** The places that several programs share. A program's own are in its folder, and listed in `own_places.ts`. */
import { type Host, locate, type Place, type UserEnv } from "../lib/host.ts";
import { dirname } from "../lib/paths.ts";

export const SITES_FILE: Place = {
  standard: "~/.synthesis/publish-guard/config.json",
  variable: "PUBLISH_GUARD_CONFIG",
};
export const SCREENING_FILE: Place = {
  standard: "~/.agentmesh/adapter/screening.json",
  variable: "MESH_ADAPTER_STATE",
  variableNamesFolder: true,
};

/** The publication gate's ledger. */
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

/** What has been put to the owner, and their answers. */
export const requestsFolder = ({ home }: Pick<Host, "home">): string => `${home}/.gatehouse/requests`;

/** Screening's own folder. The adapter keeps its files beside the config too, and none of them is ours to touch. */
export const screeningState = (host: UserEnv): string => `${dirname(locate(SCREENING_FILE, host))}/gatehouse`;
