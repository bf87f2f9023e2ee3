import { FOLLOW_UP_FLAG } from "../../core/consent/follow_up.ts";
import { gitThroughReader } from "../../core/git/through_reader.ts";
import { readStdin } from "../../core/lib/stdio.ts";
import { runHookProgram } from "../../core/runner/run.ts";
import { destinationHandler } from "./handler.ts";

await runHookProgram({
  name: "destination-guard",
  onFailure: "block",
  handler: () => destinationHandler(gitThroughReader),
  async commandLine(args, host) {
    if (args.join(" ") !== FOLLOW_UP_FLAG) return (await import("./command_line.ts")).commandLine(args, host);
    const verdict = await destinationHandler(gitThroughReader).followUp!(JSON.parse(await readStdin()), host);
    return { code: 0, stdout: JSON.stringify(verdict) };
  },
});
