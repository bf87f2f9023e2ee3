import { type Act, ofKind, type Run } from "../../../core/acts/lib/act.ts";
import { onlyReadsGit } from "../../../core/acts/git/verbs.ts";
import { READERS } from "../../../core/shell/read_only.ts";
import { lineIn } from "../../../core/acts/line.ts";
import { readCall } from "../../../core/acts/read.ts";
import { isAttended } from "../../../core/clients/asking.ts";
import { readToolCall } from "../../../core/clients/decode.ts";
import { CAN_STOP_FLAG } from "../../../core/clients/entry_flags.ts";
import type { HookEvent, ToolCall } from "../../../core/clients/lib/event.ts";
import { directoryOf, isKind } from "../../../core/clients/tools.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import { printable } from "../../../core/lib/text.ts";
import type { Host } from "../../../core/lib/host.ts";
import { type JsonObject, textOf } from "../../../core/lib/json.ts";
import { type Caller, failure, type Handler } from "../../../core/program/handler.ts";
import { doorObjection } from "../../../core/protection/door.ts";
import { ownersQuestion } from "../../../core/protection/mod.ts";
import { protectingLedger } from "../../../core/protection/own_files.ts";
import { allow, PASS, type Verdict } from "../../../core/verdict.ts";
import { hearCall, hearPrompt } from "../approval/answers.ts";
import { endSessionPass } from "../approval/pass.ts";
import { asksToBeShown, showCodes } from "../approval/show_code.ts";
import { mayPublish } from "../lib/concerns.ts";
import type { Facts, Session } from "../lib/facts.ts";
import { judgeCommand } from "./command.ts";
import { judgeToolCall } from "./tool_call.ts";

/** A call's acts, for a guard that is not handed them. */
export async function actsOf(call: ToolCall, facts: Facts): Promise<Act[]> {
  const listed = { folders: await facts.listedFolders(), commands: await facts.listedCommands() };
  const { host, inspect } = facts;
  return await readCall(call, host, { listed, inspect, matters: (acts) => acts.some(mayPublish) });
}

function onlyReads({ words, writes }: Run): boolean {
  const texts = words.map(({ text }) => text);
  return writes.length === 0 && (READERS.has(texts[0]) || onlyReadsGit(texts));
}

/** The publish guard's decision. `given` are the call's acts, if it has been read already. */
export async function judgePublish(call: ToolCall, facts: Facts, given?: readonly Act[]): Promise<Verdict> {
  const [{ host }, nothing] = [facts, allow([], "It publishes nothing.")];
  if (isKind(call, "edit")) return ownersQuestion(call, [], protectingLedger(host)) ?? nothing;
  const acts = given ?? await actsOf(call, facts);
  const operation = ofKind(acts, "forge").find(({ command }) => command === undefined);
  if (operation) return await judgeToolCall(call, operation, facts);
  const line = lineIn(call);
  if (line === undefined) return allow([], "It is neither a shell command nor a tool call that publishes.");
  // A call that only reads may be judged beside the one that is being asked about.
  if (!ofKind(acts, "run").every(({ command }) => onlyReads(command))) await endSessionPass(facts);
  const atDoor = doorObjection(call, acts, host);
  if (atDoor) return atDoor;
  return await judgeCommand(line, directoryOf(call, host.home), acts, facts);
}

/** Marks the entries at which the guard only listens for the owner's answer. */
export const LISTEN_FLAG = "--listen";

function sessionOf(payload: JsonObject, caller: Caller): Session {
  const id = textOf(payload.session_id) ?? "";
  return {
    id,
    callId: textOf(payload.tool_use_id),
    turnId: textOf(payload.turn_id),
    entry: caller.flags.join(" "),
    ignoresRewrite: caller.client.ignoresRewrite !== undefined,
    needsMark: caller.host.isInstalled && caller.client.settings.conditions !== undefined,
    asksBy() {
      const { answers: { ask }, keepsNoticesPrivate } = caller.client;
      if (!isAttended(caller)) return undefined;
      const isSubAgent = textOf(payload.agent_id) !== undefined;
      if (ask) return isSubAgent && caller.client.ignoresRewrite?.isMainAgentOnly ? "main agent" : "dialog";
      if (keepsNoticesPrivate && id) return isSubAgent ? "main agent" : "code";
    },
  };
}

async function judgeEvent(
  { kind, call, payload }: HookEvent,
  caller: Caller,
  machine: Facts,
): Promise<Verdict> {
  const session = sessionOf(payload, caller);
  const facts = { ...machine, session };
  if (kind === "pre_tool") return await judgePublish(call!, facts, caller.acts);
  if (kind === "stop") return await showCodes(session, facts, { again: false });
  if (kind === "prompt") {
    return asksToBeShown(payload.prompt) && caller.flags.includes(CAN_STOP_FLAG)
      ? await showCodes(session, facts, { again: true })
      : await hearPrompt(payload.prompt, session, facts);
  }
  const hasRun = kind === "post_tool" || payload.hook_event_name === (caller.client.failedToolEvent ?? null);
  return hasRun ? await hearCall(call ?? readToolCall(payload), session, facts) : PASS;
}

/** `withFacts` runs the decision on the machine's facts, from inside the sandbox or outside it. */
export function publishHandler(
  withFacts: (host: Host, work: (facts: Facts) => Promise<Verdict>) => Promise<Verdict>,
): Handler {
  const wiredFor: Handler["wiredFor"] = ({ flags }) => flags.includes(LISTEN_FLAG) ? "post_tool" : "pre_tool";
  return {
    deadlineSeconds: 45,
    wiredFor,
    decide: (event, caller) => withFacts(caller.host, (facts) => judgeEvent(event, caller, facts)),
    onError(error, event, caller) {
      if ((event?.kind ?? wiredFor(caller)) === "pre_tool") return failure("publish-guard", error);
      return {
        ...PASS,
        fault: `publish-guard could not record an answer: ${printable(messageOf(error), 1000)}`,
      };
    },
  };
}
