/** The checks on a publish that is known to go live, in order. Only the last step spends anything. */
import { resolve } from "../../../core/lib/paths.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { literal, pathFrom } from "../../../core/shell/word.ts";
import { counted, printable, quoted } from "../../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import type { PublishConfig } from "../config/read.ts";
import type { Facts } from "../lib/facts.ts";
import { dateObjection } from "../content/objection.ts";
import type { Approval } from "../lib/ledger.ts";
import {
  APPROVAL_MINUTES,
  approvalFault,
  artifactFault,
  isQuoted,
  minutesSinceRecent,
  QUOTE_PLACEHOLDER,
  RAPID_MINUTES,
} from "../approval/rules.ts";
import { planPush, type PushPlan } from "../deployers/git_push/plan.ts";
import { realFolder, siteHolding } from "../lib/sites.ts";
import type { Deploy, Publish } from "../command/findings.ts";
import type { Live } from "../deployers/lib/site_match.ts";
import { lineOf } from "../command/form.ts";

export interface Case {
  readonly publish: Publish;
  readonly live: Live;
  readonly config: PublishConfig;
  /** What is wrong with the command around the publish, in words that follow "it". */
  readonly formFault?: string;
  readonly steps: readonly string[];
}

const LITERAL_DEPLOY = "`npx wrangler pages deploy FOLDER`";

const indented = (command: string): string => `\n  ${printable(command)}`;

/** Undefined if the plain form would deploy something else, or to somewhere else. */
function plainDeploy({ invocation: { cwd, env }, plainArgs }: Deploy): string | undefined {
  if (
    !plainArgs?.every(({ known }) => known) ||
    [...env.keys()].some((name) => /^(CLOUDFLARE|CF|WRANGLER)_/.test(name))
  ) return undefined;
  const deploy = ["npx", "wrangler", "pages", "deploy", ...plainArgs.map(({ text }) => text)];
  return `${shellLine(["cd", resolve(cwd.text)])} && ${shellLine(deploy)}`;
}

interface Spending {
  /** Set if the publish falls in the rapid-redeploy window. */
  readonly minutes?: number;
  readonly fault?: string;
}

/** Spends the approval if all is well; otherwise says what is not. */
async function spend(
  { publish, live: { repo, recordKey } }: Case,
  plan: PushPlan | undefined,
  facts: Facts,
): Promise<Spending> {
  const [root, commit] = [repo.root!, repo.head!];
  const output = publish.kind === "push"
    ? undefined
    : pathFrom(publish.invocation.cwd, publish.output ?? literal("."));
  const uploads = output && await realFolder(output.text, facts);
  const ledger = await facts.ledger();
  return await ledger.exclusively(async () => {
    const minutes = await minutesSinceRecent(ledger.lastPublish(recordKey), commit, facts);
    const faults: string[] = [];
    for (const stored of ledger.approvalsFor(root)) {
      const approval = stored as Approval;
      const fault = approvalFault(stored, repo, facts.now()) ??
        (minutes !== undefined && !isQuoted(approval)
          ? "its approval has no such quote"
          : await artifactFault(approval, uploads, facts));
      if (fault) {
        faults.push(fault);
        continue;
      }
      const push = plan?.trackingRef ? { checkout: root, commit, tracking_ref: plan.trackingRef } : undefined;
      const consumed_at = new Date(facts.now()).toISOString();
      ledger.spend(root, { version: 1, repo: recordKey, consumed_at, summary: approval.summary, push });
      return {};
    }
    return { minutes, fault: faults[0] ?? "it has no approval that is unspent" };
  });
}

