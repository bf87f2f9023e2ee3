/** What is paused, and the pauses that count for nothing. */
import { keyPath } from "../../core/config/key_path.ts";
import { pausedUntil, type PauseFault, pauseOf, pausesIn } from "../../core/config/pause.ts";
import type { Host } from "../../core/lib/host.ts";
import { isObject } from "../../core/lib/json.ts";
import { didYouMean } from "../../core/lib/suggest.ts";
import type { ConfigFile, Program } from "../../core/program/declaration.ts";
import { PROGRAMS } from "./programs.ts";

export const PAUSABLE: readonly Program[] = PROGRAMS.filter(({ canPause }) => canPause);

export interface PausedProgram {
  readonly program: string;
  /** An ISO 8601 time. */
  readonly until: string;
}

/** The configured programs that are paused now. */
export function pausedPrograms(host: Host, now: number = Date.now()): PausedProgram[] {
  return PAUSABLE.flatMap((program) => {
    const until = pausedUntil(program.name, pausesIn(program.config!, host), host, now);
    return until && program.isConfigured(host) ? [{ program: program.name, until }] : [];
  });
}

export const pausableBy = (file: ConfigFile): string[] =>
  PAUSABLE.filter(({ config }) => config === file).map(({ name }) => name);

const FAULTS: Readonly<Record<PauseFault, (key: string) => string>> = {
  malformed: (key) => `${key} must have "from" and "until", each a time with its zone, so it pauses nothing.`,
  late_end: (key) => `${key} ends more than a day from now, so it pauses nothing.`,
  too_long: (key) => `${key} lasts more than a day, so it pauses nothing.`,
  future_start: (key) => `${key} starts in the future, so it pauses nothing.`,
};

/** What is wrong with the pauses in a config file. */
export function pauseFaults(file: ConfigFile, host: Host, now: number = Date.now()): string[] {
  const [paused, names] = [pausesIn(file, host), pausableBy(file)];
  if (!isObject(paused)) {
    return paused === undefined ? [] : ["paused must be an object, so it pauses nothing."];
  }
  return Object.entries(paused).flatMap(([name, entry]) => {
    const [key, pause] = [keyPath(["paused", name]), pauseOf(entry, now)];
    if (!names.includes(name)) {
      return [`${key} is not a program of this file, so it pauses nothing.${didYouMean(name, names)}`];
    }
    return pause.state === "invalid" ? [FAULTS[pause.fault](key)] : [];
  });
}
