/** The question for an owner who approves at a terminal, where no command is known: it is about a plain push. */
import { ofKind } from "../../../core/acts/lib/act.ts";
import { actsInText } from "../../../core/acts/in_text.ts";
import { shellCall } from "../../../core/acts/read.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { lastPublish, minutesSinceRecent } from "../approval/last_publish.ts";
import type { Proposal } from "../approval/question_text.ts";
import { pushPublish } from "../deployers/git_push/target.ts";
import type { Deployment } from "../lib/publish.ts";
import { deployedFrom } from "../lib/checkouts.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import { readOnly } from "../lib/ledger.ts";
import { proposalOf } from "./proposal.ts";

/** A checkout whose pushes do not go live can only be deployed. */
async function deployOf(repo: Repository, facts: SiteFacts): Promise<Deployment> {
  const { config } = await facts.inspect({ dir: repo.root! });
  const destination = [{ noun: "wherever the next deploy from this checkout goes" }];
  return {
    ...await deployedFrom({ repo, config }, facts),
    title: "a deploy of",
    plan: () => Promise.resolve({ destination, datesFrom: "disk", advice: () => "" }),
  };
}

export async function previewOf(repo: Repository, facts: Facts): Promise<Proposal> {
  const [push] = ofKind(actsInText(shellCall("git push", repo.root!), facts.host), "push");
  const target = await pushPublish(push, facts).target();
  const deployment = "deployment" in target ? target.deployment : await deployOf(repo, facts);
  const [plan, commit, rules] = [await deployment.plan(), repo.head!, deployment.site?.rules ?? {}];
  const dates = await facts.dates({ repo, commit, rules, remote: plan.remote, now: facts.now() });
  const { last } = await lastPublish(deployment.recordKey, { ...facts, ledger: readOnly(facts.ledger) });
  const minutes = await minutesSinceRecent(last, commit, facts);
  return await proposalOf({ deployment, plan, dates, last, minutes }, facts);
}

/** An action's name is all that is known of it here. */
export async function previewOfAction(repo: Repository, name: string, facts: Facts): Promise<Proposal> {
  const deployment = { ...await deployOf(repo, facts), action: { name } };
  const { last } = await lastPublish(deployment.recordKey, { ...facts, ledger: readOnly(facts.ledger) });
  const minutes = await minutesSinceRecent(last, undefined, facts);
  return await proposalOf({ deployment, plan: { destination: [], datesFrom: "commit" }, minutes }, facts);
}
