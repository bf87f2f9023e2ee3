import type { HookEvent } from "../../core/clients/lib/event.ts";
import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { pausedUntil, pauseStep } from "../../core/config/pause.ts";
import type { ConfigState } from "../../core/config/read.ts";
import { LimitError, messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { type Caller, failure, type Handler } from "../../core/program/handler.ts";
import { allow, PASS, type Verdict } from "../../core/verdict.ts";
import { type HooksConfig, optionsOf, programName } from "../config/read.ts";
import type { Options } from "../config/schema.ts";
import { type Detector, logPath, stateFolderOf, type Turn } from "./detector.ts";
import { appendToLog } from "../../core/log/file.ts";
import { Memory } from "./memory.ts";
import { recordProblems } from "./problems.ts";

/** The part of a client's time-out that a hook may use. */
const TIME_SHARE = 0.8;

function findingVerdict(finding: string, { mode = "revise" }: Options, { payload }: HookEvent): Verdict {
  if (mode === "log") return PASS;
  // No client caps retries reliably, so a reply that is itself a retry is never sent back.
  return mode === "revise" && !payload.stop_hook_active
    ? { action: "block", reason: finding, steps: [finding] }
    : { ...PASS, notice: finding };
}

/** One event through a detector. Trouble with its log or state never changes the verdict. */
async function detect(
  detector: Detector,
  options: Options,
  event: HookEvent,
  caller: Caller,
): Promise<Verdict> {
  const { client, host, isDryRun } = caller;
  if (!detector.subscriptions(client).some(({ event: kind }) => kind === event.kind)) return PASS;
  const folder = isDryRun ? undefined : stateFolderOf(detector, host);
  const [problems, records, now]: [string[], JsonObject[], Date] = [[], [], new Date()];
  const { session_id = null, cwd = null, turn_id } = event.payload;
  const report = (problem: string): void => void problems.push(problem);
  const turn: Turn = {
    ...event,
    client,
    host,
    options,
    now,
    memory: new Memory(folder, session_id, report),
    log: (record) =>
      void records.push({ version: 1, timestamp: now.toISOString(), session_id, cwd, turn_id, ...record }),
    report,
    finding: (text) => findingVerdict(text, options, event),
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

/** The handler of an enabled detector. A wrong option stops one, unless it denies: that one takes the default. */
export async function detectorHandler(
  detector: Detector,
  file: ConfigState<HooksConfig>,
  host: Host,
): Promise<Handler | undefined> {
  const { options, isValid } = await optionsOf(file, detector.key);
  if (!isValid && !detector.denies) return undefined;
  const [{ timeoutSeconds }] = detector.subscriptions(DEFAULT_CLIENT);
  const causeOf = (error: unknown): string => printable(messageOf(error), 500);
  const wiring: Pick<Handler, "deadlineSeconds" | "wiredFor"> = {
    deadlineSeconds: timeoutSeconds * TIME_SHARE,
    wiredFor: ({ client }) => detector.subscriptions(client)[0].event,
  };
  const until = file.state === "loaded" &&
    pausedUntil(programName(detector.key), file.value.document.paused, host);
  const inForce = until ? detector.optionsWhilePaused?.(host) : options;
  if (inForce === undefined) {
    return {
      ...wiring,
      decide: () => Promise.resolve(allow([], pauseStep(until as string))),
      onError: () => PASS,
    };
  }
  return {
    ...wiring,
    decide: (event, caller) => detect(detector, inForce, event, caller),
    onError: (error, event) =>
      detector.denies && error instanceof LimitError
        ? failure(programName(detector.key), error)
        : detector.onFailure?.(causeOf(error), event === undefined) ?? PASS,
    report(error, event) {
      const folder = stateFolderOf(detector, host);
      if (folder) recordProblems(folder, [`a ${event ? "turn" : "payload"} was skipped: ${causeOf(error)}`]);
    },
  };
}
