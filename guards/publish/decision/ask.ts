/** With `confirm: "principal"`, an unapproved publish that breaks no rule goes to the owner. */
import { YES_MINUTES } from "../../../core/consent/request.ts";
import type { Host } from "../../../core/lib/host.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { printable } from "../../../core/lib/text.ts";
import { ask, block, DIALOG, type Objection, type Verdict } from "../../../core/verdict.ts";
import { type Attempt, questionAbout } from "../approval/attempt.ts";
import { hasLanded } from "../approval/last_publish.ts";
import { questionText } from "../approval/question_text.ts";
import { destinationKey } from "../approval/rules.ts";
import { commandAfter } from "./form.ts";
import type { Deployment, Plan } from "../lib/publish.ts";
import type { Facts } from "../lib/facts.ts";
import type { Origin } from "../lib/origin.ts";
import { type Candidate, proposalOf } from "./proposal.ts";

export interface Unapproved extends Candidate {
  readonly plan: Plan;
  readonly attempt: Attempt;
  /** The publish as a command of its own. */
  readonly again: string;
  readonly principal: string;
  readonly steps: readonly string[];
  readonly objection: Omit<Objection, "next">;
}

export const indented = (command: string): string => `\n  ${printable(command)}`;

/** The last step of the advice. A command with a line break in it would not survive being printed. */
export function thenRepeat({ action }: Deployment, again: string): string {
  const then = `Then, within ${YES_MINUTES} minutes`;
  if (action?.isToolCall) return `${then}, call the tool again with the same arguments.`;
  if (action && printable(again) !== again) return `${then}, run the same command again.`;
  return `${then} and as a command of its own:${indented(again)}`;
}

/** The command names the commit or the action, so that the owner does not approve another by it. */
function ownersCommand({ deployment: { repo, action }, minutes }: Unapproved, host: Host): string {
  const installed = host.self.replace(/publish-guard('?)$/, "gatehouse$1 approve");
  const args = [
    repo.root!,
    ...action ? ["--action", action.name] : ["--commit", repo.head!.slice(0, 12)],
    ...minutes === undefined ? [] : ["--rapid-redeploy"],
  ];
  return printable(`${host.isInstalled ? installed : `${host.self} --approve`} ${shellLine(args)}`);
}

function commitCheck({ deployment: { repo }, plan: { source = "HEAD" } }: Unapproved): string {
  return `${shellLine(["git", "-C", repo.root!, "rev-parse", source])} | grep -q ${repo.head!.slice(0, 12)}`;
}

export async function askAboutPublish(
  publish: Unapproved,
  origin: Origin,
  facts: Pick<Facts, "host" | "changes" | "inspect" | "contains">,
): Promise<Verdict> {
  const { deployment, plan, principal, again, steps, objection, attempt } = publish;
  const { line, isOwnShell, session } = origin;
  const approveWith = ownersCommand(publish, facts.host);
  const next = `only ${principal} can approve it. Ask them to run this in their own terminal, which shows ` +
    `them the change:\n  ${approveWith}\n${thenRepeat(deployment, again)}`;
  if (session === undefined) return block(steps, { ...objection, next });
  // A yes in a dialog also stands in for the client's own question about the line.
  const other = session.channel === "dialog" && line !== undefined && commandAfter(line);
  if (other) {
    const alone = `one yes would also run ${other}, which the question does not cover. ` +
      `Run this as a command of its own, and ${principal} will be asked:${indented(again)}`;
    return block(steps, { ...objection, next: alone });
  }
  const asked: Attempt = {
    ...attempt,
    showsYes: attempt.push && !await hasLanded(attempt.push, facts),
    check: isOwnShell && !session.ignoresRewrite && !deployment.action ? commitCheck(publish) : undefined,
    passSession: isOwnShell && session.ignoresRewrite ? session.id : undefined,
  };
  const covered = {
    gitCommonDir: deployment.repo.commonDir,
    action: deployment.action?.name,
    destination: destinationKey(plan),
  };
  const text = questionText(await proposalOf(publish, facts), DIALOG);
  return ask(steps, {
    ...objection,
    next,
    ...questionAbout(asked, covered, text),
    owner: principal,
    approveWith,
  });
}
