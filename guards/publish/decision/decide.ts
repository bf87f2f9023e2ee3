/** The verdict on a command that a quick check could not clear. The same import brings the one on an MCP call. */
import { pauseStep } from "../../../core/config/pause.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { askOwner, type Change } from "../../../core/protection/changes.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { canGetCode, hasLiveCode } from "../approval/code.ts";
import { type Findings, findingsIn } from "../../../core/acts/commands.ts";
import { sitesAt } from "../deployers/lib/site_deploy.ts";
import type { Facts } from "../lib/facts.ts";
import { endOfPause, passDuringPause } from "./paused.ts";
import { judgePublishes } from "./publishes.ts";
import { askPrincipal, withoutConfig } from "./refusals.ts";

export { decideOnToolCall } from "./tool_call.ts";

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
  if (!questions.some((one) => one.code ? hasLiveCode(one, facts.now()) : canGetCode(one, facts.now()))) {
    return undefined;
  }
  return block([], {
    what: "a command that sends a session a prompt",
    why: "A publish is waiting for a code that only the owner may type.",
    next: "end your turn, and let the owner answer. Send the prompt after that.",
    cause: "code_pending",
  });
}

export async function decideOnCommand(command: string, cwd: string, facts: Facts): Promise<Verdict> {
  const rough = await findingsIn(command, cwd, facts, false);
  if (rough.every(({ isEmpty }) => isEmpty)) return allow([], "It publishes nothing.");
  const changes = rough.flatMap(({ changes }) => changes);
  if (changes.length > 0) return judgeChanges(changes, rough);
  const file = await facts.config();
  const until = endOfPause(facts);
  if (file.state !== "loaded") {
    if (until) return allow([], pauseStep(until));
    return rough.some(({ mayPublish }) => mayPublish)
      ? withoutConfig(file, "a command that may publish")
      : allow([], "It publishes nothing.");
  }
  const config = file.value;
  const readings = await findingsIn(command, cwd, facts, true);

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
