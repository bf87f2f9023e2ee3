import { userInfo } from "node:os";
import { bareHost, homeFrom, type Host, type UserEnv } from "../../core/lib/host.ts";
import { expandHome, resolve } from "../../core/lib/paths.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { tryRead } from "../../core/lib/real_paths.ts";

export function installDir({ home }: Pick<Host, "home">): string {
  return resolve(home, ".gatehouse/bin");
}

/** The machine as the programs in `dir` see it. */
export function hostIn(dir: string, host: Host): Host {
  return { ...host, isInstalled: dir === installDir(host) };
}

export function installedCommand(host: Pick<Host, "home">): string {
  return shellWord(`${installDir(host)}/gatehouse`);
}

/** This machine as the command sees it. `remembered` supplies variables that the environment lacks. */
export function machine(home?: string, remembered: Record<string, string> = {}): Host {
  const root = homeFrom(home ?? Deno.env.get("HOME"));
  return {
    ...bareHost(root),
    env: (name) => name === "HOME" ? root : (Deno.env.get(name) ?? remembered[name]) || undefined,
    rebuild: `${installedCommand({ home: root })} setup`,
  };
}

/** A path from the command line. A shell leaves the `~` of `--out=~/x` alone. */
export function pathArgument(path: string): string {
  return resolve(expandHome(path, machine().home));
}

export const loginShell = ({ env }: UserEnv): string | undefined =>
  // In a container, the user may have no entry in the system's list.
  env("SHELL") ?? tryRead(userInfo)?.shell ?? undefined;
