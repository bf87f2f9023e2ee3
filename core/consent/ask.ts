/** Before a call that no guard blocks: spends the owner's yes, or puts one question to them. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, isKind } from "../clients/tools.ts";
import { type Host, sibling } from "../lib/host.ts";
import { allow, block, type Question, strictest, type Verdict } from "../verdict.ts";
import { callKey, shownCall, textOfCall } from "./calls.ts";
import { SHOW_PROMPT } from "./code.ts";
import type { Tell } from "./follow_up.ts";
import { hasYes, isWaiting, newRequest, type Request, topicsOf, YES_MINUTES } from "./request.ts";
import { heardAgain, heardBy, type Session } from "./session.ts";
import { readRequests, type Store, withStore } from "./store.ts";

type Topic = Pick<Question, "rule" | "scope">;

const isAbout = ({ questions }: Request, topics: readonly Topic[]): boolean =>
  questions.some((one) => topics.some(({ rule, scope }) => one.rule === rule && one.scope === scope));

/** A refusal in the words of the first rule that asks, with this next step. */
function refusal(verdict: Verdict, next: string): Verdict {
  const { reason } = block([], { ...verdict.questions![0], next });
  return { ...verdict, action: "block", reason };
}

/** Spends the yes that a code or a terminal gave, if there is one. Of two sessions, only one can. */
async function spend(
  { digest }: Request,
  verdict: Verdict,
  session: Session,
  store: Store,
  tell: Tell,
): Promise<Verdict | undefined> {
  const heard = heardBy(session, session.callId);
  const same = store.requests.filter((one) => one.digest === digest);
  const shared = same.find(({ spent_by }) => heardAgain(spent_by, heard));
  const yes = shared ??
    same.find((one) => hasYes(one) && (one.channel === "terminal" || one.session === session.id));
  if (yes === undefined) return undefined;
  // Saved first: a kill may then lose a yes, but cannot let it be spent twice.
  store.save(
    shared
      ? { ...yes, spent_by: heardAgain(yes.spent_by, heard) }
      : { ...yes, state: "spent", spent_by: heard },
  );
  const told = await tell([...verdict.questions!, ...verdict.approved ?? []], { stage: "spent" });
  if (told.action !== "allow") store.save(yes);
  else same.filter((one) => one !== yes && isWaiting(one)).forEach(store.remove);
  const { steps, records } = verdict;
  return strictest([told, {
    ...allow(steps, "The owner approved it, and this call uses that yes up."),
    records,
  }]);
}

async function askInDialog(
  request: Request,
  verdict: Verdict,
  call: ToolCall,
  session: Session,
  host: Host,
  tell: Tell,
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
  const told = await tell(topicsOf(request), { stage: "asked", question: verdict.question, command: typed });
  const command = told.command === typed ? undefined : told.command;
  if (command) await keep(command);
  const all = strictest([verdict, told]);
  return all.action === "ask" ? { ...all, command } : all;
}

/** The refusal for a request that now waits for a code or a terminal. */
function leftWaiting({ id, channel }: Request, verdict: Verdict, host: Host): Verdict {
  const [{ next, owner = "the owner", approveWith }, another] = verdict.questions!;
  const own = another ? undefined : approveWith;
  const command = own ??
    `${host.isInstalled ? sibling("gatehouse", host) : "gatehouse"} approve --request ${id}`;
  if (channel === "code") {
    const byCode =
      `end your turn, and ${owner} will be shown the change and a code to type. After that, run this again. ` +
      `If they see no code, they can send "${SHOW_PROMPT}" as their whole prompt, or run this in their own terminal:\n  ${command}`;
    return { ...refusal(verdict, approveWith ? byCode : `${byCode}\nOr ${next}`), awaitsCode: true };
  }
  const atTerminal =
    `ask ${owner} to run this in their own terminal, which shows them the call:\n  ${command}\n` +
    `After a yes, make the same call again within ${YES_MINUTES} minutes.`;
  return refusal(verdict, own ? next : approveWith ? atTerminal : `${next}\nOr ${atTerminal}`);
}

/** `hearsCodes` says that this program will be there to show a code and to hear it typed. */
export async function askOwner(
  verdict: Verdict,
  call: ToolCall,
  session: Session,
  host: Host,
  tell: Tell,
  hearsCodes: boolean,
): Promise<Verdict> {
  const [questions, { approved = [] }] = [verdict.questions!, verdict];
  const channel = session.channel === "dialog" || hearsCodes ? session.channel ?? "terminal" : "terminal";
  const request = await newRequest(questions, channel, session.id, textOfCall(call, host.home));
  const trySpending = (store: Store): Promise<Verdict | undefined> =>
    spend(request, verdict, session, store, tell);
  const needsMainAgent = session.needsMainAgent &&
    (channel === "code" ||
      (channel === "dialog" && [...questions, ...approved].some(({ followUp }) => followUp)));
  const mayHaveYes = readRequests(host).some(({ digest }) => digest === request.digest);
  if (needsMainAgent || channel === "dialog") {
    const spent = mayHaveYes && await withStore(host, trySpending);
    if (spent) return spent;
    if (!needsMainAgent) {
      return await askInDialog({ ...request, approved }, verdict, call, session, host, tell);
    }
    const { owner = "the owner" } = questions[0];
    return refusal(verdict, `leave this to the main agent, since ${owner} cannot be asked from a sub-agent.`);
  }
  return await withStore(host, async (store) => {
    const spent = await trySpending(store);
    if (spent) return spent;
    const { spent_by } = store.requests.find(({ id }) => id === request.id) ?? {};
    const isReplaced = (one: Request): boolean =>
      isWaiting(one) && one.channel === "code" && one.session === session.id && isAbout(one, questions);
    store.requests.filter(isReplaced).forEach(store.remove);
    const shown = questions.every(({ digest }) => digest) ? undefined : await shownCall(call, host.home);
    store.save({ ...request, call: shown, spent_by });
    return leftWaiting(request, verdict, host);
  }).catch((error) => {
    if (mayHaveYes) throw error;
    // A program with no store, or a broken one, still gives the rule's own way on.
    return { ...verdict, action: "block" };
  });
}

/** For a call that needs no question: spends what its guards hold a yes for, and drops the questions that this ends. */
export async function spendApproved(verdict: Verdict, host: Host, tell: Tell): Promise<Verdict> {
  const { approved = [] } = verdict;
  if (approved.length === 0) return verdict;
  const told = await tell(approved, { stage: "spent" });
  const isOvertaken = (one: Request): boolean => isWaiting(one) && isAbout(one, approved);
  if (told.action === "allow" && readRequests(host).some(isOvertaken)) {
    await withStore(host, ({ requests, remove }) => requests.filter(isOvertaken).forEach(remove));
  }
  return strictest([told, verdict]);
}
