/** The verdict on a command in which a rough reading found something, and on an MCP call. */
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { directoryOf } from "../../../core/clients/tools.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../../core/config/pause.ts";
import { SITES_FILE } from "../../../core/config/places.ts";
import type { ConfigState } from "../../../core/config/read.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { publishArea } from "../../../core/protection/areas.ts";
import { askOwner, type Change } from "../../../core/protection/changes.ts";
import type { Invocation } from "../../../core/shell/types.ts";
import { literal } from "../../../core/shell/word.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { textOfCall } from "../approval/answers.ts";
import { hasExpired } from "../approval/code.ts";
import { type Findings, findingsIn } from "../command/findings.ts";
import { formFault } from "../command/form.ts";
import type { PublishConfig } from "../config/read.ts";
import { readMcpCall } from "../deployers/forge/mcp.ts";
import { targetOfCall } from "../deployers/forge/target.ts";
import type { Live, Publish, Target } from "../deployers/lib/deployer.ts";
import { sitesAt } from "../deployers/lib/site_deploy.ts";
import type { Facts } from "../lib/facts.ts";
import { lineOf, shown } from "../lib/invocation.ts";
import { judgeLivePublish } from "./gate.ts";
import { passDuringPause } from "./paused.ts";
import { scriptPublish } from "./script.ts";

const nameOf = (publish: Publish): string =>
  publish.shown ? quoted(publish.shown, 120) : shown(publish.invocation);

function withoutConfig(
  file: Exclude<ConfigState<PublishConfig>, { state: "loaded" }>,
  what: string,
): Verdict {
  const [why, fix] = file.state === "broken" ? [file.problem, file.fix] : [
    `There is no config at ${quoted(file.path, Infinity)}.`,
    "run `gatehouse setup --site DIR` for each site",
  ];
  return block(["It is shaped like a publish."], {
    what,
    why,
    next: `nothing shows which repositories go live. Ask the owner to ${fix}`,
    cause: "config",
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
    cause: "agent_approval",
  });
  return {
    ...refusal,
    action: "ask",
    question: `The agent is recording your approval of a publish. Allow it only if you gave one: ${line}`,
  };
}

/** What else in the line keeps an approval from covering its publish, in words that follow "it". */
function companyFault(readings: Findings[], lives: Live[]): string | undefined {
  if (readings.some(({ approvals }) => approvals.length > 0)) return "is in the same line as an approval";
  if (readings.some(({ publishes }) => publishes.length > 1)) {
    return "is one of several publishes in the line";
  }
  const isOneTarget = lives.length === readings.flatMap(({ publishes }) => publishes).length &&
    lives.every(({ repo }) => repo.gitDir === lives[0].repo.gitDir);
  if (!isOneTarget) return "has a `..` after a symlink, which may lead to either of two repositories";
}

async function judgePublishes(
  command: string,
  cwd: string,
  readings: Findings[],
  config: PublishConfig,
  facts: Facts,
): Promise<Verdict> {
  const principal = printable(config.principal);
  const steps = new Set<string>();
  const lives = new Map<Publish, Live>();
  let doubtful: Verdict | undefined;
  // One at a time, since each may start git.
  for (const publish of readings.flatMap(({ publishes }) => publishes)) {
    const target = await publish.target(config);
    if ("live" in target) lives.set(publish, target.live);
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
          `finish every other step first, then run it alone with a literal path, as in \`${publish.example}\`. Only a live site then needs the approval of ${principal}.`,
        cause: "unknown_target",
      });
    }
  }
  if (lives.size > 0) {
    const [[publish, live]] = lives;
    const script = scriptPublish({ command, readings, lives, hasDoubt: doubtful !== undefined }, facts);
    const fault = script
      ? undefined
      : formFault(command, publish, facts.host) ?? companyFault(readings, [...lives.values()]);
    return await judgeLivePublish({
      command,
      cwd,
      publish,
      live: script ?? live,
      config,
      formFault: fault,
      steps: [...steps],
    }, facts);
  }
  if (doubtful) return doubtful;
  const [approval] = readings.flatMap(({ approvals }) => approvals);
  if (approval && config.confirm === "principal") return askPrincipal(approval, config, [...steps]);
  return allow([...steps], "It publishes no live site.");
}

