/** All that `status` knows. As JSON it is the command's `--json`. */
import { hasYes } from "../../core/consent/request.ts";
import { type StandingYes, standingYeses } from "../../core/consent/standing.ts";
import { readRequests } from "../../core/consent/store.ts";
import { waitingRequests } from "../../core/consent/terminal.ts";
import { messageOf } from "../../core/lib/errors.ts";
import { failed } from "../../core/lib/check.ts";
import type { HomeAccess, Host } from "../../core/lib/host.ts";
import { RULE } from "../../guards/publish/approval/attempt.ts";
import { type UnspentApproval, unspentApprovals } from "../../guards/publish/approval/unspent.ts";
import { loadPublishConfig, type PublishConfig } from "../../guards/publish/config/read.ts";
import { pushGuard } from "../../guards/publish/program.ts";
import { expectedPrograms, type Finding, runChecks } from "../doctor/run_checks.ts";
import { mailAtDoor } from "../lib/mail.ts";
import { type PausedProgram, pausedPrograms } from "../lib/pauses.ts";
import { history, type HistoryRecord } from "../log/history.ts";
import { guardedClients } from "../settings/clients.ts";
import { type Gap, gapsIn } from "./gaps.ts";
import { type ConnectorStatus, connectorStatuses } from "./connectors.ts";
import { type GitCheck, gitChecks } from "./git_check.ts";
import { type Guarded, guardedParts } from "./guarded.ts";

const RECENT = 5;

export interface Status {
  readonly version: 1;
  readonly guarded: readonly Guarded[];
  readonly gaps: readonly Gap[];
  /** Empty unless setup has installed the check inside git. */
  readonly gits: readonly GitCheck[];
  /** The mail and calendar connectors, if accounts are guarded. */
  readonly connectors: readonly ConnectorStatus[];
  /** Null with no usable publish config. */
  readonly confirm: PublishConfig["confirm"] | null;
  /** For each site that is in order, its generator and how many posts it has. */
  readonly posts: readonly string[];
  /** The clients that block in place of asking. */
  readonly unattended: readonly string[];
  readonly paused: readonly PausedProgram[];
  readonly allowed: readonly StandingYes[];
  /** Failures first, then warnings. */
  readonly problems: readonly Finding[];
  readonly waiting: {
    /** The calls that wait for review, and those that have a yes and have yet to be made again. */
    readonly requests: number;
    readonly granted: number;
    readonly held: number;
    readonly released: number;
    readonly approvals: readonly UnspentApproval[];
    readonly todo: readonly Finding[];
  };
  /** Oldest first. */
  readonly recent: readonly HistoryRecord[];
}

/** A yes to a publish is listed with the approvals. */
const callCounts = (host: HomeAccess): { requests: number; granted: number } => ({
  requests: waitingRequests(host).length,
  granted: readRequests(host).filter((one) => hasYes(one) && one.questions.every(({ rule }) => rule !== RULE))
    .length,
});

export async function statusOf(host: Host, folder?: string): Promise<Status> {
  const unread: Finding[] = [];
  /** One file that cannot be read must not hide all the rest. */
  async function read<T>(what: string, fallback: T, work: (host: Host) => T | Promise<T>): Promise<T> {
    try {
      return await work(host);
    } catch (error) {
      unread.push({ subject: "Gatehouse", ...failed(what, messageOf(error), "correct that file") });
      return fallback;
    }
  }
  const guarded = await read("programs", [], (host) => guardedParts(expectedPrograms(host), host));
  const checks = unread.length > 0
    ? []
    : await read("checks", [], (host) => runChecks(host, "quick", folder));
  const mail = await read("door", { held: 0, released: 0 }, mailAtDoor);
  const calls = await read("requests", { requests: 0, granted: 0 }, callCounts);
  const allowed = await read("allowed", [], standingYeses);
  const approvals = await read("ledger", [], unspentApprovals);
  const connectors = await read("connectors", [], connectorStatuses);
  const gits = checks.some(({ subject }) => subject === pushGuard.name)
    ? await read("git", [], gitChecks)
    : [];
  const records = await read("log", [], history);
  // Having nothing configured, and a pause, are each said in their own place.
  const findings = [...unread, ...checks].filter(({ subject, name, status }) =>
    !(subject === "Gatehouse" && name === "config") && !(name === "pause" && status === "warn")
  );
  const having = (status: Finding["status"]): Finding[] => findings.filter((one) => one.status === status);
  const sites = loadPublishConfig(host);
  return {
    version: 1,
    guarded,
    connectors,
    gaps: gapsIn(guarded, guarded.length > 0 ? guardedClients(host) : [], gits[0]),
    gits,
    confirm: sites.state === "loaded" ? sites.value.confirm : null,
    posts: having("ok").filter(({ name }) => name === "site").map(({ detail }) => detail),
    unattended: host.unattendedClients ?? [],
    paused: pausedPrograms(host),
    allowed,
    problems: [...having("fail"), ...having("warn")],
    waiting: { ...calls, ...mail, approvals, todo: having("todo") },
    recent: records.slice(-RECENT),
  };
}
