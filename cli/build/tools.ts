/** Finds the outside programs, such as git, that a built program runs. */
import { userEnvironment } from "../../core/git/reader/run_git.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { resolve } from "../../core/lib/paths.ts";

/** Tried as the program will run it. A shim may be there and fail, as Xcode's does, or need the shell's variables. */
function works(path: string, { env }: Host): boolean {
  try {
    const options = { args: ["--version"], cwd: "/", clearEnv: true, env: userEnvironment(env) };
    return new Deno.Command(path, options).outputSync().success;
  } catch {
    return false;
  }
}

/** An earlier build's comes first, so that another PATH is not a change of grants. */
function copiesOf(name: string, { executables }: Host): string[] {
  const folders = [...(Deno.env.get("PATH") ?? "").split(":").filter(Boolean), "/usr/bin"];
  return [...new Set([executables[name] ?? [], folders.map((folder) => resolve(folder, name))].flat())];
}

export function workingTool(name: string, host: Host): string | undefined {
  return copiesOf(name, host).find((path) => works(path, host));
}

export function requireTool(name: string, host: Host): string {
  const path = workingTool(name, host);
  if (path !== undefined) return path;
  const broken = copiesOf(name, host).find(exists);
  throw new Refusal(
    broken
      ? `\`${broken} --version\` fails, and no other ${name} on the PATH works. Repair it, then try again.`
      : `Cannot find ${name} on the PATH. Install it, then try again.`,
  );
}
