/** With `confirm: "principal"`, an unapproved publish that breaks no rule goes to the owner. */
import { shellLine } from "../../../core/lib/quote.ts";
import { printable } from "../../../core/lib/text.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { callKey } from "../approval/answers.ts";
import { hasLanded } from "../approval/last_publish.ts";
import { marked } from "../approval/mark.ts";
import { keepSessionPass, withPass } from "../approval/pass.ts";
import { DIALOG, questionText } from "../approval/question_text.ts";
import { APPROVAL_MINUTES, destinationKey, pushOf, scopeOf, summaryOf } from "../approval/rules.ts";
import { SHOW_PROMPT } from "../approval/show_code.ts";
import { commandAfter } from "../command/form.ts";
import type { Deployment, Plan } from "../deployers/lib/deployer.ts";
import type { Facts, Session } from "../lib/facts.ts";
import type { Question } from "../lib/ledger.ts";
import { type Candidate, proposalOf } from "./proposal.ts";

export interface Asking extends Candidate {
  readonly plan: Plan;
  /** The whole line, and where it runs. */
  readonly command: string;
  readonly cwd: string;
  /** The publish as a command of its own. */
  readonly again: string;
  readonly principal: string;
  /** The block for want of an approval, with this next step. */
  refuse(next: string): Verdict;
}

export const indented = (command: string): string => `\n  ${printable(command)}`;

/** The last step of the advice. A command with a line break in it would not survive being printed. */
export function thenRepeat({ action }: Deployment, again: string): string {
  const then = `Then, within ${APPROVAL_MINUTES} minutes`;
  if (action?.isToolCall) return `${then}, call the tool again with the same arguments.`;
  if (action && printable(again) !== again) return `${then}, run the same command again.`;
  return `${then} and as a command of its own:${indented(again)}`;
}

/** It names the commit or the action, so that the owner does not approve another by it. */
function ownersCommand({ live: { repo, action }, minutes }: Asking, { host }: Facts): string {
  const installed = host.self.replace(/publish-guard('?)$/, "gatehouse$1 approve");
  const args = [
    repo.root!,
    ...action ? ["--action", action.name] : ["--commit", repo.head!.slice(0, 12)],
    ...minutes === undefined ? [] : ["--rapid-redeploy"],
  ];
  return `${host.isInstalled ? installed : `${host.self} --approve`} ${shellLine(args)}`;
}

async function keepQuestion(
  { live: { repo, site, recordKey, action }, plan, minutes }: Asking,
  answeredBy: Pick<Question, "calls" | "text">,
  session: Session,
  facts: Facts,
): Promise<void> {
  const push = pushOf(repo, plan);
  const question: Question = {
    version: 1,
    repo: repo.root!,
    ...scopeOf({ repo, action }),
    git_common_dir: repo.commonDir,
    site: recordKey,
    subject: site?.path ?? repo.root!,
    session: session.id,
    asked_at: new Date(facts.now()).toISOString(),
    summary: summaryOf(repo, action?.name),
    destination: destinationKey(plan),
    rapid_redeploy: minutes !== undefined,
    // A tracking ref that has the commit already can show nothing.
    push: push && !await hasLanded(push, facts) ? push : undefined,
    ...answeredBy,
  };
  const ledger = await facts.ledger();
  await ledger.exclusively(() => ledger.ask(question));
}

/** A dialog may stay open while something else commits, so the line that a yes runs checks the commit first. */
function heldToCommit({ live: { repo }, plan: { source = "HEAD" }, command }: Asking): string {
  const check = shellLine(["git", "-C", repo.root!, "rev-parse", source]);
  return `${check} | grep -q ${repo.head!.slice(0, 12)} && ${command.trim()}`;
}

async function askInDialog(
  asking: Asking,
  refusal: Verdict,
  session: Session,
  facts: Facts,
): Promise<Verdict> {
  const { principal, again, cwd, live: { action } } = asking;
  const other = !action?.isToolCall && commandAfter(asking.command);
  if (other) {
    const next = `one yes would also run ${other}, which the question does not cover. ` +
      `Run this as a command of its own, and ${principal} will be asked:${indented(again)}`;
    return asking.refuse(next);
  }
  const question = questionText(await proposalOf(asking, facts), DIALOG);
  if (session.ignoresRewrite) await keepSessionPass(asking.live, asking.plan, question, session, facts);
  const isRewritten = !action && !session.ignoresRewrite;
  const held = isRewritten
    ? await withPass(heldToCommit(asking), asking.live, asking.plan, facts)
    : undefined;
  const command = session.needsMark && !action?.isToolCall ? marked(held ?? asking.command) : held;
  const calls = await Promise.all(
    [asking.command, command ?? asking.command].map((line) => callKey(session, cwd, line)),
  );
  await keepQuestion(asking, { calls: [...new Set(calls)] }, session, facts);
  return { ...refusal, action: "ask", question, command };
}

async function askForCode(asking: Asking, session: Session, facts: Facts): Promise<Verdict> {
  const { principal } = asking;
  await keepQuestion(asking, { text: questionText(await proposalOf(asking, facts), DIALOG) }, session, facts);
  const refusal = asking.refuse(
    `end your turn, and ${principal} will be shown the change and a code to type. After that, run this again. ` +
      `If they see no code, they can send "${SHOW_PROMPT}" as their whole prompt, or run this in their own terminal:${
        indented(ownersCommand(asking, facts))
      }`,
  );
  return { ...refusal, awaitsCode: true };
}

export async function askAboutPublish(asking: Asking, facts: Facts): Promise<Verdict> {
  const { principal, again } = asking;
  const { session } = facts;
  const means = session?.asksBy();
  const toTerminal =
    `only ${principal} can approve it. Ask them to run this in their own terminal, which shows ` +
    `them the change:${indented(ownersCommand(asking, facts))}
${thenRepeat(asking.live, again)}`;
  if (means === "dialog") return await askInDialog(asking, asking.refuse(toTerminal), session!, facts);
  if (means === "code") return await askForCode(asking, session!, facts);
  const toMainAgent =
    `leave the publish to the main agent, since ${principal} cannot be asked from a sub-agent.`;
  return asking.refuse(means === "main agent" ? toMainAgent : toTerminal);
}
