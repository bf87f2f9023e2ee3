import { LISTEN_FLAG } from "../../core/clients/entry_flags.ts";
import { FOLLOW_UP_FLAG } from "../../core/consent/follow_up.ts";
import { print, readStdin, writeAll } from "../../core/lib/stdio.ts";
import { runHookProgram } from "../../core/runner/run.ts";
import { moveOldQuestions } from "./approval/old_questions.ts";
import { withGuardFacts } from "./decision/machine_facts.ts";
import { publishHandler } from "./handler.ts";

/** A terminal gives one line to each read. */
function ask(question: string): string {
  writeAll(Deno.stdout, question);
  const line = new Uint8Array(4096);
  return new TextDecoder().decode(line.subarray(0, Deno.stdin.readSync(line) ?? 0));
}

await runHookProgram({
  name: "publish-guard",
  onFailure: Deno.args.includes(LISTEN_FLAG) ? "allow" : "block",
  flags: [LISTEN_FLAG],
  async handler(host) {
    // A question that cannot be moved is only asked again.
    await moveOldQuestions(host).catch(() => {});
    return publishHandler(withGuardFacts);
  },
  async commandLine(args, host) {
    if (args.join(" ") === FOLLOW_UP_FLAG) {
      const verdict = await publishHandler(withGuardFacts).followUp!(JSON.parse(await readStdin()), host);
      return { code: 0, stdout: JSON.stringify(verdict) };
    }
    const terminal = Deno.stdin.isTerminal() && Deno.stdout.isTerminal() ? { show: print, ask } : undefined;
    const { commandLine } = await import("./command_line.ts");
    return await withGuardFacts(host, (facts) => commandLine(args, facts, terminal));
  },
});
