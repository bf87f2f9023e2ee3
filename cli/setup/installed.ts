import { CLIENTS } from "../../core/clients/mod.ts";
import type { ConfigSource } from "../../core/config/read.ts";
import { linkInfo } from "../../core/lib/files.ts";
import { type Host, locate, type Place } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { readManifest } from "../build/manifest.ts";
import { workingTool } from "../build/tools.ts";
import { installDir, machine } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { readClientRecord } from "../settings/record.ts";
import { withOwnFiles } from "./own_files.ts";

/** As the installed programs see it: running setup from a shell that lacks an override must not disarm them. */
export function installedMachine(): Host {
  const dir = installDir(machine());
  const { programs } = readManifest(dir);
  const entries = Object.values(programs);
  const merged = (key: "env" | "executables"): Record<string, string> =>
    Object.assign({}, ...entries.map(({ stamp }) => stamp[key]));
  const { clients, profiles, unattended } = readClientRecord(dir);
  const host = {
    ...machine(undefined, { ...merged("env"), ...profiles.at(-1) }),
    executables: merged("executables"),
    installedPrograms: Object.keys(programs).filter((name) => programs[name].stamp.isInstalled),
    unattendedClients: unattended,
  };
  // Setup must be able to run git in order to replace one that has stopped working.
  for (const name of PROGRAMS.flatMap(({ tools = [] }) => tools).filter((name) => name in host.executables)) {
    host.executables[name] = workingTool(name, host) ?? host.executables[name];
  }
  return withOwnFiles(host, CLIENTS.filter(({ name }) => entries.length === 0 || clients.includes(name)));
}

export function installedPrograms(host: Pick<Host, "home">): Program[] {
  const { programs } = readManifest(installDir(host));
  return PROGRAMS.filter(({ name }) => name in programs);
}

/** The installed programs that read this config file, if it has gone and setup has no draft of it. */
export function missingTheirConfig(file: Place, host: ConfigSource): Program[] {
  const path = locate(file, host);
  if (host.drafts?.has(path) || linkInfo(path)) return [];
  return installedPrograms(host).filter(({ config }) => config?.standard === file.standard);
}

/** The same, or those that read it if it is there but no longer asks for any program. */
export function lackingTheirConfig(file: Place, host: Host): Program[] {
  const readsIt = ({ config }: Program): boolean => config?.standard === file.standard;
  const isAskedFor = PROGRAMS.filter(readsIt).some((one) =>
    one.isConfigured({ ...host, installedPrograms: [] })
  );
  const left = isAskedFor
    ? []
    : installedPrograms(host).filter((one) => readsIt(one) && one.isConfigured(host));
  return left.length > 0 ? left : missingTheirConfig(file, host);
}
