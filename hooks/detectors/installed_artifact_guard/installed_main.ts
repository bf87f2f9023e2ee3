/** Setup's copy is on, and runs for every command and edit, so it loads at once what `main.ts` leaves for later. */
import { runHookProgram } from "../../../core/runner/run.ts";
import { loadHooksConfig, programName } from "../../config/read.ts";
import { programHandler } from "../../runtime/carrying.ts";
import { detector } from "./detector.ts";

await runHookProgram({
  name: programName(detector.key),
  onFailure: "allow",
  handler: (host) => programHandler(detector, loadHooksConfig(host), host),
  commandLine: async (args, host) =>
    (await import("../../runtime/command_line.ts")).commandLine(detector, args, host),
});
