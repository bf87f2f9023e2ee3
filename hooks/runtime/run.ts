import { runHookProgram } from "../../core/runner/run.ts";
import { isWanted, loadHooksConfig, programName } from "../config/read.ts";
import type { HookKey } from "../config/keys.ts";
import type { Detector } from "./detector.ts";

/** A hook's whole process. One that is not enabled loads no detector. */
export function runHook(key: HookKey, load: () => Promise<{ detector: Detector }>): Promise<void> {
  return runHookProgram({
    name: programName(key),
    onFailure: "allow",
    async handler(host) {
      const file = loadHooksConfig(host);
      if (!isWanted(file, key, host) && !host.notes?.reports?.length) return undefined;
      const [{ detector }, { detectorHandler }] = await Promise.all([load(), import("./handler.ts")]);
      return await detectorHandler(detector, file, host);
    },
    commandLine: async (args, host) =>
      (await import("./command_line.ts")).commandLine((await load()).detector, args, host),
  });
}
