import $ from "dax";
import type { Client } from "../../core/clients/lib/client.ts";
import { CLIENT_LIST, clientNamed, CLIENTS } from "../../core/clients/mod.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { DEFAULT_DIALECT, DIALECTS } from "../../screening/providers/dialects.ts";
import { screening } from "../../screening/command/program.ts";
import {
  type BuildRequest,
  expectedForm,
  formNamed,
  type Job,
  pendingJobs,
  runJobs,
} from "../build/build.ts";
import { outcomeOf, printReport } from "../doctor/report.ts";
import { runChecks } from "../doctor/run_checks.ts";
import { defineCommand } from "../lib/command.ts";
import { installDir, installedCommand, pathArgument } from "../lib/machine.ts";
import { configuredPrograms, inspectedFiles, setupExamples } from "../lib/programs.ts";
import { ownCommand } from "../lib/self.ts";
import { canAsk, say, withProgress } from "../lib/terminal.ts";
import { planWrapping, pruneWrapping, type Wrapping, writeWrapping } from "../mcp/wrapping.ts";
import { guardedClients, presentClients } from "../settings/clients.ts";
import { type Change, diffOf } from "../settings/document.ts";
import { recordClients, withAttendance } from "../settings/record.ts";
import { askForOptions, configChanges } from "../setup/config_edits.ts";
import { offerCatalog } from "../setup/hook_edits.ts";
import { installCommand, saveAll, wiringChanges } from "../setup/install.ts";
import { installedMachine } from "../setup/installed.ts";

const DIALECT_HELP = `${Object.keys(DIALECTS).join(", ")} (default: by the URL, else ${DEFAULT_DIALECT})`;

/** Clients already guarded stay guarded; the first setup takes every client it finds, unless told which. */
function clientsToWire(names: readonly string[], host: Host): Client[] {
  const chosen = [...names.map(clientNamed), ...guardedClients(host)];
  return chosen.length > 0 ? CLIENTS.filter((client) => chosen.includes(client)) : presentClients(host);
}

async function refuseBrokenConfig(programs: readonly Program[], host: Host): Promise<void> {
  for (const config of inspectedFiles(programs)) {
    const fault = (await config.inspect(host)).find(({ name, status }) =>
      name === "config" && status === "fail"
    );
    if (fault) {
      throw new Refusal(`${fault.detail}\nNothing was changed. Please ${fault.fix}, then run setup again.`);
    }
  }
}

function showPlan(
  jobs: readonly Job[],
  { dir, form }: BuildRequest,
  changes: readonly Change[],
  asDiff: boolean,
): void {
  const sizes = {
    auto: "about 80 MB as a binary, else a small script",
    binary: "about 80 MB",
    script: "a small script",
  };
  for (const { program, flags } of jobs) {
    say(`Build ${dir}/${program.name} (${sizes[form]})\n  ${flags.join("\n  ")}`);
  }
  if (jobs.length > 0) say("Keep the gatehouse command and one copy of Deno beside it (about 100 MB)");
  for (const change of changes) say(asDiff ? diffOf(change) : `Edit ${change.document.path}`);
  if (jobs.length + changes.length === 0) say("The config, the programs and the wiring are up to date.");
}

export const setup = defineCommand({
  name: "setup",
  summary: "Configure, build and install the programs, wire them into your clients, and check the result.",
  help: `Usage: gatehouse setup [options]

  --workspace DIR=ACCOUNT  calls made from DIR must act as ACCOUNT (repeatable)
  --site DIR               a push of the checkout at DIR goes live, and needs approval (repeatable)
  --hook KEY               turn on a hook, or all of them (repeatable)
  --provider URL           screen what comes in and goes out with this provider, or with mesh:HANDLE
  --dialect D              ${DIALECT_HELP}
  --credential-env NAME    the variable that holds the provider's key
  --service-account-env NAME
                           for model-armor, the variable that names a Google key file
  --screen-mcp SERVER      screen this MCP server through a wrapper, which holds errors too (repeatable)
  --client NAME            ${CLIENT_LIST} (repeatable; default: those found here)
  --unattended CLIENT      nobody watches this client, so block in place of asking; --attended undoes it
  --form FORM              binary, script, or auto: binaries if Deno's runtime can be had (default)
  --compiler PATH          compile with another Deno
  --dry-run                show every change as a diff, and make none
  --yes                    do not ask; take the starter catalog if a hook needs one

With no options it brings the install up to date with the config files.

Example:
  gatehouse setup --workspace ~/clients/acme=dana@acme.example`,
  options: {
    workspace: { type: "string", multiple: true },
    site: { type: "string", multiple: true },
    hook: { type: "string", multiple: true },
    provider: { type: "string" },
    dialect: { type: "string" },
    "credential-env": { type: "string" },
    "service-account-env": { type: "string" },
    "screen-mcp": { type: "string", multiple: true },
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
    const host = withAttendance(installedMachine(), values);
    const clients = clientsToWire(values.client ?? [], host);
    const asks = canAsk() && !values.yes;

    let edits = configChanges(values, host);
    if (asks && edits.length === 0 && configuredPrograms(host).length === 0) {
      edits = configChanges(askForOptions(), host);
    }
    edits.push(...await offerCatalog(values.hook ?? [], values.yes ?? false, host));
    const drafts = new Map(edits.map(({ document, text }) => [document.path, text]));
    const configured = { ...host, drafts };
    const wrap = (): Wrapping =>
      planWrapping(clients, values["screen-mcp"] ?? [], screening.isConfigured(configured), configured);
    const wrapping = wrap();
    const drafted = { ...host, drafts: new Map([...drafts, ...wrapping.files]) };
    const programs = configuredPrograms(drafted);
    await refuseBrokenConfig(programs, drafted);
    if (programs.length === 0) {
      const leftover = guardedClients(host).length > 0
        ? ` To remove what is installed, run \`${ownCommand()} uninstall\`.`
        : "";
      throw new Refusal(`There is nothing to set up yet. Run ${setupExamples(ownCommand())}.${leftover}`);
    }

    const compiler = values.compiler && pathArgument(values.compiler);
    const request = { programs, host: drafted, dir: installDir(host), form, compiler };
    const jobs = await withProgress("Preparing the programs", () => pendingJobs(request));
    const tried = expectedForm(request);
    const expected = new Map(jobs.map(({ program }) => [program, tried]));
    const changes = [...edits, ...wrapping.changes, ...wiringChanges(clients, programs, drafted, expected)];
    const isDryRun = values["dry-run"] ?? false;
    showPlan(jobs, { ...request, form: tried === "script" ? tried : form }, changes, isDryRun);
    if (isDryRun) return 0;
    if (asks && jobs.length + changes.length > 0 && !await $.confirm("Go ahead?", { default: true })) {
      throw new Refusal("Nothing was changed.");
    }

    // Programs first: no client may be wired to one that is not there yet.
    await runJobs(jobs, request);
    await withProgress("Installing the gatehouse command", () => installCommand(host));
    saveAll(edits);
    // Planned again, since a client may have saved its own file during the build.
    const { changes: rewired, ...wrapped } = wrap();
    writeWrapping(wrapped, host);
    saveAll(rewired);
    pruneWrapping(wrapped, host);
    saveAll(wiringChanges(clients, programs, host));
    recordClients(request.dir, clients, host);

    const findings = await withProgress("Checking the result", () => runChecks(installedMachine()));
    say("");
    printReport(findings);
    say(`\nRestart any running client. To check again at any time: ${installedCommand(host)} doctor`);
    return outcomeOf(findings) === "unhealthy" ? 2 : 0;
  },
});