/** A yes runs the whole line, so one that may also publish or approve is not asked about. */
function judgeChanges(changes: Change[], readings: Findings[]): Verdict {
  const isAlone = readings.every(({ mayPublish, approvals }) => !mayPublish && approvals.length === 0);
  if (isAlone) return askOwner(changes);
  return block([], {
    cause: "protected",
    what: `a command that would ${changes[0].act}`,
    why: "Only the owner decides that, and the same line may publish or record an approval.",
    next: "run each as a command of its own.",
  });
}

/** A prompt that an agent sends looks like the owner's, so none may be sent while one could approve. */
async function promptObjection(readings: Findings[], facts: Facts): Promise<Verdict | undefined> {
  const [sender] = readings.flatMap(({ prompts }) => prompts);
  const questions = sender ? (await facts.ledger()).questions() : [];
  if (!questions.some(({ code, asked_at }) => code && !hasExpired(asked_at, facts.now()))) return undefined;
  return block([], {
    what: "a command that sends a session a prompt",
    why: "A publish is waiting for a code that only the owner may type.",
    next: "end your turn, and let the owner answer. Send the prompt after that.",
    cause: "code_pending",
  });
}

/** The verdict on a call of any tool but the shell. */
export async function decideOnToolCall(call: ToolCall, facts: Facts): Promise<Verdict> {
  const found = readMcpCall(call);
  if (found === undefined) return allow([], "It is neither a shell command nor a tool call that publishes.");
  const file = await facts.config();
  const until = pausedUntil("publish-guard", pausesIn(SITES_FILE, facts.host), facts.host, facts.now());
  const what = `${quoted(call.tool)}, which may publish`;
  if (file.state !== "loaded") return until ? allow([], pauseStep(until)) : withoutConfig(file, what);
  const [config, cwd] = [file.value, directoryOf(call, facts.host.home)];
  const target = (): Promise<Target> =>
    targetOfCall({ ...found, cwd: literal(cwd), isToolCall: true }, facts);
  if (until) return await passDuringPause(until, [{ target }], config, facts);
  const result = await target();
  if ("harmless" in result) return allow([result.harmless], "It publishes no live site.");
  if ("live" in result) {
    return await judgeLivePublish(
      { command: textOfCall(call), cwd, live: result.live, config, steps: [] },
      facts,
    );
  }
  const why = "doubt" in result ? result.doubt : result.ownerOnly;
  return block([], {
    what,
    why,
    next: `ask ${printable(config.principal)} to do it by hand.`,
    cause: "owner_only",
  });
}

export async function decideOnFindings(
  command: string,
  cwd: string,
  rough: Findings[],
  facts: Facts,
): Promise<Verdict> {
  const changes = rough.flatMap(({ changes }) => changes);
  if (changes.length > 0) return judgeChanges(changes, rough);
  const file = await facts.config();
  const until = pausedUntil("publish-guard", pausesIn(SITES_FILE, facts.host), facts.host, facts.now());
  if (file.state !== "loaded") {
    if (until) return allow([], pauseStep(until));
    return rough.some(({ mayPublish }) => mayPublish)
      ? withoutConfig(file, "a command that may publish")
      : allow([], "It publishes nothing.");
  }
  const config = file.value;
  const readings = await findingsIn(command, cwd, facts, true);

  const [tampered] = readings.flatMap((found) => found.tampered);
  if (tampered) return block([], publishArea(facts.host, config.principal).objection(tampered));
  const prompting = await promptObjection(readings, facts);
  if (prompting) return prompting;
  if (until) {
    const [approval] = readings.flatMap(({ approvals }) => approvals);
    if (approval && config.confirm === "principal") return askPrincipal(approval, config, []);
    return await passDuringPause(until, readings.flatMap(({ publishes }) => publishes), config, facts);
  }
  const inSites = readings.flatMap((found) => found.siteMentions);
  const isInSite = inSites.length > 0 && (await sitesAt(cwd, facts)).length > 0;
  // Only a site's scripts are read, so a mention in one counts from anywhere.
  const [via] = [
    ...readings.flatMap((found) => found.mentions),
    ...inSites.filter((via) => isInSite || via.length > 0),
  ];
  if (via === undefined) return await judgePublishes(command, cwd, readings, config, facts);
  const [source, principal] = [via.length > 0 ? quoted(via[0]) : "It", printable(config.principal)];
  return block([], {
    what: "a command that may publish",
    why:
      `${source} mentions a publish, but has a syntax error or builds its code as it runs, so what it does cannot be read.`,
    next:
      `correct its quoting, or write the publish out as a command of its own. A live site then needs the approval of ${principal}.`,
    cause: "unreadable_command",
  });
}
