import type { Host } from "../../core/lib/host.ts";
import type { Answer } from "../../core/lib/process.ts";
import type { Options, Parsed } from "../../core/program/arguments.ts";
import { answerPerson, runCommandLine, type Usage } from "../../core/program/command_line.ts";

/** A program's whole process. It ends with its answer: a broker or a lock must not keep the caller waiting. */
export function runProgram<const T extends Options>(
  usage: Usage<T>,
  run: (parsed: Parsed<T>, host: Host) => Promise<Answer>,
  adjust: (args: string[]) => string[] = (args) => args,
): Promise<void> {
  return runCommandLine(usage.name, async (args, host) => {
    const answer = await answerPerson(usage, adjust(args), (parsed) => run(parsed, host));
    return { isAbrupt: true, ...answer };
  });
}
