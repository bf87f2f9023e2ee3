import { runHookProgram } from "../../core/runner/run.ts";
import { publishHandler } from "./decision/judge.ts";
import { withGuardFacts } from "./decision/machine_facts.ts";

await runHookProgram({
  name: "publish-guard",
  onFailure: "block",
  flags: ["--gate"],
  handler: () => publishHandler(withGuardFacts),
  commandLine: (args, host) =>
    withGuardFacts(host, async (facts) => (await import("./command_line.ts")).commandLine(args, facts)),
});
