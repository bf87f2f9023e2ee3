import { CLIENT_LIST } from "../../core/clients/mod.ts";
import { anyFailed, type Check, type Depth, failed, toDo, warned } from "../../core/lib/check.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { installDir } from "../lib/machine.ts";
import { pausedPrograms } from "../lib/pauses.ts";
import { configuredPrograms, inspectedFiles, programsToInstall, setupExamples } from "../lib/programs.ts";
import { ownCommand } from "../lib/self.ts";
import { localTime } from "../lib/time.ts";
import { guardedClients, presentClients } from "../settings/clients.ts";
import type { Wired } from "../settings/find.ts";
import { installedPrograms } from "../setup/installed.ts";
import { checkConfig } from "./config.ts";
import { checkGitHooks } from "./git_hooks.ts";
import { checkProgram, runSelfChecks } from "./program.ts";
import { checkProjectRules } from "./project_rules.ts";
import { checkProjects, projectFolders } from "./project_settings.ts";
import { checkClient } from "./wiring.ts";

/** A check, with the config file, program or client that it is about. */
export interface Finding extends Check {
  readonly subject: string;
}

const about = (subject: string, checks: readonly Check[]): Finding[] =>
  checks.map((check) => ({ subject, ...check }));

function noClient(programs: readonly Program[], isAnyPresent: boolean, setup: string): Check {
  const [detail, fix] = [
    "no client runs the programs",
    `run \`${setup} --client NAME\`, where NAME is ${CLIENT_LIST}`,
  ];
  // Screening also serves callers of its command and its library, on a machine with no client.
  if (programs.every(({ name }) => /^(screening|room-notes|self-guard|dispatcher)/.test(name))) {
    return warned("wiring", detail, fix);
  }
  return isAnyPresent
    ? failed("wiring", detail, fix)
    : toDo("wiring", detail, `install a client, then ${fix}`);
}

/** Programs that are wired by hand come without those that setup adds. */
export function expectedPrograms(host: Host): Program[] {
  return installedPrograms(host).length > 0 ? programsToInstall(host) : configuredPrograms(host);
}

/** With a `folder`, the rules of the checkout round it are checked too. */
export async function runChecks(host: Host, depth: Depth = "full", folder?: string): Promise<Finding[]> {
  const programs = expectedPrograms(host);
  const setup = `${ownCommand()} setup`;
  const configs: Finding[] = [];
  for (const file of inspectedFiles(programs)) {
    configs.push(...about(`${file.schemaName} config`, await checkConfig(file, host)));
  }
  if (folder) configs.push(...about("project config", await checkProjectRules(folder, host)));
  if (programs.length === 0) {
    const fix = `run ${setupExamples(ownCommand())}`;
    const fault = failed("config", "nothing is configured, so nothing is guarded", fix);
    return [...configs, ...about("Gatehouse", [fault])];
  }

  const guarded = guardedClients(host);
  const clients: Finding[] = [];
  const wired: Wired[] = [];
  const folders = projectFolders(programs, host);
  for (const client of guarded) {
    const report = await checkClient(client, programs, host, setup, depth);
    clients.push(
      ...about(client.title, [...report.checks, ...checkProjects(folders, client, report.wired, host)]),
    );
    wired.push(...report.wired);
  }
  const unguarded = presentClients(host).filter((client) => !guarded.includes(client));
  for (const { name, title } of unguarded) {
    const fix = `run \`${setup} --client ${name}\``;
    clients.push(...about(title, [warned("wiring", "installed, but not guarded", fix)]));
  }
  if (guarded.length === 0) {
    clients.push(...about("Gatehouse", [noClient(programs, unguarded.length > 0, setup)]));
  }

  const built = pausedPrograms(host).flatMap(({ program, until }) => {
    const fix = `wait, or run \`${ownCommand()} resume ${program}\``;
    return about(program, [warned("pause", `paused until ${localTime(until)}`, fix)]);
  });
  for (const program of programs) {
    const paths = new Set(wired.flatMap((one) => {
      if (one.program === program) return [one.path];
      return one.program.helpers?.includes(program) ? [`${dirname(one.path)}/${program.name}`] : [];
    }));
    // One that no client runs is beside those that are.
    const dirs = [installDir(host), ...wired.map((one) => dirname(one.path))];
    if (paths.size === 0) {
      paths.add(`${dirs.find((dir) => exists(`${dir}/${program.name}`)) ?? dirs[0]}/${program.name}`);
    }
    for (const path of paths) {
      const checks = checkProgram(program, path, host, setup, depth);
      if (depth === "full" && program.hasSelfChecks && !anyFailed(checks)) {
        checks.push(...await runSelfChecks(path, `run \`${setup}\``));
      }
      if (program.isGitHook) checks.push(...await checkGitHooks(host, setup));
      built.push(...about(program.name, checks));
    }
  }
  return [...configs, ...built, ...clients];
}
