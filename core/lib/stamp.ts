import type { Disks, Links } from "./paths.ts";

/** What is the owner's to change, for the programs that protect it. Each path is there in both its spellings. */
export interface OwnFiles {
  /** The programs, configs and records. */
  readonly paths: string[];
  /** The clients' files that make them run the programs; `file` is the path by which the client knows each. */
  readonly settings: Readonly<Record<string, { readonly client: string; readonly file: string }>>;
  /** The variables that a command may name any of those by. */
  readonly variables: Readonly<Record<string, string>>;
  /** The folder of screening's config, if screening is on. What it holds at the door there is hidden from agents. */
  readonly screening?: string;
}

/** What the build tells a program, which could not find it out from inside its sandbox. */
export interface Stamp extends Disks {
  /** The variables that located its files; a client started from a desktop may lack them. */
  readonly env: Readonly<Record<string, string>>;
  readonly links: Links;
  /** The absolute path of each executable that it may run, by name. */
  readonly executables: Readonly<Record<string, string>>;
  /** The shell command that runs this program. */
  readonly self: string;
  /** The shell command that builds it again. */
  readonly rebuild: string;
  /** Whether it is among the programs that setup keeps, and not one that was built to be wired by hand. */
  readonly isInstalled?: boolean;
  /** The programs that setup has installed, for the command and for what it runs in their place. */
  readonly installedPrograms?: readonly string[];
  /** Its decision log, if it keeps one. */
  readonly log?: string;
  readonly ownFiles?: OwnFiles;
  /** What an installed program must still know if its config is lost or broken. */
  readonly notes?: Readonly<Record<string, readonly string[]>>;
  /** For the dispatcher: which program gets which calls. */
  readonly routes?: readonly object[];
  /** The clients that the owner runs with nobody there. */
  readonly unattendedClients?: readonly string[];
}

export const STAMP_FLAG = "--built=";
export const NO_STAMP: Stamp = {
  env: {},
  links: {},
  executables: {},
  self: "gatehouse",
  rebuild: "gatehouse setup",
};

export function stampArgument(stamp: Stamp): string {
  return STAMP_FLAG + JSON.stringify(stamp);
}

/** Splits a built program's arguments into the stamp, which the build puts first, and the caller's own. */
export function takeStamp(args: readonly string[]): [Stamp, string[]] {
  if (!args[0]?.startsWith(STAMP_FLAG)) return [NO_STAMP, [...args]];
  return [JSON.parse(args[0].slice(STAMP_FLAG.length)), args.slice(1)];
}
