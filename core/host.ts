import { Refusal } from "./errors.ts";
import { expandHome, type Links, resolve } from "./paths.ts";

/** What the build tells a program, which could not find it out from inside its sandbox. */
export interface Stamp {
  /** The variables that located its files; a client started from a desktop may lack them. */
  readonly env: Readonly<Record<string, string>>;
  readonly links: Links;
  /** The absolute path of each executable that it may run, by name. */
  readonly executables: Readonly<Record<string, string>>;
  /** The shell command that runs this program. */
  readonly self: string;
  /** The shell command that builds it again. */
  readonly rebuild: string;
}

/** What a program knows of the machine that it runs on. */
export interface Host extends Omit<Stamp, "env"> {
  readonly home: string;
  /** A variable's value; an empty one counts as unset. */
  env(name: string): string | undefined;
  /** Config texts to use in place of the files, by path, so that setup can plan before it saves. */
  readonly drafts?: ReadonlyMap<string, string>;
}

const STAMP_FLAG = "--built=";
const NO_STAMP: Stamp = {
  env: {},
  links: {},
  executables: {},
  self: "gatehouse",
  rebuild: "gatehouse setup",
};

/** A home directory with no variable set and nothing built. */
export function bareHost(home: string): Host {
  return { ...NO_STAMP, home, env: (name) => name === "HOME" ? home : undefined };
}

export function stampArgument(stamp: Stamp): string {
  return STAMP_FLAG + JSON.stringify(stamp);
}

/** Splits a built program's arguments into the stamp, which the build puts first, and the caller's own. */
export function takeStamp(args: readonly string[]): [Stamp, string[]] {
  if (!args[0]?.startsWith(STAMP_FLAG)) return [NO_STAMP, [...args]];
  return [JSON.parse(args[0].slice(STAMP_FLAG.length)), args.slice(1)];
}

export function processHost(stamp: Stamp = NO_STAMP): Host {
  const env = (name: string): string | undefined => Deno.env.get(name) || stamp.env[name];
  return { ...stamp, home: homeFrom(env("HOME")), env };
}

export function homeFrom(value: string | undefined): string {
  if (!value) throw new Refusal("HOME is not set, so the configuration cannot be found");
  return resolve(value);
}

/** A file or folder with a default place, which a variable may move. */
export interface Place {
  readonly standard: string;
  readonly variable?: string;
}

export function locate({ standard, variable }: Place, host: Host): string {
  return resolve(expandHome((variable && host.env(variable)) || standard, host.home));
}
