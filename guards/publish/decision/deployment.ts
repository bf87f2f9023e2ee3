/** The checks on a publish that is known to go live, in order. */
import type { Host } from "../../../core/lib/host.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { counted, printable, quoted } from "../../../core/lib/text.ts";
import type { Cause } from "../../../core/log/causes.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { topicOf } from "../approval/attempt.ts";
import { RAPID_MINUTES } from "../approval/last_publish.ts";
import { QUOTE_PLACEHOLDER, scopeOf, shownScope, standingOf, summaryOf } from "../approval/rules.ts";
import type { PublishConfig } from "../config/read.ts";
import { buildFlags } from "../content/builds.ts";
import type { DateReport } from "../content/mod.ts";
import { dateObjection } from "../content/objection.ts";
import type { Deployment, Publish } from "../lib/publish.ts";
import type { Facts } from "../lib/facts.ts";
import { describeFault, type Fault } from "../lib/faults.ts";
import { lineOf } from "../lib/invocation.ts";
import type { Origin } from "../lib/origin.ts";
import { isLiveBranch } from "../lib/sites.ts";
import { askAboutPublish, indented, thenRepeat, type Unapproved } from "./ask.ts";
import { contentOf } from "./proposal.ts";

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

/** With `confirm: "chat"`: how the agent asks, and records the answer. */
function approvalRequest({ deployment, principal, again, minutes }: Unapproved, host: Host): string {
  const isRapid = minutes !== undefined;
  const rapid = isRapid ? ["--rapid-redeploy", "--quote", QUOTE_PLACEHOLDER] : [];
  const { repo, action } = deployment;
  const scope = action ? ["--action", action.name] : [];
  const args = shellLine([
    "--approve",
    repo.root!,
    ...scope,
    ...rapid,
    "--summary",
    summaryOf(repo, action?.name),
  ]);
  const ask = isRapid
    ? `tell ${principal} that this is a quick second publish, show the change`
    : `show ${principal} the change`;
  const record = `record that${isRapid ? ", quoting them" : ""}:${indented(`${host.self} ${args}`)}`;
  const caveat = contentOf(deployment) ? "" : ", say that its dates could not be checked";
  return `${ask}${caveat}, and ask whether it may go live. If the answer is yes, ${record}
${thenRepeat(deployment, again)}`;
}

export async function judgeDeployment(current: Case, facts: Facts): Promise<Verdict> {
  const { origin, publish, deployment, config } = current;
  const { site, action, repo: { root, head } } = deployment;
  const principal = printable(site?.principal ?? config.principal);
  const what = `${deployment.title} ${quoted(site?.label ?? site?.path ?? root!, Infinity)}`;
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
  const plan = await deployment.plan();
  const { plainForm, firstStep, remote = "origin" } = plan;
  const fault = current.formFault ?? plan.fault;
  if (fault) {
    const then = config.confirm === "principal"
      ? `it will go to ${principal}`
      : "you will be told how to ask";
    const alone = `Then run this as a command of its own, and ${then}`;
    return refuse(
      "unapprovable",
      `A publish needs the approval of ${principal} for one ${
        action ? "action" : "commit"
      }. No approval can cover this one, because ${describeFault(fault)}.`,
      plainForm
        ? `finish every other step first${firstStep ? `, and ${firstStep}` : ""}. ${alone}:${
          indented(plainForm)
        }`
        : plan.advice(principal),
    );
  }

  const content = contentOf(deployment);
  let report: DateReport | undefined;
  if (content) {
    const { repo, commit, branch } = content;
    const dir = repo.root ?? root;
    const isOnDisk = plan.datesFrom === "disk" && repo.root !== undefined;
    const workTree = isOnDisk ? { dir, isGranted: facts.isGranted(dir) } : undefined;
    const isLive = (name: string): boolean => site?.deploysOnPush === true && isLiveBranch(site, name);
    const request = {
      repo,
      commit,
      remote,
      trackingRef: plan.trackingRef,
      isLive,
      rules: site?.rules ?? {},
      now: facts.now(),
    };
    report = await facts.dates({ ...request, workTree, flags: buildFlags(origin.runs ?? [], isOnDisk) });
    const objection = dateObjection(report, dir, remote, principal) ??
      (plan.script?.pushesToo
        ? dateObjection(await facts.dates(request), dir, remote, principal)
        : undefined);
    const place = branch ? `on ${quoted(branch)} as last fetched` : isOnDisk ? "on disk" : "at HEAD";
    if (objection) {
      const next = objection.next + (branch ? ` The dates are those ${place}, so push or fetch first.` : "");
      return block(steps, { what, ...objection, next, cause: "dates", subject });
    }
    steps.push(`No post ${place} is sure to go live before its date, and no published date changes.`);
  } else steps.push("Its dates cannot be checked, since what goes live is not known here.");

  const { attempt, fault: lack, last, minutes, found } = await standingOf(
    deployment,
    plan,
    origin.session,
    facts,
  );
  if (lack === undefined) {
    const spent = `${principal} approved ${
      shownScope(scopeOf(deployment))
    }, and this publish uses that approval up.`;
    return { ...allow(steps, spent), approved: [topicOf(attempt)], records: found };
  }
  const rule = minutes === undefined
    ? `Each publish needs a fresh approval from ${principal}`
    : `The last publish was ${counted(minutes, "minute")} ago. ` +
      `A rapid redeploy, within ${RAPID_MINUTES} minutes, needs a fresh approval ` +
      (config.confirm === "principal" ? `from ${principal}` : `that quotes ${principal}`);
  const inside = plan.script
    ? ` It is inside ${quoted(plan.script.name)}, which can be approved as it stands.`
    : "";
  const cause: Cause = minutes === undefined ? "unapproved" : "rapid_redeploy";
  const objection = { what, why: `${rule}, and ${lack}.${inside}`, cause, subject };
  const again = plainForm ?? (publish ? publish.shown ?? lineOf(publish.command) : "");
  const unapproved = {
    deployment,
    plan,
    dates: report,
    last,
    minutes,
    attempt,
    again,
    principal,
    steps,
    objection,
  };
  const verdict = config.confirm === "chat"
    ? block(steps, { ...objection, next: approvalRequest(unapproved, facts.host) })
    : await askAboutPublish(unapproved, origin, facts);
  return { ...verdict, records: found };
}
