import { print } from "../../core/lib/stdio.ts";
import { runHookProgram } from "../../core/runner/run.ts";
import { LISTEN_FLAG, publishHandler } from "./decision/mod.ts";
import { withGuardFacts } from "./decision/machine_facts.ts";

await runHookProgram({
  name: "publish-guard",
  onFailure: Deno.args.includes(LISTEN_FLAG) ? "allow" : "block",
  flags: [LISTEN_FLAG],
  handler: () => publishHandler(withGuardFacts),
  async commandLine(args, host) {
    const { commandLine } = await import("./command_line.ts");
    const terminal = Deno.stdin.isTerminal() && Deno.stdout.isTerminal()
      ? { show: print, confirm }
      : undefined;
    return await withGuardFacts(host, (facts) => commandLine(args, facts, terminal));
  },
});
