import { bareHost, homeFrom, type Host } from "../../core/lib/host.ts";
import { dirname, expandHome, resolve } from "../../core/lib/paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { shellLine, shellWord } from "../../core/lib/quote.ts";
import { commandDir, IN_CHECKOUT } from "../build/bundle.ts";
import { readManifest } from "../build/manifest.ts";
import { readClientRecord } from "../settings/record.ts";

export function installDir({ home }: Pick<Host, "home">): string {
  return resolve(home, ".gatehouse/bin");
}

export function installedCommand(host: Pick<Host, "home">): string {
  return shellWord(`${installDir(host)}/gatehouse`);
}

/** How this user runs the command that is running now. */
export function ownCommand(): string {
  if (!IN_CHECKOUT) return shellWord(`${commandDir()}/gatehouse`);
  // npx fetched this Deno, so the user has none.
  return Deno.env.get("npm_command") === "exec" ? "scripts/deno task" : "deno task";
}

/** A command that runs a program from any directory, built or not. */
export function runCommand({ name }: Program): string {
  const command = IN_CHECKOUT
    ? shellLine([Deno.execPath(), "run", "-A", `${dirname(import.meta.dirname!)}/main.ts`])
    : ownCommand();
  return `${command} run ${name}`;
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

/** As the installed programs see it: running setup from a shell that lacks an override must not disarm them. */
export function installedMachine(): Host {
  const dir = installDir(machine());
  const entries = Object.values(readManifest(dir).programs);
  const merged = (key: "env" | "executables"): Record<string, string> =>
    Object.assign({}, ...entries.map(({ stamp }) => stamp[key]));
  return {
    ...machine(undefined, { ...merged("env"), ...readClientRecord(dir).profiles.at(-1) }),
    executables: merged("executables"),
  };
}

/** A path from the command line. A shell leaves the `~` of `--out=~/x` alone. */
export function pathArgument(path: string): string {
  return resolve(expandHome(path, machine().home));
}
