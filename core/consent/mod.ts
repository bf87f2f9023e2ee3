/** The consent step round a decision. Rules only say what needs a yes: asking, hearing and spending happen here. */
import { onlyReadsGit } from "../acts/git/verbs.ts";
import { type Act, ofKind, type Run } from "../acts/lib/act.ts";
import { readToolCall } from "../clients/decode.ts";
import { CAN_STOP_FLAG } from "../clients/entry_flags.ts";
import type { HookEvent } from "../clients/lib/event.ts";
import { messageOf } from "../lib/errors.ts";
import type { HomeAccess } from "../lib/host.ts";
import { printable } from "../lib/text.ts";
import { type Caller, CONTROL_FIELD, type Handler } from "../program/handler.ts";
import { READERS } from "../shell/read_only.ts";
import { PASS, strictest, type Verdict } from "../verdict.ts";
import { asksToBeShown, codeIn } from "./code.ts";
import { guardNotifier, type NotifyGuards } from "./follow_up.ts";
import { hearCall, hearCode, showCodes, withMatchingRequests } from "./hear.ts";
import { topicsOf } from "./request.ts";
import { promptObjection } from "./rules.ts";
import { type Session, sessionOf } from "./session.ts";

function onlyReads({ words, writes }: Run): boolean {
  const texts = words.map(({ text }) => text);
  return writes.length === 0 && (READERS.has(texts[0]) || onlyReadsGit(texts));
}

/** No event reports a no, but the session's next command shows that its dialog has closed. */
async function closeDialogs(
  acts: readonly Act[],
  { id }: Session,
  host: HomeAccess,
  notify: NotifyGuards,
): Promise<Verdict> {
  // A call that only reads may be judged beside the one that is being asked about.
  if (ofKind(acts, "run").every(({ command }) => onlyReads(command))) return PASS;
  return await withMatchingRequests(
    host,
    (one) => !!one.is_open && one.session === id,
    async (requests, { save }) => {
      const reply = await notify(requests.flatMap(topicsOf), { stage: "closed" });
      if (reply.action === "allow") requests.forEach((request) => save({ ...request, is_open: false }));
      return reply;
    },
  );
}

async function beforeCall(handler: Handler, event: HookEvent, caller: Caller): Promise<Verdict> {
  const [call, { host }] = [event.call!, caller];
  const [session, notify] = [sessionOf(event.payload, caller), guardNotifier(handler, host)];
  const acts = await handler.actsOf?.(call, caller);
  const closed = acts && session.ignoresRewrite ? await closeDialogs(acts, session, host, notify) : PASS;
  if (closed.action !== "allow") return closed;
  const verdict = promptObjection(acts ?? [], host) ?? await handler.decide(event, { ...caller, acts });
  if (verdict.action === "block") return verdict;
  if (event.payload[CONTROL_FIELD] || (verdict.action === "ask" && !verdict.questions?.length)) {
    return verdict.action === "ask" && session.channel !== "dialog"
      ? { ...verdict, action: "block" }
      : verdict;
  }
  if (verdict.action === "allow" && !verdict.approved?.length) return verdict;
  const { askOwner, spendApproved } = await import("./ask.ts");
  if (verdict.action === "allow") return await spendApproved(verdict, host, notify);
  const ask = (all: Verdict, notify: NotifyGuards): Promise<Verdict> =>
    askOwner(all, event, { ...caller, acts }, notify, !!handler.hearsAnswers);
  return await (await import("./last_check.ts")).withLastCheck(
    verdict,
    session.channel === "dialog",
    notify,
    ask,
  );
}

async function hear(handler: Handler, { kind, call, payload }: HookEvent, caller: Caller): Promise<Verdict> {
  const [session, { client, host, flags }] = [sessionOf(payload, caller), caller];
  if (kind === "post_tool" || payload.hook_event_name === (client.failedToolEvent ?? null)) {
    return await hearCall(call ?? readToolCall(payload), session, host, guardNotifier(handler, host));
  }
  if (session.channel !== "code") return PASS;
  if (kind === "stop") return await showCodes(session, host, false);
  if (kind !== "prompt") return PASS;
  if (asksToBeShown(payload.prompt) && flags.includes(CAN_STOP_FLAG)) {
    return await showCodes(session, host, true);
  }
  const typed = codeIn(payload.prompt);
  return typed === undefined ? PASS : await hearCode(typed, session, host);
}

/** The handler's verdict on an event, once the owner has had their say. An `ask` in it is for the client's dialog. */
export async function withConsent(handler: Handler, event: HookEvent, caller: Caller): Promise<Verdict> {
  if (event.kind === "pre_tool") return await beforeCall(handler, event, caller);
  if (!handler.hearsAnswers) return await handler.decide(event, caller);
  // A failure to hear must neither stop the event nor keep the handler from deciding on it.
  const heard = await hear(handler, event, caller).catch((error): Verdict => (
    { ...PASS, notice: `Gatehouse could not record an answer: ${printable(messageOf(error), 1000)}` }
  ));
  return strictest([heard, await handler.decide(event, caller)]);
}
