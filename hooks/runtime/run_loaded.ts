import { runHookProgram } from "../../core/runner/run.ts";
import { loadHooksConfig, programName } from "../config/read.ts";
import type { Detector } from "./detector.ts";
import { detectorHandler } from "./handler.ts";

/** As `runHook`, for a detector that is too small, or too sure to run, to repay a lazy import. */
export function runLoadedHook(detector: Detector): Promise<void> {
  return runHookProgram({
    name: programName(detector.key),
    onFailure: "allow",
    handler: (host) => detectorHandler(detector, loadHooksConfig(host), host),
    commandLine: async (args, host) => (await import("./command_line.ts")).commandLine(detector, args, host),
  });
}
