import { gitReader } from "../../core/program/git_reader.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { didYouMean } from "../../core/lib/suggest.ts";
import { quoted } from "../../core/lib/text.ts";
import type { ConfigFile, Program } from "../../core/program/declaration.ts";
import { accountRoutingGuard } from "../../guards/account_routing/program.ts";
import { actionGuard } from "../../guards/actions/program.ts";
import { destinationGuard } from "../../guards/destinations/program.ts";
import { dispatcherOf, isDispatched } from "../../guards/dispatcher/program.ts";
import { publishGuard, pushGuard } from "../../guards/publish/program.ts";
import { selfGuard } from "../../guards/self/program.ts";
import { HOOK_PROGRAMS } from "../../hooks/programs.ts";
import { screeningAgent } from "../../screening/agent/program.ts";
import { screening } from "../../screening/command/program.ts";
import { screeningDoor } from "../../screening/door/program.ts";
import { screeningHook } from "../../screening/hook/program.ts";
import { screeningMcp } from "../../screening/mcp/program.ts";
import { roomNotes } from "../../screening/rooms/program.ts";

export const dispatcher: Program = dispatcherOf(programsToInstall);

/** Every program that Gatehouse can build. */
export const PROGRAMS: readonly Program[] = [
  dispatcher,
  accountRoutingGuard,
  publishGuard,
  pushGuard,
  actionGuard,
  destinationGuard,
  selfGuard,
  gitReader,
  screening,
  screeningDoor,
  screeningHook,
  screeningMcp,
  screeningAgent,
  roomNotes,
  ...HOOK_PROGRAMS,
];

/** In any case, with a hook's underscores, and with or without `-guard`. */
export function findProgram(typed: string): Program | undefined {
  const plain = typed.toLowerCase().replaceAll("_", "-");
  return PROGRAMS.find(({ name, aliases = [] }) =>
    [name, ...aliases].includes(plain) || name === `${plain}-guard`
  );
}

export function programNamed(name: string): Program {
  const program = findProgram(name);
  if (program) return program;
  const names = PROGRAMS.map((program) => program.name);
  const hint = didYouMean(name, names);
  throw new Refusal(`There is no program ${quoted(name)}.${hint}\nPrograms: ${names.join(", ")}`);
}

/** The programs and those that they run, the latter first. */
export function withHelpers(programs: readonly Program[]): Program[] {
  return [...new Set(programs.flatMap((program) => [...program.helpers ?? [], program]))];
}

export function configuredPrograms(host: Host): Program[] {
  return withHelpers(PROGRAMS.filter((program) => program.isConfigured(host)));
}

/** The configured programs, and what setup adds: `push-guard` for a site, and `self-guard` and the dispatcher for a client. */
export function programsToInstall(host: Host): Program[] {
  const programs = configuredPrograms(host);
  if (programs.includes(publishGuard)) programs.push(pushGuard);
  return programs.some(({ subscriptions }) => subscriptions)
    ? [...programs, selfGuard, dispatcher]
    : programs;
}

/** The programs that a client starts itself, and not through the dispatcher. */
export function withEntriesOfTheirOwn(programs: readonly Program[], host: Host): Program[] {
  return programs.filter((program) => !programs.includes(dispatcher) || !isDispatched(program, host));
}

export function configFilesOf(programs: readonly Program[]): ConfigFile[] {
  return [...new Set(programs.flatMap(({ config }) => config ?? []))];
}

/** The files of these programs, and any other in which a slip may have turned a program off. */
export function inspectedFiles(programs: readonly Program[]): ConfigFile[] {
  const isInspected = (one: Program): boolean => programs.includes(one) || !!one.config?.isAlwaysInspected;
  return configFilesOf(PROGRAMS.filter(isInspected));
}

/** The ways to start, for a user who has configured nothing. */
export function setupExamples(command: string): string {
  return configFilesOf(PROGRAMS).map(({ setupHint }) => `\`${command} setup ${setupHint}\``).join(" or ");
}
