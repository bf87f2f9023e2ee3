/** The verdict on the acts of a shell command. */
import { type Act, type ActOf, ofKind } from "../../../core/acts/lib/act.ts";
import { pauseStep } from "../../../core/config/pause.ts";
import { exists } from "../../../core/lib/files.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { allow, block, type Verdict } from "../../../core/verdict.ts";
import { lostSites } from "../deployers/lib/lost_sites.ts";
import { sitesAt } from "../deployers/lib/sites_at.ts";
import { publishesIn } from "../deployers/mod.ts";
import { isPublishing, mayPublish } from "../lib/concerns.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import type { Origin } from "../lib/origin.ts";
import { endOfPause, passDuringPause } from "./paused.ts";
import { judgeTargets } from "./targets.ts";
import { askPrincipal, withoutConfig } from "./refusals.ts";

/** Whether text that cannot be read may publish a site. Most tools deploy one only from its own folder. */
async function mayHidePublish(
  act: ActOf<"unreadable">,
  cwd: string,
  facts: SiteFacts,
): Promise<boolean> {
  if (!mayPublish(act)) return false;
  const { mentions, folder } = act;
  const folders = new Set([cwd, ...folder.known ? [folder.text] : []]);
  // A shell that waits for commands may enter any site.
  return act.isTyped || mentions.some((kind) => isPublishing(kind) && kind !== "deploy") ||
    (await Promise.all([...folders].map((dir) => sitesAt(dir, facts)))).flat().length > 0;
}

function refuseUnreadable(
  { via, tool, limit, isForeign, isTyped }: ActOf<"unreadable">,
  principal: string,
): Verdict {
  const source = via.length > 0 ? quoted(via[0]) : "It";
  const refuse = (why: string, next: string): Verdict =>
    block([], {
      what: isTyped ? "an interactive shell" : "a command that may publish",
      why,
      next: `${next}. A live site then needs the approval of ${principal}.`,
      cause: limit ? "limit" : "unreadable_command",
    });
  const alone = "write the publish out as a command of its own";
  if (isTyped) {
    return refuse(
      "No guard is shown what is typed into a running shell, so it could enter a live site and publish it unseen.",
      "run each command as a call of its own, as in `bash -c 'COMMAND'`",
    );
  }
  if (limit) return refuse(`It runs ${source}, and ${limit}.`, `run its steps directly, or ${alone}`);
  if (isForeign) {
    return refuse(
      `${source} mentions a publish in code for ${
        quoted(tool)
      }, which can start programs but cannot be read.`,
      `${alone}, in bash or zsh. If the words are only text, write them with a file tool`,
    );
  }
  return refuse(
    `${source} mentions a publish, but has a syntax error or builds its code as it runs, so what it does cannot be read.`,
    `correct its quoting, or ${alone}`,
  );
}

export async function judgeCommand(
  acts: readonly Act[],
  cwd: string,
  origin: Origin,
  facts: Facts,
): Promise<Verdict> {
  const approval = ofKind(acts, "approve").at(0)?.command;
  const [isShapedSo, nothing] = [acts.some(mayPublish), allow([], "It publishes nothing.")];
  if (!isShapedSo && !approval) return nothing;
  const [file, until] = [facts.config(), endOfPause(facts)];
  if (file.state !== "loaded") {
    if (until) return allow([], pauseStep(until));
    return isShapedSo ? withoutConfig(file, "a command that may publish") : nothing;
  }
  const config = file.value;
  if (facts.past && acts.some((act) => mayPublish(act) && act.folder.known && !exists(act.folder.text))) {
    facts.past.unchecked.set("publish", "a live site");
    return allow([], "Its folder is gone.");
  }
  const { publishes, isInListed } = await publishesIn(acts, cwd, config, facts);
  if (until) {
    if (approval && config.confirm === "principal") return askPrincipal(approval, config, []);
    return await passDuringPause(until, publishes);
  }
  for (const act of ofKind(acts, "unreadable").filter(({ command }) => !isInListed(command))) {
    if (await mayHidePublish(act, cwd, facts)) return refuseUnreadable(act, printable(config.principal));
  }
  const verdict = await judgeTargets(publishes, origin, approval, config, facts);
  const [lost] = verdict.action === "allow" && isShapedSo ? await lostSites(facts) : [];
  if (lost === undefined) return verdict;
  const [site, path] = [lost, file.path].map((one) => quoted(one, Infinity));
  return {
    ...verdict,
    notice: `Gatehouse is not guarding ${site}, which is no git checkout. Correct that path in ${path}.`,
  };
}
