import type { Answer, Client } from "../../core/clients/lib/client.ts";
import { decodeEvent } from "../../core/clients/decode.ts";
import type { HookEvent } from "../../core/clients/lib/event.ts";
import { sender } from "../../core/clients/mod.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { withDeadline } from "../../core/lib/process.ts";
import { readStdin } from "../../core/lib/stdio.ts";
import { printable } from "../../core/lib/text.ts";
import type { Options } from "../config/schema.ts";
import { answerFor } from "./answers.ts";
import type { Action, Detector } from "./detector.ts";
import { logPath, stateFolderOf } from "./folders.ts";
import { appendToLog } from "./log.ts";
import { Memory } from "./memory.ts";
import { recordProblems } from "./problems.ts";

const INPUT_SECONDS = 10;

/** One payload through an enabled detector. */
export async function takeTurn(
  detector: Detector,
  wired: Client,
  options: Options,
  host: Host,
): Promise<Answer> {
  const folder = stateFolderOf(detector, host);
  const [problems, records]: [string[], JsonObject[]] = [[], []];
  const report = (problem: string): void => void problems.push(problem);
  let [client, isAbrupt] = [wired, false];
  let event: HookEvent | undefined;
  let action: Action | undefined;
  try {
    const [{ event: usual }] = detector.subscriptions(wired);
    event = decodeEvent(await withDeadline(INPUT_SECONDS, readStdin), usual);
    client = sender(wired, event.payload);
    const { session_id = null, cwd = null, turn_id } = event.payload;
    const now = new Date();
    const log = (record: JsonObject): void =>
      void records.push({ version: 1, timestamp: now.toISOString(), session_id, cwd, turn_id, ...record });
    const isWanted = detector.subscriptions(client).some(({ event: kind }) => kind === event!.kind);
    if (isWanted) {
      action = await detector.detect({
        ...event,
        client,
        host,
        options,
        now,
        memory: new Memory(folder, session_id, report),
        log,
        report,
      });
    }
  } catch (error) {
    const cause = printable(messageOf(error), 500);
    report(`${event ? "a turn was skipped" : "a payload was skipped"}: ${cause}`);
    action = detector.onFailure?.(cause, event === undefined);
    isAbrupt = true;
  }
  try {
    if (records.length > 0) appendToLog(logPath(detector.log!, client.name, host), records);
  } catch (error) {
    report(`the log cannot be written: ${messageOf(error)}`);
  }
  if (folder && problems.length > 0) recordProblems(folder, problems);
  return { ...answerFor(action, client, event, options), isAbrupt };
}
