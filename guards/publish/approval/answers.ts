/** Hears the owner's answer. No client reports one: after a yes the call has run, or the code comes as a prompt. */
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { commandOf, directoryOf, isKind } from "../../../core/clients/tools.ts";
import { ledgerPaths } from "../../../core/config/places.ts";
import type { LogEntry } from "../../../core/log/record.ts";
import { PASS, type Verdict } from "../../../core/verdict.ts";
import type { Facts, Session } from "../lib/facts.ts";
import type { Ledger, Question } from "../lib/ledger.ts";
import { codeIn, hasLiveCode, isCode, MAX_WRONG_TRIES } from "./code.ts";
import { hasLanded, recordOfYes } from "./last_publish.ts";
import { firstHeard, heardAgain } from "./same_event.ts";

/** What tells one call from another. A command may hold a secret, so it is hashed. */
export async function callKey({ callId }: Session, cwd: string, command: string): Promise<string> {
  if (callId !== undefined) return callId;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${cwd}\0${command}`));
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

/** A tool call, as the text that its key is made from. */
export const textOfCall = (call: ToolCall): string =>
  isKind(call, "shell") ? commandOf(call) : JSON.stringify([call.tool, call.input]);

/** Nearly always false, and it loads nothing to say so. */
export const hasQuestions = (facts: Facts): boolean =>
  facts.list(ledgerPaths(facts.host).questions).length > 0;

async function afterYes(question: Question, ledger: Ledger, facts: Facts): Promise<Verdict> {
  const { push, subject, head_sha: commit } = question;
  const records: LogEntry[] = [{ event: "approval", cause: "dialog", subject, commit }];
  if (push && !await hasLanded(push, facts)) {
    // It failed, or is running in the background. If it lands, git will show that.
    ledger.ask({ ...question, calls: [] });
  } else {
    ledger.record(recordOfYes(question, facts.now()));
    ledger.forget(question);
    records.push({ event: "publish", cause: "approval_spent", subject, commit });
  }
  if (commit === undefined) return { ...PASS, records };
  const { repository } = await facts.inspect({ dir: question.repo });
  // Git's hook holds a push to its commit. Any other publish needs the check in the rewritten command.
  const outcome = push || !facts.session?.ignoresRewrite
    ? "Gatehouse let nothing newer go live. To publish the new commit, run the original command again."
    : "something newer may have gone live. Tell the owner.";
  const context = `The yes was for commit ${
    commit.slice(0, 7)
  } alone. HEAD has moved since the question, and ${outcome}`;
  return { ...PASS, records, context: repository?.head === commit ? undefined : context };
}

/** After a call has run, whatever its exit code: if it was asked about, the owner said yes. */
export async function hearCall(call: ToolCall, session: Session, facts: Facts): Promise<Verdict> {
  if (!hasQuestions(facts)) return PASS;
  const key = await callKey(session, directoryOf(call, facts.host.home), textOfCall(call));
  const ledger = await facts.ledger();
  return await ledger.exclusively(() => {
    const question = ledger.questions().find((one) => one.session === session.id && one.calls?.includes(key));
    return question ? afterYes(question, ledger, facts) : PASS;
  });
}

function afterCode(question: Question, ledger: Ledger, now: number): Verdict {
  const { repo, head_sha, action, git_common_dir, summary, subject, session, destination, rapid_redeploy } =
    question;
  ledger.forget(question);
  ledger.grant({
    version: 1,
    repo,
    head_sha,
    action,
    git_common_dir,
    created_at: new Date(now).toISOString(),
    summary,
    approved_via: "in-chat",
    confirmed_by: "code",
    rapid_redeploy,
    only_for: { session, destination },
  });
  const what = head_sha ? `one publish of commit ${head_sha.slice(0, 7)}` : `"${action}", once`;
  return {
    ...PASS,
    notice: `Gatehouse: you approved ${what}.`,
    context: `The owner has approved ${what}. Run the ${
      head_sha ? "command" : "call"
    } that Gatehouse blocked again, unchanged.`,
    records: [{ event: "approval", cause: "code", subject, commit: head_sha }],
  };
}

/** Approves if the whole prompt is a code that this session is waiting for. The turn goes on either way. */
export async function hearPrompt(prompt: unknown, session: Session, facts: Facts): Promise<Verdict> {
  const typed = codeIn(prompt);
  if (typed === undefined || session.asksBy() !== "code" || !hasQuestions(facts)) return PASS;
  const ledger = await facts.ledger();
  return await ledger.exclusively(async () => {
    const asked = ledger.questions().filter(({ code, session: id }) => code && id === session.id);
    const repeat = asked.map(({ code }) => heardAgain(code!.tried_by, session)).find(Boolean);
    const tried_by = repeat ?? firstHeard(session);
    const waiting = asked.map((question) => ({ ...question, code: { ...question.code!, tried_by } }));
    for (const question of waiting) ledger.ask(question);
    if (waiting.length === 0 || repeat) return PASS;
    const fresh = waiting.filter((question) => hasLiveCode(question, facts.now()));
    for (const question of fresh) {
      if (await isCode(typed, question.code!)) return afterCode(question, ledger, facts.now());
    }
    const left = fresh.filter(({ code }) => code!.wrong_tries + 1 < MAX_WRONG_TRIES);
    for (const question of waiting) {
      const code = { ...question.code!, wrong_tries: question.code!.wrong_tries + 1 };
      if (left.includes(question)) ledger.ask({ ...question, code });
      else ledger.forget(question);
    }
    const advice = left.length > 0
      ? "that is not the latest code. Type it again."
      : `the code ${fresh.length > 0 ? "is void after too many wrong tries" : "has expired"}. ` +
        "Have the agent try the publish again for a new one.";
    const context = "That prompt approved no publish.";
    return { ...PASS, notice: `Gatehouse approved nothing: ${advice}`, context };
  });
}
