/**
 * A script that publishes is approved as one publish: that command, at the commit at HEAD. It may do anything else
 * too, but all that it publishes must be that commit of one site.
 */
import { chainOf, type Run } from "../../../core/acts/lib/act.ts";
import type { UserEnv } from "../../../core/lib/host.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { RUNS_LATER } from "../../../core/shell/text_runners.ts";
import { fileNameOf, programOf } from "../../../core/shell/word.ts";
import { formFault } from "./form.ts";
import type { Deployment, Plan, Publish } from "../lib/publish.ts";
import type { Fault } from "../lib/faults.ts";
import { inputOf, SPELL_OUT, withoutNamedSecrets } from "../deployers/lib/typed.ts";
import type { Facts } from "../lib/facts.ts";
import { lineOf, wordText } from "../lib/invocation.ts";

/** What a line was found to publish. */
export interface Line {
  readonly command: string;
  /** Whether it also records an approval. */
  readonly approves: boolean;
  readonly deployments: ReadonlyMap<Publish, Deployment>;
  /** Whether it also has a publish whose repository cannot be told. */
  readonly hasDoubt: boolean;
}

/** The command of the line that runs the script that this is in. A git alias or a quoted command is no script. */
function callerOf({ command: { parent, via } }: Publish): Run | undefined {
  const [root] = chainOf(parent);
  if (root === undefined || root.via.length > 0 || programOf(root.words[0]) === "git") return undefined;
  const isScript = via.some((label) => label !== programOf(root.words[0]));
  return isScript && !RUNS_LATER.includes(via[0]) ? root : undefined;
}

const safeLine = (caller: Run): string =>
  lineOf({ ...caller, words: withoutNamedSecrets(caller.words) }) + inputOf(caller).shown;

/** With the variables that the line sets for it. */
function commandOf(caller: Run, line: string): string {
  const set = [...new Set(line.match(/\b[a-z_]\w{0,200}(?==)/gi))].flatMap((name) => {
    const value = Object.hasOwn(caller.env, name) ? caller.env[name] : undefined;
    if (value === undefined) return [];
    const [{ text, known }] = withoutNamedSecrets([{ ...value, text: `${name}=${value.text}` }]);
    return `${name}=${wordText({ text: text.slice(name.length + 1), known })}`;
  });
  return [...set, safeLine(caller)].join(" ");
}

/** For a script that the guard cannot approve as it reads it. */
export const orListIt = (publish: Publish, principal: string): string =>
  callerOf(publish)
    ? ` If that script is how the site is published, ask ${principal} to list it with \`gatehouse setup --publish-command\`. It can then be approved whole.`
    : "";

/** Why what this step publishes may not be what is there now. */
async function stepFault(
  publish: Publish,
  deployment: Deployment,
  plan: Plan,
  facts: Pick<Facts, "inspect">,
): Promise<Fault | undefined> {
  const later = publish.command.via.find((label) => RUNS_LATER.includes(label));
  if (later) return { kind: "deferred", detail: later };
  for (const { dir, command, keepsFiles } of publish.moves) {
    if (keepsFiles && plan.datesFrom === "disk") continue;
    if (
      !dir.known || (await facts.inspect({ dir: dir.text })).repository?.gitDir === deployment.repo.gitDir
    ) {
      return { kind: "moves_head", detail: command };
    }
  }
}

/** What is wrong with the line around the script. */
function lineFault(caller: Run, publish: Publish, line: Line, host: UserEnv): Fault | undefined {
  const { command, approves, deployments } = line;
  if (approves) return { kind: "with_approval" };
  const launcher = new RegExp(`^${fileNameOf(caller.words[0]).replace(/\W/g, "\\$&")}$`);
  const fault = formFault(
    command,
    { ...publish, command: caller, moves: [], launcher, takesVariables: true },
    host,
  );
  if (fault) return fault;
  const isFromFirst = ({ command }: Publish): boolean => chainOf(command.parent)[0]?.isFirst === true;
  if (![...deployments.keys()].every(isFromFirst)) return { kind: "not_alone" };
}

async function planScript(caller: Run, line: Line, facts: Pick<Facts, "host" | "inspect">): Promise<Plan> {
  const [[first, { repo, action }]] = line.deployments;
  const [script] = first.command.via;
  const plans: Plan[] = [];
  if (!caller.cwd.known) {
    const advice = (): string => "name its folder literally. Only a live site then needs an approval.";
    return { destination: [], datesFrom: "commit", fault: { kind: "unknown_folder", script }, advice };
  }
  for (const [publish, deployment] of line.deployments) {
    const isOneSite = deployment.repo.gitDir === repo.gitDir;
    if (!isOneSite || deployment.action?.name !== action?.name) {
      const kind = isOneSite ? "several_approvals" : "several_checkouts";
      const advice = (): string =>
        "run each of its publishes as a command of its own, so that each can be approved.";
      return { ...plans[0], fault: { kind, script }, plainForm: undefined, advice };
    }
    const plan = await deployment.plan(true);
    if (plan.fault) {
      const advice = (principal: string): string => plan.advice(principal) + orListIt(first, principal);
      return { ...plan, fault: { ...plan.fault, script }, advice };
    }
    if (line.hasDoubt) return { ...plan, fault: { kind: "unknown_target", script } };
    const fault = await stepFault(publish, deployment, plan, facts);
    if (fault) return { ...plan, fault: { ...fault, script } };
    plans.push(plan);
  }
  const places = new Map(plans.map(({ destination }) => [JSON.stringify(destination), destination]));
  const updates = new Map(
    plans.flatMap(({ updates = [] }) => updates).map((one) => [JSON.stringify(one), one]),
  );
  const push = plans.find(({ datesFrom }) => datesFrom === "commit");
  const upload = plans.find(({ datesFrom }) => datesFrom === "disk");
  const fault = lineFault(caller, first, line, facts.host);
  return {
    ...push ?? plans[0],
    destination: [...[...places.values()].flat(), { noun: "by running", name: safeLine(caller) }],
    fault: fault && { ...fault, script },
    plainForm: inputOf(caller).isWritten
      ? `${shellLine(["cd", resolve(caller.cwd.text)])} && ${commandOf(caller, line.command)}`
      : undefined,
    advice: () => `finish every other step first. Then run the script as a command of its own.${SPELL_OUT}`,
    datesFrom: (upload ?? plans[0]).datesFrom,
    mayPush: push !== undefined || plans.some(({ mayPush, remote }) => mayPush || remote !== undefined),
    addresses: plans.some(({ mayPush }) => mayPush)
      ? undefined
      : plans.flatMap(({ addresses = [] }) => addresses),
    updates: updates.size > 0 ? [...updates.values()] : undefined,
    uploads: upload?.uploads,
    mayCommit: plans.some(({ mayCommit }) => mayCommit),
    // One ref cannot show whether all of them landed.
    trackingRef: places.size === 1 ? push?.trackingRef : undefined,
    script: { name: script, pushesToo: push !== undefined && upload !== undefined },
  };
}

/** All that the line publishes as one publish, if its first is in a script. */
export function scriptPublish(line: Line, facts: Pick<Facts, "host" | "inspect">): Deployment | undefined {
  const [[publish, deployment]] = line.deployments;
  const caller = callerOf(publish);
  return caller && { ...deployment, plan: () => planScript(caller, line, facts) };
}
