import type { Host } from "../../core/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { runCommand } from "../machine.ts";
import { withHelpers } from "../programs.ts";
import { jobFor, scriptFor } from "./build.ts";
import { inTemporaryDir } from "./kit.ts";
import { writeScript } from "./script.ts";

/** Runs a program once under the grants that it would be built with now, and returns its exit code. */
export function runUninstalled(program: Program, args: readonly string[], host: Host): Promise<number> {
  return inTemporaryDir(async (dir) => {
    for (const one of withHelpers([program])) {
      const job = await jobFor(one, host, dir);
      // The folder will be gone by the time that anyone follows the program's advice.
      writeScript(scriptFor({ ...job, stamp: { ...job.stamp, self: runCommand(one, host) } }, dir), true);
    }
    const { code } = await new Deno.Command(`${dir}/${program.name}`, { args: [...args] }).spawn().status;
    return program.onFailure === "block" && code !== 0 ? 2 : code;
  });
}
