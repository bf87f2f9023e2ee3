import { Refusal } from "./errors.ts";
import { basename, expandHome, resolve } from "./paths.ts";
import { NO_STAMP, type Stamp } from "./stamp.ts";
import { printable } from "./text.ts";

/** The user's home and variables, which are all that it takes to find a file. */
export interface UserEnv {
  readonly home: string;
  /** A variable's value; an empty one counts as unset. */
  env(name: string): string | undefined;
}

/** What a caller changes in order to ask a program "what if", as setup, doctor, explain and replay do. */
interface Overrides {
  /** What the installed program may read, for a caller that stands in for it outside the sandbox. */
  readonly readable?: readonly string[];
  /** Set for doctor's controls, which show that a program will work once its pause is over. */
  readonly ignoresPauses?: boolean;
  /** Where git's answers are kept, for a caller that judges many calls against one state of the machine. */
  readonly gitAnswers?: Map<string, unknown>;
  /** Config texts to use in place of the files, by path, so that setup can plan before it saves. Null is no file. */
  readonly drafts?: ReadonlyMap<string, string | null>;
}

/** All that a program knows of the machine that it runs on. A function that needs little of it takes only that. */
export interface Host extends UserEnv, Omit<Stamp, "env">, Overrides {}

/** Enough to read the records in `~/.gatehouse`, or to know that they may not be read. */
export type HomeAccess = Pick<Host, "home" | "readable">;

/** Whether setup installed a program, so that a config which no longer asks for it is a slip. */
export function wasSetUp(program: string, host: Pick<Host, "installedPrograms" | "isInstalled">): boolean {
  return host.installedPrograms?.includes(program) ?? host.isInstalled ?? false;
}

/** Whether the sandbox lets this program read a variable. */
export const mayReadVariable = (variable: string): boolean =>
  Deno.permissions.querySync({ name: "env", variable }).state === "granted";

/** A home directory with no variable set and nothing built. */
export function bareHost(home: string): Host {
  return { ...NO_STAMP, home, env: (name) => name === "HOME" ? home : undefined };
}

export function processHost(stamp: Stamp = NO_STAMP): Host {
  const env = (name: string): string | undefined => Deno.env.get(name) || stamp.env[name];
  return { ...stamp, home: homeFrom(env("HOME")), env };
}

/** The machine as a caller of the library describes it, or else as this process sees it. */
export function libraryHost(variables?: Readonly<Record<string, string | undefined>>): Host {
  const env = (name: string): string | undefined =>
    (variables ? variables[name] : Deno.env.get(name)) || undefined;
  return { ...bareHost(homeFrom(env("HOME"))), env };
}

export function homeFrom(value: string | undefined): string {
  if (!value) throw new Refusal("HOME is not set, so the configuration cannot be found");
  return resolve(value);
}

/** A file or folder with a default place, which a variable may move. */
export interface Place {
  readonly standard: string;
  readonly variable?: string;
  /** The variable gives the folder, and the file keeps its name. */
  readonly variableNamesFolder?: boolean;
  /** Set if it is Gatehouse's own, and so protected as a program's main config is. */
  readonly holds?: "config" | "records";
}

export function locate({ standard, variable, variableNamesFolder }: Place, host: UserEnv): string {
  const moved = variable && host.env(variable);
  return resolve(
    expandHome(moved || standard, host.home),
    moved && variableNamesFolder ? basename(standard) : "",
  );
}

/** The command that runs a program beside this one. */
export function sibling(name: string, { self }: Pick<Host, "self">): string {
  return printable(self.replace(/[\w-]+(?='?$)/, name));
}

/** The `gatehouse` command as the owner can paste it. Only an installed program is sure to have it beside itself. */
export const gatehouseCommand = (host: Pick<Host, "self" | "isInstalled">): string =>
  host.isInstalled ? sibling("gatehouse", host) : "gatehouse";
