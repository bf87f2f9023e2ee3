import { runHookProgram } from "../../core/runner/run.ts";
import { commandLine } from "./command_line.ts";
import { screeningHandler } from "./handler.ts";

await runHookProgram({
  name: "screening-hook",
  onFailure: "block",
  flags: ["--after", "--except="],
  handler: screeningHandler,
  commandLine,
});
