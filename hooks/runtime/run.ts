import { runHookProgram } from "../../core/runner/run.ts";
import { programName } from "../config/read.ts";
import { commandLine } from "./command_line.ts";
import type { Detector } from "./detector.ts";
import { detectorHandler } from "./handler.ts";

/** A hook's whole process. */
export function runHook(detector: Detector): Promise<void> {
  return runHookProgram({
    name: programName(detector.key),
    onFailure: "allow",
    handler: (host) => detectorHandler(detector, host),
    commandLine: (args, host) => commandLine(detector, args, host),
  });
}
