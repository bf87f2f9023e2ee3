/** The verdict on the acts of a shell command. */
import { type Act, type ActOf, ofKind, type Run } from "../../../core/acts/lib/act.ts";
import { pauseStep } from "../../../core/config/pause.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { askOwner, type Change } from "../../../core/protection/changes.ts";
import { changesByCommands } from "../../../core/protection/commands.ts";
import { recordsApproval, sendsPrompt } from "../../../core/protection/own_commands.ts";
import { protectingLedger } from "../../../core/protection/own_files.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { canGetCode, hasLiveCode } from "../approval/code.ts";
import { sitesAt } from "../deployers/lib/sites_at.ts";
import { publishesIn } from "../deployers/mod.ts";
import { mayPublish } from "../lib/concerns.ts";
import type { Facts } from "../lib/facts.ts";
import { endOfPause, passDuringPause } from "./paused.ts";
import { judgeTargets } from "./targets.ts";
import { askPrincipal, withoutConfig } from "./refusals.ts";

/** A yes runs the whole line, so one that may also publish or approve is not asked about. */
function judgeChanges(changes: Change[], isAlone: boolean): Verdict {
  if (isAlone) return askOwner(changes);
  return block([], {
    cause: "protected",
    what: `a command that would ${changes[0].act}`,
    why: "Only the owner decides that, and the same line may publish or record an approval.",
    next: "run each as a command of its own.",
  });
}

/** A prompt that an agent sends looks like the owner's, so none may be sent while one could approve. */
async function promptObjection(commands: readonly Run[], facts: Facts): Promise<Verdict | undefined> {
  const questions = commands.some(sendsPrompt) ? (await facts.ledger()).questions() : [];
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

/** Whether text that cannot be read may publish a site. Most tools deploy one only from its own folder. */
async function mayHidePublish(
  { mentions, limit, folder }: ActOf<"unreadable">,
  cwd: string,
  facts: Facts,
): Promise<boolean> {
  if (mentions.length === 0 && limit === undefined) return false;
  const folders = new Set([cwd, ...folder.known ? [folder.text] : []]);
  return mentions.some((kind) => kind !== "deploy") ||
    (await Promise.all([...folders].map((dir) => sitesAt(dir, facts)))).flat().length > 0;
}

function refuseUnreadable({ via, limit }: ActOf<"unreadable">, principal: string): Verdict {
  const source = via.length > 0 ? quoted(via[0]) : "It";
  return block([], {
    what: "a command that may publish",
    why: limit
      ? `It runs ${source}, and ${limit}.`
      : `${source} mentions a publish, but has a syntax error or builds its code as it runs, so what it does cannot be read.`,
    next:
      `${
        limit ? "run its steps directly" : "correct its quoting"
      }, or write the publish out as a command of its own. ` +
      `A live site then needs the approval of ${principal}.`,
    cause: limit ? "limit" : "unreadable_command",
  });
}

export async function judgeCommand(
  command: string,
  cwd: string,
  acts: readonly Act[],
  facts: Facts,
): Promise<Verdict> {
  const commands = ofKind(acts, "run").map(({ command }) => command);
  const [approval, isShapedSo] = [commands.find(recordsApproval), acts.some(mayPublish)];
  const changes = changesByCommands(acts, protectingLedger(facts.host));
  if (changes.length > 0) return judgeChanges(changes, !isShapedSo && !approval);
  const nothing = allow([], "It publishes nothing.");
  if (!isShapedSo && !approval && !commands.some(sendsPrompt)) return nothing;
  const [file, until] = [await facts.config(), endOfPause(facts)];
  if (file.state !== "loaded") {
    if (until) return allow([], pauseStep(until));
    return isShapedSo ? withoutConfig(file, "a command that may publish") : nothing;
  }
  const config = file.value;
  const prompting = await promptObjection(commands, facts);
  if (prompting) return prompting;
  const { publishes, isInListed } = await publishesIn(acts, cwd, config, facts);
  if (until) {
    if (approval && config.confirm === "principal") return askPrincipal(approval, config, []);
    return await passDuringPause(until, publishes, facts);
  }
  for (const act of ofKind(acts, "unreadable").filter(({ command }) => !isInListed(command))) {
    if (await mayHidePublish(act, cwd, facts)) return refuseUnreadable(act, printable(config.principal));
  }
  return await judgeTargets(command, cwd, publishes, approval, config, facts);
}
