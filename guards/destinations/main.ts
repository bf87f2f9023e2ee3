import { gitThroughReader } from "../../core/git/through_reader.ts";
import { runHookProgram } from "../../core/runner/run.ts";
import { commandLine } from "./command_line.ts";
import { destinationHandler } from "./handler.ts";

await runHookProgram({
  name: "destination-guard",
  onFailure: "block",
  handler: () => destinationHandler(gitThroughReader),
  commandLine,
});
