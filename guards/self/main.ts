import { runHookProgram } from "../../core/runner/run.ts";
import { commandLine } from "./command_line.ts";
import { selfHandler } from "./handler.ts";

await runHookProgram({
  name: "self-guard",
  onFailure: "block",
  handler: () => selfHandler,
  commandLine,
});
