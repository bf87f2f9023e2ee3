/** What setup ends with. */
import { exists, realPath } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { screening } from "../../screening/command/program.ts";
import { installDir } from "../lib/machine.ts";
import { CHECKOUT, commandDir, IN_CHECKOUT, isGlobalCommand } from "../lib/self.ts";
import { say, sayWrapped, withTilde } from "../lib/terminal.ts";
import { isOnPath, pathAdvice } from "./path_advice.ts";
import { isUpToDate, type SetupPlan } from "./plan.ts";
import { showBlock } from "./show_block.ts";

const SCREENING = `
Screening is off. It has a model of your choice check the mail and pages that an agent reads for hidden \
instructions. To turn it on, run \`gatehouse setup --provider URL\`; see docs/screening.md.`;

/** By the way that the running command was installed. */
function upgradeAdvice(host: Pick<Host, "home">): string {
  if (!IN_CHECKOUT) {
    return realPath(commandDir()) === realPath(installDir(host))
      ? "To upgrade, run the setup of a newer clone or archive. This copy cannot upgrade itself."
      : "To upgrade, unpack a newer archive and run its `gatehouse/gatehouse setup`.";
  }
  const folder = withTilde(shellWord(CHECKOUT), host.home);
  const setup = isGlobalCommand() ? "gatehouse setup" : "scripts/deno task setup";
  return exists(`${CHECKOUT}/.git`)
    ? `To upgrade, run:\n  cd ${folder} && git pull && ${setup}`
    : `To upgrade, put the newer source in ${folder}, and run \`${setup}\` there.`;
}

/** A newcomer also learns of screening, and sees a guard at work. */
export async function showNextSteps(plan: SetupPlan, isNewcomer: boolean, host: Host): Promise<void> {
  const { programs } = plan.build;
  if (isNewcomer && !programs.includes(screening)) sayWrapped(SCREENING);
  if (isNewcomer) await showBlock(programs, host);
  say("\nRestart any running client. `gatehouse status` shows what is guarded.");
  if (!isOnPath(host)) say(pathAdvice(host));
  // Someone whose setup found nothing to do may have expected an upgrade.
  if (isNewcomer || isUpToDate(plan)) say(upgradeAdvice(host));
}
