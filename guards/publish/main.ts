import { runGuard } from "../../core/runner/run.ts";
import { judgePublish } from "./decision/judge.ts";
import { withGuardFacts } from "./decision/machine_facts.ts";

await runGuard({
  name: "publish-guard",
  deadlineSeconds: 45,
  hookFlag: "--gate",
  judge: (call, host) => withGuardFacts(host, (facts) => judgePublish(call, facts)),
  byHand: (args, host) =>
    withGuardFacts(host, async (facts) => (await import("./command_line.ts")).commandLine(args, facts)),
});
