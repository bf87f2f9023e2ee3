/** The checks on a publish that is known to go live, in order. */
import { shellLine } from "../../../core/lib/quote.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import type { Cause } from "../../../core/log/causes.ts";
import { allow, ask, block, type Verdict } from "../../../core/verdict.ts";
import { topicOf } from "../approval/attempt.ts";
import { RAPID_MINUTES, timeAgo } from "../approval/last_publish.ts";
import { QUOTE_PLACEHOLDER, shownScope, standingOf } from "../approval/rules.ts";
import { termsOf } from "../approval/terms.ts";
import type { PublishConfig } from "../config/read.ts";
import type { Deployment, Publish } from "../lib/publish.ts";
import type { Facts } from "../lib/facts.ts";
import { describeFault, type Fault } from "../lib/faults.ts";

import type { Origin } from "../lib/origin.ts";
import { askAboutPublish, indented, readyForDialog, thenRepeat, type Unapproved } from "./ask.ts";
import { checkContent } from "./content.ts";
import { leftOut } from "./left_out.ts";
import { mayNotGoLive, proposalOf, shownOf } from "./proposal.ts";

interface Case {
  readonly origin: Origin;
  /** A tool call has none. */
  readonly publish?: Publish;
  readonly deployment: Deployment;
  readonly config: PublishConfig;
  /** What is wrong with the command around the publish. */
  readonly formFault?: Fault;
  readonly steps: readonly string[];
}

/** These faults lie in the state of the checkout, which a past call did not meet. */
const OF_CHECKOUT: readonly Fault["kind"][] = ["detached_head", "no_commit", "not_head"];

/** With `confirm: "chat"`: how the agent asks, and records the answer. */
async function approvalRequest(publish: Unapproved, facts: Facts): Promise<string> {
  const [{ deployment, plan, attempt, dates, principal, again, minutes }, { host }] = [publish, facts];
  const isRapid = minutes !== undefined;
  const rapid = isRapid ? ["--rapid-redeploy", "--quote", QUOTE_PLACEHOLDER] : [];
  const { repo, action } = deployment;
  const scope = action ? ["--action", action.name] : [];
  const args = shellLine([
    "--approve",
    repo.root!,
    ...scope,
    ...["--covers", attempt.id!],
    ...rapid,
    "--summary",
    attempt.summary,
  ]);
  const ask = isRapid
    ? `tell ${principal} that this is a quick second publish, show the change`
    : `show ${principal} the change`;
  const record = `record that${isRapid ? ", quoting them" : ""}:${indented(`${host.self} ${args}`)}`;
  const caveat = dates || !action ? "" : ", say that its dates could not be checked";
  // The agent could not find these out from a diff.
  const hasWarning = dates?.doubtful.length || plan.updates?.some(({ overwrites }) => overwrites);
  const question = hasWarning
    ? `\nAsk it in these words:\n${shownOf(await proposalOf(publish, facts)).text}\n`
    : " ";
  return `${ask}${caveat}, and ask whether it may go live.${question}If the answer is yes, ${record}
${thenRepeat(deployment, again)}`;
}

