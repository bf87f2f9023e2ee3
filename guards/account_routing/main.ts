import { runHookProgram } from "../../core/runner/run.ts";
import { routingHandler } from "./handler.ts";

await runHookProgram({
  name: "account-routing-guard",
  onFailure: "block",
  handler: () => routingHandler,
  commandLine: async (args, host) => (await import("./command_line.ts")).commandLine(args, host),
});
