import type { Answer } from "../../core/lib/process.ts";
import { type Options, type Parsed, refuseExtra } from "../../core/program/arguments.ts";
import { answerPerson } from "../../core/program/command_line.ts";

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
  /** How many arguments it takes besides its options. None by default. */
  readonly maxArguments?: number;
  /** Whether a line that starts so is for a program to read. It then comes as positionals, options and all. */
  passesOn?(first: string | undefined): boolean;
  /** Returns the exit code. */
  run(parsed: Parsed<T>): number | Promise<number>;
}

export function defineCommand<const T extends Options>(
  { name, summary, help, options, passesOn, maxArguments = passesOn ? Infinity : 0, run }: Definition<T>,
): Command {
  const usage = { name: `gatehouse ${name}`, help: `${summary}\n\n${help}`, options };
  const answer = async (parsed: Parsed<T>): Promise<Answer> => {
    refuseExtra(parsed.positionals.slice(maxArguments));
    return { code: await run(parsed) };
  };
  return {
    name,
    summary,
    run: (args) => answerPerson(usage, passesOn?.(args[0]) ? ["--", ...args] : args, answer),
  };
}
