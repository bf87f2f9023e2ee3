import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { runCommand } from "../lib/self.ts";
import { withHelpers } from "../lib/programs.ts";
import { jobFor, scriptFor } from "./build.ts";
import { inTemporaryDir } from "./files.ts";
import { writeTemporaryScript } from "./script.ts";

/**
 * Runs a program once under the grants that it would be built with now, and returns its exit code.
 * If it `standsIn` for the installed program, it writes to that one's log.
 */
export function runUninstalled(
  program: Program,
  args: readonly string[],
  host: Host,
  standsIn: boolean = false,
): Promise<number> {
  return inTemporaryDir(async (dir) => {
    for (const one of withHelpers([program])) {
      const job = await jobFor(one, host, dir, standsIn);
      // The folder will be gone by the time that anyone follows the program's advice.
      const stamp = { ...job.stamp, self: runCommand(one), installedPrograms: host.installedPrograms };
      writeTemporaryScript(scriptFor({ ...job, stamp }, dir));
    }
    const child = new Deno.Command(`${dir}/${program.name}`, { args: [...args] }).spawn();
    // A service drains when it is told to stop, and its files must be there until it has.
    const handlers = (["SIGTERM", "SIGINT"] as const).map((signal) =>
      [signal, () => child.kill(signal)] as const
    );
    for (const handler of handlers) Deno.addSignalListener(...handler);
    const { code } = await child.status;
    for (const handler of handlers) Deno.removeSignalListener(...handler);
    return program.onFailure === "block" && code !== 0 ? 2 : code;
  });
}
