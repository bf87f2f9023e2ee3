/** The verdict on the publishes that a line holds, of which an approval can cover only one. */
import type { Run } from "../../../core/acts/lib/act.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { formFault } from "./form.ts";
import type { PublishConfig } from "../config/read.ts";
import type { Deployment, Publish } from "../lib/publish.ts";
import type { Fault } from "../lib/faults.ts";
import type { Facts } from "../lib/facts.ts";
import { shown } from "../lib/invocation.ts";
import type { Origin } from "../lib/origin.ts";
import { judgeDeployment } from "./deployment.ts";
import { askPrincipal } from "./refusals.ts";
import { orListIt, scriptPublish } from "./script.ts";

const nameOf = (publish: Publish): string =>
  publish.shown ? quoted(publish.shown, 120) : shown(publish.command);

/** What else in the line keeps an approval from covering its publish. */
function companyFault(
  publishes: readonly Publish[],
  deployments: Deployment[],
  approves: boolean,
): Fault | undefined {
  if (approves) return { kind: "with_approval" };
  if (new Set(publishes.map(({ command }) => command.reading)).size < publishes.length) {
    return { kind: "several_publishes" };
  }
  const isOneTarget = deployments.length === publishes.length &&
    deployments.every(({ repo }) => repo.gitDir === deployments[0].repo.gitDir);
  if (!isOneTarget) return { kind: "ambiguous_path" };
}

export async function judgeTargets(
  publishes: readonly Publish[],
  origin: Origin,
  approval: Run | undefined,
  config: PublishConfig,
  facts: Facts,
): Promise<Verdict> {
  const principal = printable(config.principal);
  const steps = new Set<string>();
  const deployments = new Map<Publish, Deployment>();
  let doubtful: Verdict | undefined;
  // One at a time, since each may start git.
  for (const publish of publishes) {
    const target = await publish.target();
    if ("deployment" in target) deployments.set(publish, target.deployment);
    else if ("harmless" in target) steps.add(target.harmless);
    else if ("ownerOnly" in target) {
      const next = `ask ${principal} to run it by hand.`;
      return block([], { what: nameOf(publish), why: target.ownerOnly, next, cause: "owner_only" });
    } else if ("unclear" in target) {
      const what = `${nameOf(publish)}, which may publish a live site`;
      doubtful ??= block([...steps], { what, ...target.unclear, cause: "unknown_target" });
    } else {
      doubtful ??= block([...steps], {
        what: `${nameOf(publish)}, which may publish a live site`,
        why: `Its repository cannot be told, because ${target.doubt}.`,
        next:
          `finish every other step first, then run it alone with a literal path, as in \`${publish.example}\`. Only a live site then needs the approval of ${principal}.` +
          orListIt(publish, principal),
        cause: "unknown_target",
      });
    }
  }
  if (deployments.size > 0) {
    const [[[publish, deployment]], approves, command] = [deployments, approval !== undefined, origin.line!];
    const script = scriptPublish({ command, approves, deployments, hasDoubt: doubtful !== undefined }, facts);
    const fault = script ? undefined : formFault(command, publish, facts.host) ??
      companyFault(publishes, [...deployments.values()], approves);
    return await judgeDeployment({
      origin,
      publish,
      deployment: script ?? deployment,
      config,
      formFault: fault,
      steps: [...steps],
    }, facts);
  }
  if (doubtful) return doubtful;
  if (approval && config.confirm === "principal") return askPrincipal(approval, config, [...steps]);
  return allow([...steps], "It publishes no live site.");
}