export async function judgeDeployment(current: Case, facts: Facts): Promise<Verdict> {
  const { origin, publish, config } = current;
  const { site, action, title, repo: { root, head } } = current.deployment;
  const principal = printable(site?.principal ?? config.principal);
  const what = `${title} ${quoted(site?.label ?? site?.path ?? root!, Infinity)}`;
  const steps = [...current.steps, `It is ${what}.`];
  const subject = site?.path ?? root;
  const refuse = (cause: Cause, why: string, next: string): Verdict =>
    block(steps, { what, why, next, cause, subject });

  if (site && !facts.isGranted(site.path)) {
    return refuse(
      "stale_build",
      "The guard was built before this site was configured.",
      `ask ${principal} to rebuild it with: ${facts.host.rebuild}`,
    );
  }
  if (root === undefined || head === undefined) {
    return refuse(
      "unapprovable",
      "An approval is for the commit at a checkout's HEAD, and there is none.",
      `commit in a checkout, then ask ${principal} and publish from there.`,
    );
  }
  const plan = await current.deployment.plan();
  const { plainForm, firstStep } = plan;
  const fault = current.formFault ?? plan.fault;
  if (facts.past && (!fault || OF_CHECKOUT.includes(fault.kind))) {
    const [why, next] = [`Each publish needs a fresh approval from ${principal}.`, `ask ${principal}.`];
    if (config.confirm === "chat") return refuse("unapproved", why, next);
    return ask(steps, {
      what,
      why,
      next,
      cause: "unapproved",
      rule: "publish",
      scope: root,
      text: why,
      summary: what,
    });
  }
  if (fault) {
    const then = config.confirm === "principal"
      ? `it will go to ${principal}`
      : "you will be told how to ask";
    // A script that is run whole keeps all that is in it.
    const lost = plainForm && publish && !plan.script
      ? leftOut(publish.command, plan, plainForm, origin.line!, principal)
      : "";
    const alone = `Then run this as a command of its own, and ${then}`;
    return refuse(
      "unapprovable",
      `A publish needs the approval of ${principal} for one ${
        action ? "action" : "commit"
      }. No approval can cover this one, because ${describeFault(fault)}.`,
      plainForm
        ? `${
          fault.kind === "after_move" && fault.detail === "git commit"
            ? "commit first, and finish every other step"
            : "finish every other step first"
        }${firstStep ? `, and ${firstStep}` : ""}. ${alone}:${indented(plainForm)}${lost}`
        : plan.advice(principal),
    );
  }

  // A push may send another commit than HEAD's, and is then judged as if that were checked out.
  const sent = plan.updates?.find(({ commit }) => commit)?.commit ?? head;
  const deployment = sent === head
    ? current.deployment
    : { ...current.deployment, repo: { ...current.deployment.repo, head: sent, subject: undefined } };
  const { report, objection: dates, step } = await checkContent(deployment, plan, origin, principal, facts);
  if (dates) return block(steps, { what, ...dates, cause: "dates", subject });
  steps.push(step);

  const terms = await termsOf(deployment, plan, facts);
  const { attempt, fault: lack, last, minutes, found } = await standingOf(
    deployment,
    plan,
    terms,
    origin.session,
    facts,
  );
  if (lack === undefined) {
    const named = shownScope({ head_sha: terms.commit, action: terms.action });
    const spent = `${principal} approved ${named}, and this publish uses that approval up.`;
    const approved = [topicOf(await readyForDialog(attempt, origin, plainForm, facts))];
    return { ...allow(steps, spent), approved, records: found };
  }
  const rule = minutes === undefined
    ? `Each publish needs a fresh approval from ${principal}`
    : `The last publish was ${timeAgo(minutes)}. ` +
      `A rapid redeploy, within ${RAPID_MINUTES} minutes, needs a fresh approval ` +
      (config.confirm === "principal" ? `from ${principal}` : `that quotes ${principal}`);
  const inside = plan.script
    ? ` It is inside ${quoted(plan.script.name)}, which can be approved as it stands.`
    : "";
  const cause: Cause = minutes === undefined ? "unapproved" : "rapid_redeploy";
  const side = mayNotGoLive(deployment, plan, report?.base)
    ? ` This branch may not go live, but the config does not say which do. ${principal} can name those, and be asked about no other, with ` +
      `\`${printable(shellLine(["gatehouse", "setup", "--site", site!.path, "--live-branch", "NAME"]))}\`.`
    : "";
  const objection = {
    what: side ? what.replace("would publish", "may publish") : what,
    why: `${rule}, and ${lack}.${inside}${side}`,
    cause,
    subject,
  };
  const unapproved = {
    deployment,
    plan,
    dates: report,
    last,
    minutes,
    terms,
    attempt,
    again: plainForm,
    principal,
    steps,
    objection,
  };
  const verdict = config.confirm === "chat"
    ? block(steps, { ...objection, next: await approvalRequest(unapproved, facts) })
    : await askAboutPublish(unapproved, origin, facts);
  return { ...verdict, records: found };
}
