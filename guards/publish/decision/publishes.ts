/** The verdict on the publishes that a line holds, of which an approval can cover only one. */
import { printable, quoted } from "../../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import type { Findings } from "../../../core/acts/commands.ts";
import { formFault } from "../command/form.ts";
import type { PublishConfig } from "../config/read.ts";
import type { Live, Publish } from "../deployers/lib/deployer.ts";
import type { Facts } from "../lib/facts.ts";
import { shown } from "../lib/invocation.ts";
import { judgeLivePublish } from "./gate.ts";
import { askPrincipal } from "./refusals.ts";
import { orListIt, scriptPublish } from "./script.ts";

const nameOf = (publish: Publish): string =>
  publish.shown ? quoted(publish.shown, 120) : shown(publish.invocation);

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

export async function judgePublishes(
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
          `finish every other step first, then run it alone with a literal path, as in \`${publish.example}\`. Only a live site then needs the approval of ${principal}.` +
          orListIt(publish, principal),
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
