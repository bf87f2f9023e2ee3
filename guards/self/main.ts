import { runHookProgram } from "../../core/runner/run.ts";
import { selfHandler } from "./handler.ts";

await runHookProgram({
  name: "self-guard",
  onFailure: "block",
  handler: () => selfHandler,
  commandLine: async (args) => (await import("./command_line.ts")).commandLine(args),
});
