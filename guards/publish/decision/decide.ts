/** The verdict on a call in which the survey found something. */
import type { ConfigState } from "../../../core/config/read.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import type { Invocation } from "../../../core/shell/types.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import type { PublishConfig } from "../config/read.ts";
import type { Facts } from "../lib/facts.ts";
import { formFault, lineOf } from "../command/form.ts";
import { judgeLivePublish } from "./gate.ts";
import { type Findings, findingsIn, type Publish } from "../command/findings.ts";
import { type Live, targetOfDeploy, targetOfPush } from "../deployers/lib/site_match.ts";
import { refuseTampering } from "./tamper_verdict.ts";

const shown = (invocation: Invocation): string => quoted(lineOf(invocation), 120);

function withoutConfig(
  file: Exclude<ConfigState<PublishConfig>, { state: "loaded" }>,
  readings: Findings[],
): Verdict {
  if (readings.every(({ publishes, obscure }) => publishes.length + obscure.length === 0)) {
    return allow([], "It publishes nothing.");
  }
  const [why, fix] = file.state === "broken" ? [file.problem, file.fix] : [
    `There is no config at ${quoted(file.path, Infinity)}.`,
    "run `gatehouse setup --site DIR` for each site",
  ];
  return block(["It is shaped like a publish."], {
    what: "a command that may publish",
    why,
    next: `nothing shows which repositories go live. Ask the owner to ${fix}`,
  });
}

function askPrincipal(approval: Invocation, { principal }: PublishConfig, steps: readonly string[]): Verdict {
  const line = printable(
    (approval.cwd.known ? `${shellLine(["cd", resolve(approval.cwd.text)])} && ` : "") + lineOf(approval),
  );
  const refusal = block(steps, {
    what: "an agent from recording an approval",
    why: `The config says that ${printable(principal)} confirms each publish in person.`,
    next: `ask ${printable(principal)} to run this in their own terminal, then publish:\n  ${line}`,
  });
  return {
    ...refusal,
    action: "ask",
    question: `The agent is recording your approval of a publish. Allow it only if you gave one: ${line}`,
  };
}

async function judgePublishes(
  command: string,
  readings: Findings[],
  config: PublishConfig,
  steps: string[],
  facts: Facts,
): Promise<Verdict | undefined> {
  const principal = printable(config.principal);
  const publishes = readings.flatMap((found) => found.publishes);
  const worker = publishes.find(({ kind }) => kind === "worker");
  if (worker && config.gatesWorkers) {
    const why =
      "The config sets gate_workers, and no approval covers a Worker deploy or a remote D1 command.";
    return block(steps, { what: shown(worker.invocation), why, next: `ask ${principal} to run it by hand.` });
  }
  if (worker) steps.push("Worker and D1 commands are not gated.");

  const gated = publishes.filter(({ kind }) => kind !== "worker");
  const targets = await Promise.all(
    gated.map((one) => one.kind === "push" ? targetOfPush(one, facts) : targetOfDeploy(one, facts)),
  );
  const lives: { publish: Publish; live: Live }[] = [];
  let doubtful: Verdict | undefined;
  for (const [index, target] of targets.entries()) {
    const publish = gated[index];
    if ("live" in target) lives.push({ publish, live: target.live });
    else if ("harmless" in target) steps.push(`${shown(publish.invocation)}: ${target.harmless}`);
    else {
      const alone = publish.kind === "push"
        ? "git -C /path/to/repo push REMOTE BRANCH"
        : "cd /path/to/site && npx wrangler pages deploy FOLDER";
      doubtful ??= block(steps, {
        what: `${shown(publish.invocation)}, which may publish a live site`,
        why: `Its repository cannot be told, because ${target.doubt}.`,
        next:
          `finish every other step first, then run it alone with a literal path, as in \`${alone}\`. Only a live site then needs the approval of ${principal}.`,
      });
    }
  }
  if (lives.length === 0) return doubtful;

  const [{ publish, live }] = lives;
  const isOneTarget = lives.length === gated.length &&
    lives.every((other) => other.live.repo.gitDir === live.repo.gitDir);
  const fault = formFault(command, publish, facts.host) ??
    (readings.some(({ approvals }) => approvals.length > 0)
      ? "is in the same line as an approval"
      : readings.some(({ publishes }) => publishes.length > 1)
      ? "is one of several publishes in the line"
      : isOneTarget
      ? undefined
      : "has a `..` after a symlink, which may lead to either of two repositories");
  return await judgeLivePublish(
    { publish, live, config, formFault: fault, steps: [...new Set(steps)] },
    facts,
  );
}

export async function decideOnFindings(
  command: string,
  cwd: string,
  rough: Findings[],
  facts: Facts,
): Promise<Verdict> {
  const file = await facts.config();
  if (file.state !== "loaded") return withoutConfig(file, rough);
  const config = file.value;
  const readings = await findingsIn(command, cwd, facts, true);

  const [tampered] = readings.flatMap((found) => found.tampered);
  if (tampered) return refuseTampering(tampered, config, facts.host);
  const [via] = readings.flatMap((found) => found.obscure);
  if (via) {
    return block([], {
      what: "a command that may publish",
      why: `${
        via.length > 0 ? quoted(via[0]) : "It"
      } mentions a publish, but has a syntax error or builds its code as it runs, so what it does cannot be read.`,
      next:
        `correct its quoting, or write the publish out as a command of its own. A live site then needs the approval of ${
          printable(config.principal)
        }.`,
    });
  }
  const steps: string[] = [];
  const verdict = await judgePublishes(command, readings, config, steps, facts);
  if (verdict) return verdict;
  const [approval] = readings.flatMap((found) => found.approvals);
  if (approval && config.confirm === "principal") return askPrincipal(approval, config, steps);
  return allow([...new Set(steps)], "It publishes no live site.");
}
