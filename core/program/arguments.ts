import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import { messageOf, Refusal } from "../lib/errors.ts";
import { didYouMean } from "../lib/suggest.ts";
import { printableLines, quoted } from "../lib/text.ts";

export type Options = ParseArgsOptionsConfig;
export type Parsed<T extends Options> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>;

/** A mistake in the command line. */
export class UsageError extends Refusal {}

export function parseArguments<const T extends Options>(args: string[], options: T): Parsed<T> {
  for (const name of Object.keys(parseArgs({ args, options, strict: false }).values)) {
    if (Object.hasOwn(options, name)) continue;
    const typed = (name.length > 1 ? "--" : "-") + name;
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(`Unknown option ${quoted(typed)}.${didYouMean(typed, known)}`);
  }
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(printableLines(messageOf(error)));
  }
}

export function refuseExtra(positionals: readonly string[]): void {
  if (positionals.length > 0) throw new UsageError(`Unexpected argument ${quoted(positionals[0])}.`);
}
