import type { Options, Parsed } from "../../core/program/arguments.ts";
import { answerPerson } from "../../core/program/command_line.ts";
import type { Answer } from "../../core/clients/lib/client.ts";

export interface Command {
  readonly name: string;
  readonly summary: string;
  run(args: string[]): Promise<Answer>;
}

interface Definition<T extends Options> {
  readonly name: string;
  readonly summary: string;
  /** What follows the summary in `--help`: usage, options and an example. */
  readonly help: string;
  readonly options: T;
  /** Returns the exit code. */
  run(parsed: Parsed<T>): number | Promise<number>;
}

export function defineCommand<const T extends Options>(
  { name, summary, help, options, run }: Definition<T>,
): Command {
  const usage = { name: `gatehouse ${name}`, help: `${summary}\n\n${help}`, options };
  return {
    name,
    summary,
    run: (args) => answerPerson(usage, args, async (parsed) => ({ code: await run(parsed) })),
  };
}
