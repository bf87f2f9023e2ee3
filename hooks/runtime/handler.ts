import { readCall } from "../../core/acts/read.ts";
import type { HookEvent } from "../../core/clients/lib/event.ts";
import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { pausedUntil, pauseStep } from "../../core/config/pause.ts";
import { LimitError, messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { appendToLog } from "../../core/log/file.ts";
import { type Caller, failure, type Handler } from "../../core/program/handler.ts";
import { protectionVerdict } from "../../core/protection/mod.ts";
import { ownPlaces, programsAndConfigs } from "../../core/protection/places.ts";
import { DISPATCHED_FLAG } from "../../core/runner/handoff.ts";
import { allow, PASS, type Verdict } from "../../core/verdict.ts";
import {
  configAdvice,
  isEnabled,
  isWanted,
  loadHooksConfig,
  optionsOf,
  programName,
} from "../config/read.ts";
import type { Options } from "../config/schema.ts";
import { type Detector, subscriptionsIn, type Turn } from "./detector.ts";
import { reportsOn, type SharedFile, withNotices } from "./notices.ts";
import { logPath, stateFolderOf } from "./places.ts";
import { recordProblems } from "./problems.ts";

/** The part of a client's time-out that a hook may use. */
const TIME_SHARE = 0.8;

function findingVerdict(
  finding: string,
  orders: string,
  { mode = "revise" }: Options,
  { payload }: HookEvent,
): Verdict {
  if (mode === "log") return PASS;
  // No client caps retries reliably, so a reply that is itself a retry is never sent back.
  return mode === "revise" && !payload.stop_hook_active
    ? { action: "block", reason: `${finding}\n${orders}`, steps: [finding] }
    : { ...PASS, notice: finding };
}

/** One event through a detector. Trouble with its log or state never changes the verdict. */
async function detect(
  detector: Detector,
  options: Options,
  event: HookEvent,
  caller: Caller,
  reportCatalog: Turn["reportCatalog"],
): Promise<Verdict> {
  const { client, host, isDryRun, acts = [] } = caller;
  const folder = isDryRun ? undefined : stateFolderOf(detector, host);
  const [problems, records, now]: [string[], JsonObject[], Date] = [[], [], new Date()];
  const { session_id = null, cwd = null, turn_id } = event.payload;
  const report = (problem: string): void => void problems.push(problem);
  const turn: Turn = {
    ...event,
    acts,
    client,
    host,
    options,
    now,
    stateFolder: folder,
    log: (record) =>
      void records.push({ version: 1, timestamp: now.toISOString(), session_id, cwd, turn_id, ...record }),
    report,
    reportCatalog,
    finding: (text, orders) => findingVerdict(text, orders, options, event),
  };
  try {
    return await detector.detect(turn) ?? PASS;
  } finally {
    try {
      if (records.length > 0 && !isDryRun) appendToLog(logPath(detector.log!, client, host), records);
    } catch (error) {
      report(`the log cannot be written: ${messageOf(error)}`);
    }
    if (folder && problems.length > 0) recordProblems(folder, problems);
  }
}

/** The handler of a detector. A mistake in the config turns the hook off, unless it is one that denies calls. */
export function detectorHandler(detector: Detector, host: Host): Handler | undefined {
  const file = loadHooksConfig(host);
  const { key, denies } = detector;
  const { options, isValid } = optionsOf(file, key, host);
  const runs = denies ? isWanted(file, key, host) : isValid && isEnabled(file, key);
  if (!runs && !reportsOn("config", host)) return undefined;
  const until = file.state === "loaded" && pausedUntil(programName(key), file.value.document.paused, host);
  const inForce = runs && !until && options;
  const trouble = reportsOn("config", host) || !isEnabled(file, key) ? configAdvice(file, host) : undefined;
  const idle = until ? allow([], pauseStep(until)) : PASS;

  async function decide(event: HookEvent, caller: Caller): Promise<Verdict> {
    if (!subscriptionsIn(caller.client, detector).some(({ event: kind }) => kind === event.kind)) return PASS;
    const troubles: Partial<Record<SharedFile, string>> = { config: trouble };
    const acts = caller.acts ?? (runs && detector.readsActs ? await readCall(event.call!, host) : []);
    let verdict = inForce
      ? await detect(detector, inForce, event, { ...caller, acts }, (fault) => troubles.catalog = fault)
      : idle;
    // Behind the dispatcher that is `self-guard`'s work.
    if (runs && detector.protects && !caller.flags.includes(DISPATCHED_FLAG) && verdict.action !== "block") {
      verdict = protectionVerdict(acts, ownPlaces(host, programsAndConfigs(host)), host) ??
        verdict;
    }
    if (verdict.action !== "allow" && !isEnabled(file, key)) {
      const note = `Also, tell the owner that this hook stays on while its config is at fault: ${trouble}`;
      verdict = { ...verdict, reason: `${verdict.reason}\n${printable(note, 1500)}` };
    }
    return caller.isDryRun ? verdict : withNotices(verdict, troubles, key, event, host);
  }

  const [{ timeoutSeconds }] = detector.subscriptions(DEFAULT_CLIENT);
  const causeOf = (error: unknown): string => printable(messageOf(error), 500);
  return {
    deadlineSeconds: timeoutSeconds * TIME_SHARE,
    wiredFor: ({ client }) => detector.subscriptions(client)[0].event,
    decide,
    onError(error, event) {
      if (!inForce) return PASS;
      if (denies && error instanceof LimitError) return failure(programName(key), error);
      return detector.onFailure?.(causeOf(error), event === undefined) ?? PASS;
    },
    report(error, event) {
      const folder = stateFolderOf(detector, host);
      if (folder) recordProblems(folder, [`a ${event ? "turn" : "payload"} was skipped: ${causeOf(error)}`]);
    },
  };
}
