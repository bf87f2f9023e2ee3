import { ASKING_VARIABLES } from "../../core/clients/asking.ts";
import { clientNamed } from "../../core/clients/mod.ts";
import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { bareHost, type Host, locate, type Place } from "../../core/lib/host.ts";
import { basename, followLinks, type Links } from "../../core/lib/paths.ts";
import { shellWord } from "../../core/lib/quote.ts";
import type { Stamp } from "../../core/lib/stamp.ts";
import { quoted } from "../../core/lib/text.ts";
import { decisionLogPath } from "../../core/log/places.ts";
import type { Program } from "../../core/program/declaration.ts";
import { grantFlags, type Grants, logGrants, mergeGrants } from "../../core/program/grants.ts";
import { caselessFolders } from "./caseless.ts";
import { hostIn } from "../lib/machine.ts";
import { destination } from "../lib/write.ts";
import { requireTool } from "./tools.ts";

/** What a program would be built with on this machine today. */
export interface Plan {
  readonly flags: string[];
  readonly stamp: Stamp;
}

function realSpelling(path: string): string {
  try {
    return destination(path);
  } catch (error) {
    // A path that cannot be followed has no second spelling; its program reports it when it reads there.
    if (error instanceof Deno.errors.PermissionDenied || error instanceof Deno.errors.FilesystemLoop) {
      return path;
    }
    throw error;
  }
}

// Deno matches a grant by spelling, and a client may use either.
export function bothSpellings(paths: readonly string[] = []): string[] {
  return paths.flatMap((path) => [path, realSpelling(path)]);
}

function placesOf({ config, places = [] }: Program): Place[] {
  return [...(config ? [config] : []), ...places].filter(({ variable }) => variable);
}

/** The programs beside it that it may start. */
export function startedBy({ helpers = [], dispatches }: Program, host: Host): Program[] {
  const guards = dispatches?.(host) ?? [];
  return [...new Set([...helpers, ...guards, ...guards.flatMap((guard) => guard.helpers ?? [])])];
}

function executablesOf(program: Program, host: Host, dir: string): Record<string, string> {
  const { tools = [], scripts } = program;
  return Object.fromEntries([
    ...startedBy(program, host).map(({ name }) => [name, `${dir}/${name}`]),
    ...tools.map((name) => [name, requireTool(name, host)]),
    ...Object.entries(scripts?.(host) ?? {}),
  ]);
}

/** The decision log that a program keeps once it is installed, if it can block a call or ask about one. */
export function decisionLogOf(program: Program, host: Host): string | undefined {
  const { name, subscriptions, isGitHook, onFailure, denies } = program;
  return (subscriptions || isGitHook) && (onFailure === "block" || denies)
    ? decisionLogPath(name, host)
    : undefined;
}

/** An installed program reads the settings of a guarded client that would otherwise start it twice for a call. */
function ownEntryGrants({ subscriptions }: Program, { isInstalled, ownFiles }: Host): Grants {
  const guarded = Object.values(isInstalled && subscriptions && ownFiles?.settings || {});
  return mergeGrants(...guarded.map(({ client, file }) => {
    const { runsHooksOf, settings, home: { variable } } = clientNamed(client);
    const isRead = runsHooksOf && basename(file) === basename(settings.path(bareHost("/")));
    return isRead ? { read: [file], env: variable ? [variable] : [] } : {};
  }));
}

/** `host.log` is the program's decision log, if it is to keep one. */
export function grantsOf(program: Program, host: Host, executables: Record<string, string>): Grants {
  const declared = mergeGrants(program.grants(host), ownEntryGrants(program, host));
  const own = host.log ? mergeGrants(declared, logGrants([host.log])) : declared;
  const config = program.config && locate(program.config, host);
  if (config && unlessAbsent(() => Deno.statSync(config))?.isDirectory) {
    throw new Refusal(
      `Config ${
        quoted(config, Infinity)
      } is a folder, and the program would be allowed to read all of it. Name a file.`,
    );
  }
  return {
    ...own,
    read: bothSpellings([...(config ? [config] : []), ...own.read ?? []]),
    readAllBut: bothSpellings(own.readAllBut),
    write: bothSpellings(own.write),
    run: Object.values(executables),
    env: [
      "HOME",
      ...placesOf(program).map(({ variable }) => variable!),
      ...own.env ?? [],
      ...program.asks ? ASKING_VARIABLES : [],
    ],
  };
}

export function linksOf(program: Program, host: Host): Links {
  // With the home among them, a folder added below a linked home needs no rebuild.
  const paths = program.linkedPaths ? [host.home, ...program.linkedPaths(host)] : [];
  const links: Record<string, string> = {};
  for (const path of paths.toSorted()) {
    const [known, real] = [followLinks(path, links), realSpelling(path)];
    if (known !== real) links[known] = real;
  }
  return links;
}

/** The plan for building `program` into `dir`. One that stands in for the installed program shares its log. */
export function planOf(program: Program, machine: Host, dir: string, standsIn: boolean = false): Plan {
  const there = hostIn(dir, machine);
  const host = { ...there, log: there.isInstalled || standsIn ? decisionLogOf(program, there) : undefined };
  const moved = placesOf(program).filter(({ variable }) => host.env(variable!));
  const places = moved.map((one) => [one.variable, locate({ ...one, variableNamesFolder: false }, host)]);
  const executables = executablesOf(program, host, dir);
  const caseless = caselessFolders([`${host.home}/.gatehouse`, ...program.linkedPaths?.(host) ?? []]);
  // One that is built there with no config has none to lose, and stays inert.
  const isInstalled = host.isInstalled && (!program.config || program.isConfigured(machine));
  return {
    flags: grantFlags(grantsOf(program, host, executables)),
    stamp: {
      env: { HOME: host.home, ...Object.fromEntries(places), ...program.remembers?.(host) },
      links: linksOf(program, host),
      ...caseless.length > 0 && { caseless },
      executables,
      self: shellWord(`${dir}/${program.name}`),
      rebuild: host.rebuild,
      ...isInstalled && { isInstalled },
      ...(isInstalled || (host.isInstalled && program.isGitHook)) && program.notes &&
        { notes: program.notes(machine) },
      // As JSON, which has no undefined, so that they compare equal to the manifest's.
      ...program.routes && { routes: JSON.parse(JSON.stringify(program.routes(host))) },
      ...program.routes && { unattendedClients: host.unattendedClients ?? [] },
      ...host.log && { log: host.log },
      ...program.protects?.(host) && { ownFiles: host.ownFiles },
    },
  };
}
