import { CLIENT_LIST } from "../../core/clients/mod.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { moveOldQuestions } from "../../guards/publish/approval/old_questions.ts";
import { Door } from "../../screening/door/door.ts";
import { formNamed } from "../build/build.ts";
import { compactCache } from "../build/cache.ts";
import { outcomeOf, OUTCOMES, printReport } from "../doctor/report.ts";
import { runChecks } from "../doctor/run_checks.ts";
import { defineCommand } from "../lib/command.ts";
import { lockInstall } from "../lib/lock.ts";
import { TERMINAL } from "../lib/dialogue.ts";
import { installedCommand, pathArgument } from "../lib/machine.ts";
import { canAsk, say, withProgress } from "../lib/terminal.ts";
import { withAttendance } from "../settings/record.ts";
import { applyPlan } from "../setup/apply.ts";
import { installedMachine, installedPrograms } from "../setup/installed.ts";
import { showNextSteps } from "../setup/next_steps.ts";
import { isUpToDate, planSetup } from "../setup/plan.ts";
import { ROUTING_HELP, ROUTING_OPTIONS } from "../setup/routing_edits.ts";
import { PROVIDER_FLAGS, PROVIDER_HELP } from "../setup/provider_options.ts";
import { choicesFrom } from "../setup/questions.ts";
import { showPlan } from "../setup/show_plan.ts";

export const setup = defineCommand({
  name: "setup",
  summary: "Configure, build and install the programs, add them to your clients, and check the result.",
  help: `Usage: gatehouse setup [options]

  --actions GROUP          ask before what cannot be taken back: recommended, all, or one group (repeatable)
  --ask COMMAND            ask before this command too (repeatable)
  --destinations           ask before anything is sent to someone whom you have not named
  --known-destination WHO  never ask about this ADDRESS, @DOMAIN or HOST (repeatable)
  --workspace DIR=ACCOUNT  calls made from DIR must act as ACCOUNT (repeatable)
${ROUTING_HELP}
  --site DIR               a push of the checkout at DIR goes live, and needs approval (repeatable)
  --live-branch NAME       of that site, or the only one: a push to any other branch passes (repeatable)
  --publish-command TEXT   of that site, or the only one: this command publishes it too (repeatable)
  --confirm WHO            principal: you are asked about each publish (default); chat: the agent records your yes
  --hook KEY               turn on a hook, the recommended ones, or all (repeatable)
${PROVIDER_HELP}
  --screen-mcp SERVER      screen this MCP server through a wrapper, which holds errors too (repeatable)
  --no-wrap                with --provider, wrap no other MCP server (default: each that can be)
  --remove-actions GROUP   stop asking about a group, a rule of yours, or all (repeatable)
  --remove-destinations    stop asking about destinations; your list stays
  --remove-workspace DIR   stop guarding that workspace (repeatable)
  --remove-site DIR        stop guarding that site (repeatable)
  --remove-hook KEY        turn off a hook, or all of them (repeatable)
  --remove-provider        stop screening; held mail and the audit stay
  --client NAME            ${CLIENT_LIST} (repeatable; default: those found here)
  --unattended CLIENT      nobody watches this client, so block instead of asking; --attended undoes it
  --form FORM              binary, script, or auto: binaries if Deno's runtime can be had (default)
  --compiler PATH          compile with another Deno
  --dry-run                show every change as a diff, and make none
  --yes                    do not ask; take the starter catalog if a hook needs one

With no options, the first run asks what to guard, and later runs apply your edits to the config files.
Exits 3 while a step is left that only you can take, such as trusting the hooks in a client.

Example:
  gatehouse setup --workspace ~/clients/acme=dana@acme.example`,
  options: {
    actions: { type: "string", multiple: true },
    ask: { type: "string", multiple: true },
    destinations: { type: "boolean" },
    "known-destination": { type: "string", multiple: true },
    workspace: { type: "string", multiple: true },
    ...ROUTING_OPTIONS,
    site: { type: "string", multiple: true },
    "live-branch": { type: "string", multiple: true },
    "publish-command": { type: "string", multiple: true },
    confirm: { type: "string" },
    hook: { type: "string", multiple: true },
    ...PROVIDER_FLAGS,
    "screen-mcp": { type: "string", multiple: true },
    "no-wrap": { type: "boolean" },
    "remove-actions": { type: "string", multiple: true },
    "remove-destinations": { type: "boolean" },
    "remove-workspace": { type: "string", multiple: true },
    "remove-site": { type: "string", multiple: true },
    "remove-hook": { type: "string", multiple: true },
    "remove-provider": { type: "boolean" },
    client: { type: "string", multiple: true },
    unattended: { type: "string", multiple: true },
    attended: { type: "string", multiple: true },
    form: { type: "string" },
    compiler: { type: "string" },
    "dry-run": { type: "boolean" },
    yes: { type: "boolean", short: "y" },
  },
  async run({ values }) {
    const form = formNamed(values.form);
    using _lock = values["dry-run"] ? undefined : await lockInstall();
    const host = withAttendance(installedMachine(), values);
    const dialogue = canAsk() && !values.yes ? TERMINAL : undefined;
    const { isFirstRun, ...choices } = await choicesFrom(values, host, dialogue);
    const compiler = values.compiler && pathArgument(values.compiler);
    const plan = await planSetup({ ...choices, form, compiler }, host);
    if (isFirstRun) say("");
    showPlan(plan, values["dry-run"] ?? false);
    if (values["dry-run"]) return 0;
    if (dialogue && !isUpToDate(plan) && !await dialogue.confirm("Go ahead?", true)) {
      throw new Refusal("Nothing was changed.");
    }
    const isFirstInstall = installedPrograms(host).length === 0;
    await applyPlan(plan, host);
    await moveOldQuestions(host);
    // This migrates what an earlier release has held.
    await new Door(host).tryToRecover();

    if (plan.build.programs.length === 0) {
      say("\nNothing is guarded now. Restart any running client.");
      say(`To remove the command too: ${installedCommand(host)} uninstall`);
      return 0;
    }
    const findings = await withProgress("Checking the result", () => runChecks(installedMachine()));
    say("");
    printReport(findings, host.home);
    const outcome = outcomeOf(findings);
    // A block from one guard would suggest that a broken install works.
    await showNextSteps(plan, isFirstInstall && outcome !== "unhealthy", installedMachine());
    compactCache(plan.build.dir);
    return OUTCOMES[outcome].code;
  },
});
