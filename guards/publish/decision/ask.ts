/** With `confirm: "principal"`, an unapproved publish that breaks no rule goes to the owner. */
import { lossKey } from "../../../core/git/refspecs.ts";
import { YES_MINUTES } from "../../../core/consent/request.ts";
import type { Host } from "../../../core/lib/host.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { printable } from "../../../core/lib/text.ts";
import { ask, block, DIALOG, type Objection, type Verdict } from "../../../core/verdict.ts";
import { type Attempt, isPlainPush, questionAbout } from "../approval/attempt.ts";
import { hasLanded } from "../approval/last_publish.ts";
import { termsAsAsked } from "../approval/old_questions.ts";
import { questionText } from "../approval/question_text.ts";
import type { Terms } from "../approval/terms.ts";
import { checkCommand } from "../approval/unchanged.ts";
import { commandAfter } from "./form.ts";
import type { Deployment, Plan } from "../lib/publish.ts";
import type { Facts } from "../lib/facts.ts";
import type { Origin } from "../lib/origin.ts";
import { type Candidate, proposalOf, shownOf } from "./proposal.ts";

export interface Unapproved extends Candidate {
  readonly plan: Plan;
  readonly terms: Terms;
  readonly attempt: Attempt;
  /** The publish as a command of its own, if all of it can be written out. */
  readonly again?: string;
  readonly principal: string;
  readonly steps: readonly string[];
  readonly objection: Omit<Objection, "next">;
}

export const indented = (command: string): string => `\n  ${printable(command)}`;

/** The last step of the advice. A command with a line break in it would not survive being printed. */
export function thenRepeat({ action }: Deployment, again?: string): string {
  const then = `Then, within ${YES_MINUTES} minutes`;
  if (action?.isToolCall) return `${then}, call the tool again with the same arguments.`;
  if (again === undefined || printable(again) !== again) return `${then}, run the same command again.`;
  return `${then} and as a command of its own:${indented(again)}`;
}

/** The command names the terms, so that the owner approves nothing else by it. */
function ownersCommand(
  { deployment: { repo, action }, attempt, terms, minutes }: Unapproved,
  host: Pick<Host, "isInstalled" | "self">,
): string {
  const installed = host.self.replace(/publish-guard('?)$/, "gatehouse$1 approve");
  const args = [
    repo.root!,
    ...action ? ["--action", action.name] : terms.updates ? [] : ["--commit", repo.head!.slice(0, 12)],
    ...["--covers", attempt.id!],
    ...minutes === undefined ? [] : ["--rapid-redeploy"],
  ];
  return printable(`${host.isInstalled ? installed : `${host.self} --approve`} ${shellLine(args)}`);
}

/** A command that fails if the publish is no longer the one that the owner was shown. */
function checkOf(attempt: Attempt, host: Pick<Host, "self">): string | undefined {
  if (!isPlainPush(attempt)) return checkCommand(attempt.id!, host);
  const [source, commit] = attempt.revisions![0] ?? [];
  return source &&
    `${shellLine(["git", "-C", attempt.repo, "rev-parse", source])} | grep -q ${commit.slice(0, 12)}`;
}

/** With what the guard needs if a dialog opens for the call, whichever rule asks. */
export async function readyForDialog(
  attempt: Attempt,
  { isOwnShell, session, checks }: Origin,
  again: string | undefined,
  facts: Pick<Facts, "host" | "inspect" | "contains">,
): Promise<Attempt> {
  if (session === undefined) return attempt;
  const shared = { ...attempt, showsYes: attempt.push && !await hasLanded(attempt.push, facts) };
  if (!isOwnShell) return shared;
  const check = checkOf(attempt, facts.host);
  if (!session.ignoresRewrite) return { ...shared, check };
  // Git's hook holds a push to its terms. For files, only a check that the agent has written can.
  return {
    ...shared,
    check: attempt.files && check,
    askAgainAs: attempt.files && checks !== attempt.id
      ? `${check} && ${again ?? "YOUR_COMMAND_AS_BEFORE"}`
      : undefined,
    passSession: session.id,
    isAnswerRecorded: session.recordsAnswers,
  };
}

export async function askAboutPublish(
  publish: Unapproved,
  origin: Origin,
  facts: Pick<Facts, "host" | "changes" | "inspect" | "contains" | "commitOf" | "ask" | "requests">,
): Promise<Verdict> {
  const { deployment, terms, principal, again, steps, objection, attempt } = publish;
  const { line, session } = origin;
  const approveWith = ownersCommand(publish, facts.host);
  const next = `ask ${principal} to approve it. They can run this in their own terminal, which shows ` +
    `them the change:\n  ${approveWith}\n${thenRepeat(deployment, again)}`;
  if (session === undefined) return block(steps, { ...objection, next });
  // A yes in a dialog also stands in for the client's own question about the line.
  const other = session.channel === "dialog" && line !== undefined && commandAfter(line);
  if (other) {
    const alone = `one yes would also run ${other}, which the question does not cover. ` +
      `Run ${again ? "this" : "the publish"} as a command of its own, and ${principal} will be asked${
        again ? `:${indented(again)}` : "."
      }`;
    return block(steps, { ...objection, next: alone });
  }
  const proposal = await proposalOf(publish, facts);
  const asked = { ...await readyForDialog(attempt, origin, again, facts), shown: shownOf(proposal) };
  return ask(steps, {
    ...objection,
    next,
    ...questionAbout(
      asked,
      termsAsAsked(terms, attempt.after, session.id, facts.requests()),
      questionText(proposal, DIALOG),
    ),
    alsoShows: proposal.overwritten?.map(({ ref }) => lossKey(deployment.repo, ref)),
    owner: principal,
    approveWith,
  });
}
