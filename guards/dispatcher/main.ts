import { AFTER_FLAG, LISTEN_FLAG } from "../../core/clients/entry_flags.ts";
import { runHookProgram } from "../../core/runner/run.ts";
import { dispatcherHandler } from "./handler.ts";

await runHookProgram({
  name: "dispatcher",
  onFailure: Deno.args.includes(LISTEN_FLAG) ? "allow" : "block",
  flags: [AFTER_FLAG, LISTEN_FLAG],
  handler: dispatcherHandler,
  commandLine: async (args) => (await import("./command_line.ts")).commandLine(args),
});
