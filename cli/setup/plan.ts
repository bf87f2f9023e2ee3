/** All that a run of setup will do, worked out before it writes anything. */
import type { Client } from "../../core/clients/lib/client.ts";
import { clientNamed, CLIENTS } from "../../core/clients/mod.ts";
import type { ConfigSource } from "../../core/config/read.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { screening } from "../../screening/command/program.ts";
import { type BuildRequest, expectedForm, type Job, pendingJobs } from "../build/build.ts";
import { planGitHooks } from "../git_hooks/plan.ts";
import type { HookStep } from "../git_hooks/steps.ts";
import { installDir } from "../lib/machine.ts";
import { inspectedFiles, programsToInstall, setupExamples } from "../lib/programs.ts";
import { ownCommand } from "../lib/self.ts";
import { withProgress } from "../lib/terminal.ts";
import { planWrapping, type Wrapping } from "../mcp/wrapping.ts";
import { guardedClients, isWired, presentClients } from "../settings/clients.ts";
import { type Change, distinctChanges, draftsOf } from "../settings/document.ts";
import { cannotBeSaved, refuseReadOnly } from "../settings/read_only.ts";
import { inEveryProfile } from "../settings/record.ts";
import { runsAny, wiringChanges } from "./install.ts";
import { installedPrograms, missingTheirConfig } from "./installed.ts";
import { withOwnFiles } from "./own_files.ts";
import { REMOVALS } from "./removals.ts";

export interface SetupRequest extends Pick<BuildRequest, "form" | "compiler"> {
  /** The changes to Gatehouse's own config files. */
  readonly edits: readonly Change[];
  readonly clients: readonly Client[];
  /** MCP servers to wrap. */
  readonly servers: readonly string[];
}

/** Clients to wire, and the machine as it places their settings. */
interface Target {
  readonly clients: readonly Client[];
  readonly host: Host;
}

export interface SetupPlan extends SetupRequest {
  /** Its host sees the config files as they will be. */
  readonly build: BuildRequest;
  readonly jobs: readonly Job[];
  /** Installed programs that are no longer wanted. */
  readonly unwanted: readonly Program[];
  readonly targets: readonly Target[];
  /** Every change to a file, for showing. */
  readonly changes: readonly Change[];
  readonly gitHooks: readonly HookStep[];
  /** The wrapping of MCP servers, from the clients' files as they are at that moment. */
  wrap(): Wrapping;
  /** The same for the other profiles, whose servers are unwrapped once nothing screens. */
  unwrapOthers(): Change[];
}

/** Clients already guarded stay guarded; the first setup takes every client it finds, unless told which. */
export function clientsToWire(names: readonly string[], host: Host): Client[] {
  const chosen = [...names.map(clientNamed), ...guardedClients(host)];
  const isFirst = chosen.length === 0 && installedPrograms(host).length === 0;
  return isFirst ? presentClients(host) : CLIENTS.filter((client) => chosen.includes(client));
}

/** Carrying on would take its programs out, though nobody asked for that. */
function refuseVanishedConfig(host: ConfigSource): void {
  for (const { file, usage } of REMOVALS) {
    const [program] = missingTheirConfig(file, host);
    if (program === undefined) continue;
    const choices = `Restore it, or run setup with ${
      program.config!.setupHint
    } to start it again, or with ${usage}`;
    throw new Refusal(
      `${locate(file, host)} is gone, and ${program.name} needs it.\nNothing was changed. ${choices}.`,
    );
  }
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

/** A wrapper cannot be put in by hand, since setup must record the command that it replaces. */
function refuseReadOnlyServers({ changes }: Wrapping): void {
  const path = changes.find(cannotBeSaved)?.document.path;
  if (path === undefined) return;
  throw new Refusal(
    `${path} is read-only, so its MCP servers cannot be wrapped.\nNothing was changed. Leave out --screen-mcp, and the hook screens them.`,
  );
}

function nothingToSetUp(host: Host): Refusal {
  const leftover = guardedClients(host).length > 0
    ? ` To remove what is installed, run \`${ownCommand()} uninstall\`.`
    : "";
  return new Refusal(`There is nothing to set up yet. Run ${setupExamples(ownCommand())}.${leftover}`);
}

export async function planSetup(request: SetupRequest, host: Host): Promise<SetupPlan> {
  const { edits, clients, servers, form, compiler } = request;
  const dir = installDir(host);
  const drafts = draftsOf(edits);
  const configured = { ...host, drafts };
  refuseVanishedConfig(configured);
  const isScreening = screening.isConfigured(configured);
  const wrap = (): Wrapping => planWrapping(clients, servers, isScreening, configured);
  const wrapping = wrap();
  if (servers.length > 0) refuseReadOnlyServers(wrapping);
  const drafted = withOwnFiles({ ...host, drafts: new Map([...drafts, ...wrapping.files]) }, clients);
  const programs = programsToInstall(drafted);
  await refuseBrokenConfig(programs, drafted);
  const unwanted = installedPrograms(host).filter((program) => !programs.includes(program));
  if (programs.length + unwanted.length + edits.length === 0) throw nothingToSetUp(host);

  // An entry that stayed in another profile would block calls, once its program had gone.
  const others = unwanted.length > 0 ? inEveryProfile(dir, drafted) : [];
  const targets = [
    { clients, host: drafted },
    ...others.map((host) => ({ clients: CLIENTS.filter((client) => isWired(client, host)), host })),
  ];
  const unwrapOthers = (): Change[] =>
    distinctChanges(
      (isScreening ? [] : others).flatMap((other) =>
        planWrapping([], [], false, { ...other, drafts }).changes
      ),
    );

  const build = { programs, host: drafted, dir, form, compiler };
  const jobs = await withProgress("Preparing the programs", () => pendingJobs(build));
  const forms = new Map(jobs.map(({ program }) => [program, expectedForm(build)]));
  const needed = [
    ...edits.filter(({ document, removesFile }) => document.bytes || !removesFile),
    ...wrapping.changes,
    ...unwrapOthers(),
  ];
  const wiring = targets.flatMap(({ clients, host }) => wiringChanges(clients, programs, host, forms));
  // Entries that are added by hand can wait, but one that stayed would block calls once its program had gone.
  const stale = targets.flatMap(({ clients, host }) =>
    wiringChanges(clients.filter((client) => runsAny(client, unwanted, host)), programs, host, forms)
  );
  refuseReadOnly(distinctChanges([...needed, ...stale]));
  const changes = distinctChanges([...needed, ...wiring.filter((change) => !cannotBeSaved(change))]);
  // With the git that the programs will run, which need not be on this PATH.
  const executables = Object.assign({}, host.executables, ...jobs.map(({ stamp }) => stamp.executables));
  const gitHooks = await planGitHooks({ ...drafted, executables });
  return { ...request, gitHooks, build, jobs, unwanted, targets, changes, wrap, unwrapOthers };
}

export function isUpToDate({ jobs, changes, unwanted, gitHooks }: SetupPlan): boolean {
  return jobs.length + changes.length + unwanted.length + gitHooks.length === 0;
}
