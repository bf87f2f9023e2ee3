import { gitThroughReader } from "../../core/git/through_reader.ts";
import { runHookProgram } from "../../core/runner/run.ts";
import { actionHandler } from "./handler.ts";

await runHookProgram({
  name: "action-guard",
  onFailure: "block",
  handler: () => actionHandler(gitThroughReader),
  commandLine: async (args, host) => (await import("./command_line.ts")).commandLine(args, host),
});
