import { runHookProgram } from "../../core/runner/run.ts";
import { commandLine } from "./command_line.ts";
import { routingHandler } from "./handler.ts";

await runHookProgram({
  name: "account-routing-guard",
  onFailure: "block",
  handler: () => routingHandler,
  commandLine,
});
