/** The one module that knows the parser. */
import { parse, type ParsedScript } from "unbash";
import { Refusal } from "../lib/errors.ts";

export { forEachChild } from "unbash";
export type * as Syntax from "unbash";

/** Agents send heredocs of a few hundred KB, and nest a handful deep. */
export const LIMITS = { length: 2 * 1024 * 1024, depth: 64, steps: 100_000, seconds: 10 };

/** A command past a limit. It is refused, since what was not read might do anything. */
export class TooComplex extends Refusal {}

export function tooDeep(): TooComplex {
  return new TooComplex(`the command nests deeper than the limit of ${LIMITS.depth} levels`);
}

/** A best-effort tree. Errors sit on the script, and on each script nested in it. */
export function parseScript(text: string): ParsedScript {
  if (text.length > LIMITS.length) {
    throw new TooComplex(
      "the command is longer than the limit of 2 MiB; write the text with a file tool instead",
    );
  }
  const script = parse(text);
  if (script.errors?.some(({ message }) => message.includes("nesting depth"))) throw tooDeep();
  return script;
}
