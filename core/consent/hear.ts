/** Hears the owner's answer. No client reports one: after a yes the call has run, or the code comes as a prompt. */
import type { ToolCall } from "../clients/lib/event.ts";
import type { HomeAccess } from "../lib/host.ts";
import type { LogEntry } from "../log/record.ts";
import { PASS, strictest, type Verdict } from "../verdict.ts";
import { callKey, textOfCall } from "./calls.ts";
import { canGetCode, CODE_MINUTES, hasLiveCode, isCode, MAX_WRONG_TRIES, newCode } from "./code.ts";
import { type NotifyGuards, recordsOf } from "./follow_up.ts";
import {
  type Channel,
  granted,
  isWaiting,
  type Request,
  summaryOf,
  topicsOf,
  wholeText,
  withoutCode,
} from "./request.ts";
import { heardAgain, heardBy, type Session } from "./session.ts";
import { readRequests, type Store, withStore } from "./store.ts";

export const approvalsOf = ({ questions, logged_call: call }: Request, cause: Channel): LogEntry[] =>
  questions.map(({ rule, subject, commit }) => ({ event: "approval", cause, rule, subject, commit, call }));

/** Runs `work` under the lock on the requests that fit. Nearly always none does, and no lock is taken. */
export async function withMatchingRequests(
  host: HomeAccess,
  matches: (request: Request) => boolean,
  work: (requests: Request[], store: Store) => Promise<Verdict>,
): Promise<Verdict> {
  if (!readRequests(host).some(matches)) return PASS;
  return await withStore(host, (store) => {
    const matching = store.requests.filter(matches);
    return matching.length > 0 ? work(matching, store) : PASS;
  });
}

/** After a call has run, whatever its exit code: if it was in a dialog, the owner said yes. That grants nothing. */
export async function hearCall(
  call: ToolCall,
  session: Session,
  host: HomeAccess,
  notify: NotifyGuards,
): Promise<Verdict> {
  const isOpen = (one: Request): boolean =>
    one.state === "asked" && one.session === session.id && !!one.calls;
  if (!readRequests(host).some(isOpen)) return PASS;
  const key = await callKey(session, textOfCall(call, host.home));
  const isThisCall = (one: Request): boolean => isOpen(one) && one.calls!.includes(key);
  return await withMatchingRequests(host, isThisCall, async (requests, { requests: all, save, remove }) => {
    // A client that gives a call no id may have been asked about the same command before.
    const latest = requests.reduce((a, b) => a.asked_at > b.asked_at ? a : b);
    for (const request of requests) {
      // The same question may be open for another call too.
      const calls = session.callId ? request.calls!.filter((one) => one !== key) : [];
      save({ ...request, state: request === latest && calls.length === 0 ? "spent" : "asked", calls });
    }
    // The owner has now answered what an unattended session asked, or taken back their no.
    all.filter((one) => one.digest === latest.digest && (isWaiting(one) || one.state === "denied"))
      .forEach(remove);
    const reply = await notify(topicsOf(latest), { stage: "ran" });
    const records = [...approvalsOf(latest, "dialog"), ...recordsOf(latest.approved)];
    return strictest([{ ...PASS, records }, reply]);
  });
}

/**
 * Shows the session's questions that have had no code yet, or `again` all of them, each with a new code. A refusal
 * cannot show a code, since the model reads all of it.
 */
export function showCodes(session: Session, host: HomeAccess, again: boolean): Promise<Verdict> {
  const heard = again ? heardBy(session, session.turnId) : undefined;
  const isDue = (one: Request): boolean =>
    one.session === session.id && canGetCode(one) &&
    (!one.code || (again && !heardAgain(one.code.tried_by, heard)));
  return withMatchingRequests(host, isDue, async (requests, { save }) => {
    const texts: string[] = [];
    for (const request of requests) {
      const [code, stored] = await newCode();
      save({ ...request, code: { ...stored, tried_by: heard } });
      const text = wholeText(request, host.home);
      texts.push(`${text}\nFor yes, send this within ${CODE_MINUTES} minutes: approve ${code}`);
    }
    return { ...PASS, secret: texts.join("\n\n") };
  });
}

function afterCode(request: Request): Verdict {
  const what = summaryOf(request);
  return {
    ...PASS,
    notice: `Gatehouse: you approved ${what}.`,
    context: `The owner has approved ${what}. Make the call that Gatehouse blocked again, unchanged.`,
    records: approvalsOf(request, "code"),
  };
}

/** Grants the request of this session whose code was typed. The turn goes on either way. */
export function hearCode(typed: string, session: Session, host: HomeAccess): Promise<Verdict> {
  const hasCode = (one: Request): boolean => isWaiting(one) && one.session === session.id && !!one.code;
  return withMatchingRequests(host, hasCode, async (requests, { save }) => {
    const heard = heardBy(session, session.turnId);
    const repeat = requests.map(({ code }) => heardAgain(code!.tried_by, heard)).find(Boolean);
    const waiting = requests.map((one) => ({ ...one, code: { ...one.code!, tried_by: repeat ?? heard } }));
    waiting.forEach(save);
    if (repeat) return PASS;
    const fresh = waiting.filter(hasLiveCode);
    for (const request of fresh) {
      if (!await isCode(typed, request.code)) continue;
      save(granted(request, "code"));
      return afterCode(request);
    }
    const left = fresh.filter(({ code }) => code.wrong_tries + 1 < MAX_WRONG_TRIES);
    for (const request of waiting) {
      const code = { ...request.code, wrong_tries: request.code.wrong_tries + 1 };
      save(left.includes(request) ? { ...request, code } : withoutCode(request));
    }
    const advice = left.length > 0
      ? "that is not the latest code. Type it again."
      : `the code ${fresh.length > 0 ? "is void after too many wrong tries" : "has expired"}. ` +
        "Have the agent try again for a new one.";
    return {
      ...PASS,
      notice: `Gatehouse approved nothing: ${advice}`,
      context: "That prompt approved nothing.",
    };
  });
}