function approvalRequest(
  { live: { repo }, config }: Case,
  principal: string,
  again: string,
  isRapid: boolean,
  facts: Facts,
): string {
  const summary = `Publish ${repo.head!.slice(0, 7)}: ${printable(repo.subject ?? "", 80)}`;
  const rapid = isRapid ? ["--rapid-redeploy", "--quote", QUOTE_PLACEHOLDER] : [];
  const approve = `${facts.host.self} ${
    shellLine(["--approve", repo.root!, ...rapid, "--summary", summary])
  }`;
  const ask = isRapid
    ? `tell ${principal} that this is a quick second publish, show the change`
    : `show ${principal} the change`;
  const who = config.confirm === "principal"
    ? "this records it, once they confirm it themselves"
    : "record that";
  return `${ask}, and ask whether it may go live. If the answer is yes, ${who}${
    isRapid ? ", quoting them" : ""
  }:${indented(approve)}
Then, within ${APPROVAL_MINUTES} minutes and as a command of its own:${indented(again)}`;
}

export async function judgeLivePublish(current: Case, facts: Facts): Promise<Verdict> {
  const { publish, live: { repo, site }, config } = current;
  const principal = printable(site?.principal ?? config.principal);
  const name = quoted(site?.label ?? site?.path ?? repo.root!, Infinity);
  const what = publish.kind === "push" ? `a push that would publish ${name}` : `a Pages deploy of ${name}`;
  const steps = [...current.steps, `It is ${what}.`];
  const refuse = (why: string, next: string): Verdict => block(steps, { what, why, next });

  if (site && !facts.isGranted(site.path)) {
    return refuse(
      "The guard was built before this site was configured.",
      `ask ${principal} to rebuild it with: ${facts.host.rebuild}`,
    );
  }
  if (repo.root === undefined || repo.head === undefined) {
    return refuse(
      "An approval is for the commit at a checkout's HEAD, and there is none.",
      `commit in a checkout, then ask ${principal} and publish from there.`,
    );
  }
  const plan = publish.kind === "push" ? await planPush(publish, current.live, facts) : undefined;
  const again = plan
    ? plan.plainArgs && shellLine(["git", "-C", repo.root, "push", ...plan.plainArgs])
    : plainDeploy(publish as Deploy);
  const oddity = publish.kind !== "push" && publish.oddity ? `uses ${publish.oddity}` : undefined;
  const fault = current.formFault ?? plan?.fault ?? oddity;
  if (fault) {
    const next = again
      ? `finish every other step first. Then run this as a command of its own, and you will be told how to ask:${
        indented(again)
      }`
      : plan
      ? `only a plain push of one branch can be approved. For anything else, ask ${principal} to do it by hand.`
      : `finish every other step first. Then, from the project's own folder, run ${LITERAL_DEPLOY} as a command of its own, with no variable, --cwd, --config or --dry-run.`;
    return refuse(
      `A publish needs the approval of ${principal} for one commit. No approval can cover this one, because it ${fault}.`,
      next,
    );
  }

  const isOnDisk = plan === undefined && facts.isGranted(repo.root) &&
    await siteHolding(repo.root, facts) !== undefined;
  const request = {
    repo,
    commit: repo.head,
    rules: site?.rules ?? {},
    remote: plan?.remote,
    now: facts.now(),
  };
  const report = await facts.dates({ ...request, workTree: isOnDisk ? repo.root : undefined });
  const objection = dateObjection(report, repo.root, plan?.remote ?? "origin", principal);
  if (objection) return block(steps, { what, ...objection });
  steps.push(
    `No date is in the future or changed, in ${counted(report.scanned, "post")} ${
      isOnDisk ? "on disk" : "at HEAD"
    }.`,
  );

  const { minutes, fault: unapproved } = await spend(current, plan, facts);
  if (unapproved === undefined) {
    return allow(
      steps,
      `${principal} approved commit ${repo.head.slice(0, 7)}, and this publish spends that approval.`,
    );
  }
  const why = minutes === undefined
    ? `Each publish needs a fresh approval from ${principal}, and ${unapproved}.`
    : `The last publish was ${
      counted(minutes, "minute")
    } ago. A rapid redeploy, within ${RAPID_MINUTES} minutes, needs a fresh approval that quotes ${principal}, and ${unapproved}.`;
  return refuse(
    why,
    approvalRequest(current, principal, again ?? lineOf(publish.invocation), minutes !== undefined, facts),
  );
}
