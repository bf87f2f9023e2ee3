import { Refusal } from "./errors.ts";
import { expandHome, resolve } from "./paths.ts";
import { NO_STAMP, type Stamp } from "./stamp.ts";

/** What a program knows of the machine that it runs on. */
export interface Host extends Omit<Stamp, "env"> {
  readonly home: string;
  /** A variable's value; an empty one counts as unset. */
  env(name: string): string | undefined;
  /** Config texts to use in place of the files, by path, so that setup can plan before it saves. */
  readonly drafts?: ReadonlyMap<string, string>;
}

/** A home directory with no variable set and nothing built. */
export function bareHost(home: string): Host {
  return { ...NO_STAMP, home, env: (name) => name === "HOME" ? home : undefined };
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
