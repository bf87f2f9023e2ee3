/** What an owner who approves at a terminal is shown, and so what their yes covers. */
import { ofKind } from "../../../core/acts/lib/act.ts";
import { actsInText } from "../../../core/acts/in_text.ts";
import { shellCall } from "../../../core/acts/read.ts";
import { isWaiting, isWithin } from "../../../core/consent/request.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import type { ApprovalRequest } from "../approval/approve.ts";
import { type Attempt, attemptsIn, type Shown } from "../approval/attempt.ts";
import { lastPublish, lastRecorded, minutesSinceRecent } from "../approval/last_publish.ts";
import { idOf, termsOf } from "../approval/terms.ts";
import { changeSince } from "../approval/unchanged.ts";
import { pushPublish } from "../deployers/git_push/target.ts";
import type { Deployment } from "../lib/publish.ts";
import { deployedFrom } from "../lib/checkouts.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import { type PublishRecord, readOnly } from "../lib/ledger.ts";
import { checkContent } from "./content.ts";
import { proposalOf, shownOf } from "./proposal.ts";

/** An older question is shown only if the command names it. */
const WAITING_MINUTES = 60;

export interface Preview {
  readonly shown: Shown;
  readonly isRapid: boolean;
  /** What the yes is narrowed to. */
  readonly limits: Pick<ApprovalRequest, "covers" | "isDeployOnly">;
}

/** The checkout's newest publish that waits for the owner and fits the command. */
export async function waitingPublish(
  { root, head }: Repository,
  { covers, action, artifact, commit }: ApprovalRequest,
  facts: Facts,
): Promise<Attempt | undefined> {
  const fits = (one: Attempt): boolean =>
    covers === undefined
      ? one.action === action && artifact === undefined && (commit === undefined || one.commit === head)
      : one.id === covers;
  const [attempt] = facts.requests()
    .filter((one) => isWaiting(one) && (covers !== undefined || isWithin(WAITING_MINUTES, one.asked_at)))
    .sort((a, b) => b.asked_at.localeCompare(a.asked_at))
    .flatMap(attemptsIn).filter((one) => one.repo === root && one.shown && fits(one));
  if (attempt === undefined) return undefined;
  const isOvertaken = lastRecorded(attempt.site, facts.ledger, facts.now())?.consumed_at !== attempt.after;
  const change = isOvertaken ? "the site has been published" : await changeSince(attempt, facts);
  if (change && covers !== undefined) {
    throw new Refusal(`Since that question, ${change}. Have the agent try again, for a new one.`);
  }
  return change ? undefined : attempt;
}

/** With no command to go by, it is a plain push, unless that would not go live or the owner names a folder. */
async function presumed(
  repo: Repository,
  { action, artifact }: ApprovalRequest,
  facts: SiteFacts & Pick<Facts, "ask">,
): Promise<Deployment> {
  const [push] = ofKind(actsInText(shellCall("git push", repo.root!), facts.host), "push");
  const target = (action ?? artifact) === undefined ? await pushPublish(push, facts).target() : undefined;
  if (target && "deployment" in target) return target.deployment;
  const { config } = await facts.inspect({ dir: repo.root! });
  const destination = action !== undefined ? [] : [
    { noun: "wherever the next deploy from this checkout goes" },
    { noun: "with the files now in", name: artifact ?? repo.root! },
  ];
  return {
    ...await deployedFrom({ repo, config }, facts),
    title: "a deploy of",
    action: action === undefined ? undefined : { name: action },
    plan: () => Promise.resolve({ destination, datesFrom: action ? "commit" : "disk", advice: () => "" }),
  };
}

/** Why the date rules will block what the owner is about to approve, if they will. */
export async function datesFault(
  repo: Repository,
  request: ApprovalRequest,
  facts: Facts,
): Promise<string | undefined> {
  const deployment = await presumed(repo, request, facts);
  const { objection } = await checkContent(deployment, await deployment.plan(), {}, "you", facts);
  return objection &&
    `${repo.head!.slice(0, 7)} cannot go live, whoever approves it.\nWhy: ${objection.why}\n` +
      "Next: correct that first. `gatehouse explain 'git push'`, in that folder, gives the steps.";
}

async function lastOf(site: string, facts: Facts): Promise<PublishRecord | undefined> {
  return (await lastPublish(site, { ...facts, ledger: readOnly(facts.ledger) })).last;
}

/** Since the site's last publish, if what is about to be approved would be a rapid redeploy. */
export async function minutesSincePublish(
  repo: Repository,
  request: ApprovalRequest,
  waiting: Attempt | undefined,
  facts: Facts,
): Promise<number | undefined> {
  const last = await lastOf(waiting?.site ?? (await presumed(repo, request, facts)).recordKey, facts);
  // An ID may stand for the retry of a failed push, of any commit.
  const commit = waiting ? waiting.commit : request.covers ? last?.push?.commit : repo.head;
  return await minutesSinceRecent(last, request.action === undefined ? commit : undefined, facts);
}

export async function previewOf(
  repo: Repository,
  request: ApprovalRequest,
  waiting: Attempt | undefined,
  facts: Facts,
): Promise<Preview> {
  if (waiting) {
    const isRapid = await minutesSincePublish(repo, request, waiting, facts) !== undefined;
    return { shown: waiting.shown!, isRapid, limits: { covers: waiting.id } };
  }
  const deployment = await presumed(repo, request, facts);
  const plan = await deployment.plan();
  const last = await lastOf(deployment.recordKey, facts);
  const minutes = await minutesSinceRecent(last, deployment.action ? undefined : repo.head, facts);
  const { report: dates } = await checkContent(deployment, plan, {}, "you", facts);
  const covers = plan.remote === undefined ? undefined : idOf(await termsOf(deployment, plan, facts));
  // An action's name shows all of it.
  if (request.covers !== undefined && request.covers !== covers && !deployment.action) {
    throw new Refusal("That question is no longer waiting. Have the agent try again, for a new one.");
  }
  return {
    shown: shownOf(await proposalOf({ deployment, plan, dates, last, minutes }, facts)),
    isRapid: minutes !== undefined,
    limits: covers ? { covers } : { isDeployOnly: !deployment.action },
  };
}
