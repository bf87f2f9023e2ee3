// A program that spends its time wherever the call's command says.
import { countWork } from "../../../core/lib/deadline.ts";
import { guardHandler } from "../../../core/program/handler.ts";
import { runHookProgram } from "../../../core/runner/run.ts";

const WAYS = {
  waiting: () => new Promise(() => {}),
  counting() {
    while (true) countWork(1);
  },
  matching: () => /^(a+)+$/.test(`${"a".repeat(60)}!`),
  reading: (input) => Deno.readFileSync(input.path),
};

await runHookProgram({
  name: "stuck",
  onFailure: Deno.env.get("ON_FAILURE"),
  handler: () => guardHandler("stuck", 1, ({ input }) => WAYS[input.command](input)),
});
