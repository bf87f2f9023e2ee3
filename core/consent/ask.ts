/** Before a call that no guard blocks: spends the owner's yes, or puts one question to them. */
import type { HookEvent, ToolCall } from "../clients/lib/event.ts";
import { commandOf, isKind } from "../clients/tools.ts";
import type { HomeAccess } from "../lib/host.ts";
import { digestOf } from "../lib/json_digest.ts";
import type { Caller } from "../program/handler.ts";
import { allow, strictest, type Verdict } from "../verdict.ts";
import { callKey, textOfCall } from "./calls.ts";
import { type NotifyGuards, recordsOf } from "./follow_up.ts";
import { enqueue, storedCall, withoutSecrets } from "./queue.ts";
import { leftToMainAgent, leftWaiting, refusedByOwner } from "./refusals.ts";
import { hasYes, isAbout, isWaiting, newRequest, type Request, topicsOf } from "./request.ts";
import { heardAgain, heardBy, type Session, sessionOf } from "./session.ts";
import { withStandingYes } from "./standing.ts";
import { readRequests, type Store, withStore } from "./store.ts";

const isYesFor = (one: Request, session: Session): boolean =>
  hasYes(one) && (one.channel === "terminal" || one.session === session.id);

/** Spends the yes that a code or a terminal gave, if there is one. Of two sessions, only one can. */
async function spend(
  { digest }: Request,
  verdict: Verdict,
  session: Session,
  store: Store,
  notify: NotifyGuards,
): Promise<Verdict | undefined> {
  const heard = heardBy(session, session.callId);
  const same = store.requests.filter((one) => one.digest === digest);
  const shared = same.find(({ spent_by }) => heardAgain(spent_by, heard));
  const yes = shared ?? same.find((one) => isYesFor(one, session));
  if (yes === undefined) return undefined;
  // With no guard to notify, this runs only the check of `withLastCheck`. That may be slow, so it comes before the
  // yes is spent, and a kill during it loses nothing.
  const checked = await notify([], { stage: "spent" });
  if (checked.action !== "allow") return checked;
  // Saved first: a kill may then lose a yes, but cannot let it be spent twice.
  store.save(
    shared
      ? { ...yes, spent_by: heardAgain(yes.spent_by, heard) }
      : { ...yes, state: "spent", spent_by: heard },
  );
  const reply = await notify([...verdict.questions!, ...verdict.approved ?? []], { stage: "spent" });
  if (reply.action !== "allow") store.save(yes);
  else same.filter((one) => one !== yes && isWaiting(one)).forEach(store.remove);
  const { steps, records = [], approved } = verdict;
  return strictest([reply, {
    ...allow(steps, "The owner approved it, and this call uses that yes up."),
    records: [...records, ...reply.action === "allow" ? recordsOf(approved) : []],
  }]);
}

async function askInDialog(
  request: Request,
  verdict: Verdict,
  call: ToolCall,
  session: Session,
  host: HomeAccess,
  notify: NotifyGuards,
): Promise<Verdict> {
  // Only a client's own shell takes another command. An MCP tool's input is never changed.
  const typed = isKind(call, "shell") && !session.ignoresRewrite ? commandOf(call) : undefined;
  const isFollowed = topicsOf(request).some(({ followUp }) => followUp);
  const keep = (command?: string): Promise<void> =>
    withStore(host, async ({ requests, save }) => {
      const key = await callKey(session, textOfCall(call, host.home, command));
      const earlier = requests.find(({ id, state }) => id === request.id && state === "asked")?.calls ?? [];
      const calls = [...new Set([...earlier, key])];
      save({ ...request, calls, is_open: isFollowed && session.ignoresRewrite });
    });
  // A store that is broken must not keep the owner from being asked whether the agent may repair it.
  await (isFollowed ? keep() : keep().catch(() => {}));
  const reply = await notify(topicsOf(request), {
    stage: "asked",
    question: verdict.question,
    command: typed,
  });
  const command = reply.command === typed ? undefined : reply.command;
  if (command) await keep(command);
  const all = strictest([verdict, reply]);
  return all.action === "ask" ? { ...all, command } : all;
}

/** `hearsCodes` says that this program will be there to show a code and to hear it typed. */
export async function askOwner(
  found: Verdict,
  event: HookEvent,
  caller: Caller,
  notify: NotifyGuards,
  hearsCodes: boolean,
): Promise<Verdict> {
  const [call, { host, acts = [] }, session] = [event.call!, caller, sessionOf(event.payload, caller)];
  const channel = session.channel === "dialog" || hearsCodes ? session.channel ?? "terminal" : "terminal";
  const [text, stored, whole] = [textOfCall(call, host.home), readRequests(host), withoutSecrets(found)];
  const requestFor = ({ questions }: Verdict): Promise<Request> =>
    newRequest(questions!, channel, session.id, text);
  // An answer to this very call comes before a standing yes.
  const { digest } = await requestFor(whole);
  const isAnswered = stored.some((one) =>
    one.digest === digest && (one.state === "denied" || isYesFor(one, session))
  );
  const verdict = isAnswered ? whole : withStandingYes(whole, acts, host);
  if (verdict.action === "allow") return await spendApproved(verdict, host, notify, await digestOf(text));

  const [request, { approved = [] }] = [await requestFor(verdict), verdict];
  const trySpending = (store: Store): Promise<Verdict | undefined> =>
    spend(request, verdict, session, store, notify);
  const needsMainAgent = session.needsMainAgent &&
    (channel === "code" ||
      (channel === "dialog" && topicsOf({ ...request, approved }).some(({ followUp }) => followUp)));
  const mayHaveYes = stored.some(({ digest }) => digest === request.digest);
  if (needsMainAgent || channel === "dialog") {
    const spent = mayHaveYes && await withStore(host, trySpending);
    if (spent) return spent;
    return needsMainAgent
      ? leftToMainAgent(verdict)
      : await askInDialog({ ...request, approved }, verdict, call, session, host, notify);
  }
  return await withStore(host, async (store) => {
    const no = store.requests.find(({ digest, state }) => digest === request.digest && state === "denied");
    const answer = no ? refusedByOwner(no, verdict) : await trySpending(store);
    if (answer) return answer;
    enqueue({ ...request, ...await storedCall(event, caller) }, store);
    return leftWaiting(request, verdict, host);
  }).catch((error) => {
    if (mayHaveYes) throw error;
    // A program with no store, or a broken one, still gives the rule's own way on.
    return { ...verdict, action: "block" };
  });
}

/** For a call that needs no question: spends what it has a yes for, and drops the requests that this ends. */
export async function spendApproved(
  verdict: Verdict,
  host: HomeAccess,
  notify: NotifyGuards,
  callDigest?: string,
): Promise<Verdict> {
  const { approved = [], records = [] } = verdict;
  const reply = await notify(approved, { stage: "spent" });
  if (reply.action !== "allow") return strictest([reply, verdict]);
  // A standing yes says nothing of the other calls in its scope.
  const ended = approved.filter(({ record }) => !record);
  const isOvertaken = (one: Request): boolean =>
    isWaiting(one) && (isAbout(one, ended) || (!!callDigest && one.call_digest === callDigest));
  if (readRequests(host).some(isOvertaken)) {
    await withStore(host, ({ requests, remove }) => requests.filter(isOvertaken).forEach(remove));
  }
  return strictest([reply, { ...verdict, records: [...records, ...recordsOf(approved)] }]);
}
