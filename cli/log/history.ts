/** The decision logs and the hooks' findings, as one list. */
import { CLIENTS } from "../../core/clients/mod.ts";
import type { Host, UserEnv } from "../../core/lib/host.ts";
import { type JsonObject, stringsIn, textOf } from "../../core/lib/json.ts";
import { decisionLogPath } from "../../core/log/places.ts";
import { readLog } from "../../core/log/read.ts";
import type { LogEntry } from "../../core/log/record.ts";
import { programName } from "../../hooks/config/read.ts";
import { DETECTORS } from "../../hooks/programs.ts";
import { TIMEOUT_SECONDS } from "../../hooks/runtime/detector.ts";
import { findingsOf, gistOf } from "../../hooks/runtime/findings.ts";
import { describeCause } from "../lib/causes.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { COMMAND_LOG } from "./command_log.ts";

export type HistoryRecord = JsonObject & {
  readonly timestamp: string;
  readonly program: string;
  /** The program's key, if it is one of the hooks. */
  readonly hook?: string;
  /** Null for what was done at a command line. */
  readonly client: string | null;
  readonly tool: string | null;
  readonly event: LogEntry["event"] | "finding" | "held" | "release";
  readonly why: string;
};

const timeOf = ({ timestamp }: HistoryRecord): number => Date.parse(timestamp) || 0;

function sourceOf(program: string): Pick<HistoryRecord, "program" | "hook"> {
  const hook = DETECTORS.find(({ key }) => programName(key) === program)?.key;
  return hook ? { program, hook } : { program };
}

function decisionsOf(name: string, host: Pick<Host, "home">): HistoryRecord[] {
  return readLog(decisionLogPath(name, host)).map((record) => ({
    ...record,
    timestamp: String(record.timestamp),
    ...sourceOf(textOf(record.program) ?? name),
    client: textOf(record.client) ?? null,
    tool: textOf(record.tool) ?? null,
    event: String(record.event) as LogEntry["event"],
    why: describeCause(record.cause),
  }));
}

function findings(host: UserEnv): HistoryRecord[] {
  return findingsOf(DETECTORS, CLIENTS, host).map((finding) => ({
    ...finding,
    program: programName(finding.hook),
    tool: textOf(finding.tool_name) ?? null,
    event: "finding",
    why: gistOf(finding),
  }));
}

/** A hook that denies a call for what it found has written both down. The finding says more, so it stands for both. */
function withoutRepeats(records: readonly HistoryRecord[]): HistoryRecord[] {
  const kept: HistoryRecord[] = [];
  const unclaimed = new Map<string, number[]>();
  for (const record of records) {
    const key = JSON.stringify([record.program, record.client, record.session_id, record.tool]);
    if (record.event === "finding" && record.tool) {
      unclaimed.set(key, unclaimed.get(key) ?? []).get(key)!.push(kept.length);
    }
    const at = record.cause === "shortcut_in_brief" ? unclaimed.get(key)?.pop() : undefined;
    if (at !== undefined && timeOf(record) - timeOf(kept[at]) <= TIMEOUT_SECONDS * 1000) {
      kept[at] = { ...record, ...kept[at], event: record.event, why: `${record.why}: ${kept[at].why}` };
    } else kept.push(record);
  }
  return kept;
}

/** No client reports an answer, but a call that was asked about and then ran had a yes. */
function withAnswers(records: readonly HistoryRecord[]): HistoryRecord[] {
  const all = [...records];
  const asked = new Map<string, number>();
  for (const [at, record] of records.entries()) {
    const key = JSON.stringify([record.session_id, record.call_id ?? record.call]);
    if (record.event === "question") asked.set(key, at);
    const question = record.cause === "dialog" ? asked.get(key) : undefined;
    if (question !== undefined) all[question] = { ...all[question], answer: "yes" };
  }
  return all;
}

/** All that is logged, with `more` records, oldest first. */
export function history(host: UserEnv, more: readonly HistoryRecord[] = []): HistoryRecord[] {
  const names = [...PROGRAMS.map(({ name }) => name), COMMAND_LOG];
  // An item is held just before its call is blocked, at times in the same millisecond.
  const all = [...findings(host), ...more, ...names.flatMap((name) => decisionsOf(name, host))];
  return withAnswers(withoutRepeats(all.sort((a, b) => timeOf(a) - timeOf(b))));
}

/** The programs that a record is about. */
export const programsOf = ({ program, programs }: HistoryRecord): string[] =>
  programs ? stringsIn(programs) : [program];
