import { runGuard } from "../../core/runner/run.ts";
import { gatedReading, passUngated } from "./gated_tools.ts";

await runGuard({
  name: "account-routing-guard",
  deadlineSeconds: 5,
  // An ungated call loads neither the config nor the code that reads it.
  judge: async (call, host) =>
    gatedReading(call) ? (await import("./judge.ts")).judgeRouting(call, host) : passUngated(call),
  byHand: async (args, host) => (await import("./command_line.ts")).byHand(args, host),
});
