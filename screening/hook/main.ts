import { runHookProgram } from "../../core/runner/run.ts";
import { screeningHandler } from "./handler.ts";

await runHookProgram({
  name: "screening-hook",
  onFailure: "block",
  flags: ["--after", "--except="],
  handler: screeningHandler,
  commandLine: async (args, host) => (await import("./command_line.ts")).commandLine(args, host),
});
