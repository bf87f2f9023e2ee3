import { MAX_PAUSE_MS } from "../../core/config/pause.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { type Host, locate, type UserEnv } from "../../core/lib/host.ts";
import { didYouMean } from "../../core/lib/suggest.ts";
import { quoted } from "../../core/lib/text.ts";
import type { LogEntry } from "../../core/log/record.ts";
import type { Program } from "../../core/program/declaration.ts";
import { defineCommand } from "../lib/command.ts";
import { lockInstall } from "../lib/lock.ts";
import { PAUSABLE, pausableBy, pausedPrograms } from "../lib/pauses.ts";
import { configFilesOf, findProgram } from "../lib/programs.ts";
import { ownCommand } from "../lib/self.ts";
import { notice, say } from "../lib/terminal.ts";
import { durationOf, localTime } from "../lib/time.ts";
import { logCommand } from "../log/command_log.ts";
import { proposeEdit, saveChange } from "../settings/document.ts";
import { withoutPauses, withPauses } from "../settings/pause_edits.ts";
import { installedMachine } from "../setup/installed.ts";

const namesOf = (programs: readonly Program[]): string[] => programs.map(({ name }) => name);
const instant = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, "");
const listed = (names: readonly string[]): string => names.map((name) => `\n  ${name}`).join("");

/** `screening` stands for `screening-hook` and its kin too. */
function programsNamed(typed: string): Program[] {
  const program = findProgram(typed);
  const name = program?.name ?? typed.replaceAll("_", "-");
  if (program?.canPause) return PAUSABLE.filter((one) => one === program || one.name.startsWith(`${name}-`));
  const fault = program
    ? `${name} cannot be paused.`
    : `There is no program ${quoted(typed)}.${didYouMean(name, namesOf(PAUSABLE))}`;
  throw new Refusal(`${fault}\nThese can be paused:${listed(namesOf(PAUSABLE))}`);
}

function programsToPause(typed: readonly string[], host: Host): Program[] {
  const groups = typed.length > 0 ? typed.map(programsNamed) : [PAUSABLE];
  const configured = groups.map((group) => group.filter((program) => program.isConfigured(host)));
  const idle = configured.findIndex(({ length }) => length === 0);
  if (idle < 0) return [...new Set(configured.flat())];
  const fault = typed.length > 0 ? `${typed[idle]} is not configured` : "No program is configured";
  throw new Refusal(`${fault}, so nothing was paused.`);
}

/** Ends these programs' pauses, and starts any new one. Returns those whose file could be edited. */
function setPauses(programs: readonly Program[], host: UserEnv, now: number, until?: string): string[] {
  return configFilesOf(programs).flatMap((file) => {
    const names = namesOf(programs.filter(({ config }) => config === file));
    const edit = (text: string): string => {
      const cleared = withoutPauses(text, names, pausableBy(file), now);
      return until ? withPauses(cleared, names, instant(now), until) : cleared;
    };
    try {
      for (const change of proposeEdit(locate(file, host), edit)) saveChange(change, { keepsBackup: false });
      return names;
    } catch (error) {
      // One damaged file must not keep the other programs paused.
      if (!(error instanceof Refusal)) throw error;
      notice(`${error.message}\nLeft as it was: ${names.join(", ")}.`);
      return [];
    }
  });
}

function record(names: readonly string[], entry: LogEntry, host: Pick<Host, "home">): void {
  if (names.length > 0) logCommand([{ ...entry, programs: names }], host);
}

export const pause = defineCommand({
  name: "pause",
  summary: "Lift some or all of the guards, hooks and screening, for up to a day.",
  help: `Usage: gatehouse pause [PROGRAM...] --for SPAN

  PROGRAM     actions, destinations, accounts, publishing, screening, or a hook (default: all)
  --for SPAN  such as 30m, 2h or 1d

It holds from the next call, and ends by itself or with \`gatehouse resume\`.
Gatehouse still protects its own files and commands, and what screening has held stays held.

Example:
  gatehouse pause publish-guard --for 30m`,
  options: { for: { type: "string" } },
  maxArguments: Infinity,
  async run({ values, positionals }) {
    const span = durationOf(values.for, MAX_PAUSE_MS);
    using _lock = await lockInstall();
    const [host, now] = [installedMachine(), Date.now()];
    const [programs, until] = [programsToPause(positionals, host), instant(now + span)];
    const names = setPauses(programs, host, now, until);
    record(names, { event: "pause", cause: "pause_command", until }, host);
    if (names.length > 0) {
      say(`Paused until ${localTime(until)}:${listed(names)}\nTo end it sooner: ${ownCommand()} resume`);
    }
    return names.length === programs.length ? 0 : 2;
  },
});

export const resume = defineCommand({
  name: "resume",
  summary: "End a pause now.",
  help: `Usage: gatehouse resume [PROGRAM...]

With no program, it ends every pause.

Example:
  gatehouse resume publish-guard`,
  options: {},
  maxArguments: Infinity,
  async run({ positionals }) {
    using _lock = await lockInstall();
    const [host, now] = [installedMachine(), Date.now()];
    const programs = positionals.length > 0 ? [...new Set(positionals.flatMap(programsNamed))] : PAUSABLE;
    const paused = pausedPrograms(host, now);
    const edited = setPauses(programs, host, now);
    const names = paused.map(({ program }) => program).filter((name) => edited.includes(name));
    record(names, { event: "resume", cause: "resume_command" }, host);
    const rest = paused.filter(({ program }) => !names.includes(program))
      .map(({ program, until }) => `${program}, until ${localTime(until)}`);
    if (paused.length === 0) say("Nothing is paused.");
    if (names.length > 0) say(`Resumed:${listed(names)}`);
    if (rest.length > 0) say(`Still paused:${listed(rest)}`);
    return edited.length === programs.length ? 0 : 2;
  },
});
