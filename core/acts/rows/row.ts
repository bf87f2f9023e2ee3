/** A row is plain data that says which commands, tool calls or requests are an act. Lists are separated by spaces. */
import type { Grammar } from "../../shell/options.ts";

/**
 * A list of places in a call that may hold a value:
 *
 * - `-o`, `--output`: an option. `$NAME`: a variable. `=text`: that text, as a default.
 * - `name`, `outer.inner`: an argument of a tool, or a field of a request.
 * - `<1>`, `<2>`, `<last>`, `<operands>`: the operands after the verb, or the groups of a request's path.
 * - `<uploads>`: the operands that are copied to another machine. `<stdin>`: the input.
 * - `<words>`: each argument and the input, as written. `<unknown>`: each that a variable may turn into any option.
 */
export type Places = string;

/** That one of these places is given and not switched off, or that each of these has a value like its pattern. */
export type Test = Places | Readonly<Record<Places, RegExp>>;

/** An empty pattern fits every call of its row. */
export interface Pattern extends Omit<Grammar, "anywhere"> {
  /**
   * Separated by commas, where an empty one is no verb. In a word, `|` separates spellings and `*` is any text.
   * The word `**` is any number of words, as in `** delete`.
   */
  readonly verbs?: string;
  /** Longer or other verbs that are not this act. */
  readonly except?: string;
  /** Whether a variable may stand for the verb. By default it may, unless it is named as options are, like `$ARGS`. */
  readonly variableVerb?: "always" | "never";
  /** Names of tools, in snake case. */
  readonly tools?: string;
  /** What a gateway may put before those names. */
  readonly prefixes?: string;
  /** Where the names are common: what the name of the tool's server must hold. */
  readonly server?: RegExp;
  /** The path of a request. */
  readonly path?: RegExp;
  /** Each must be able to hold. A value that is not known until the call runs may be any. */
  readonly when?: Test | readonly Test[];
  /** None may be sure to hold. Dry runs go here. */
  readonly unless?: Test | readonly Test[];
  /** What it acts on. */
  readonly targets?: Places;
  /** What follows the program's name in text that cannot be read, if its verbs and options do not tell. */
  readonly mention?: RegExp | false;
}

/** A shell command, or a tool's name as a client gives it, with its arguments. */
export type Example = string | readonly [tool: string, input?: object];

/** `Says` is what a table's rows say of their act, as constants and {@link Places}. */
export type Row<Says = unknown> = Pattern & Partial<Says> & {
  /** Programs and their packages. */
  readonly programs?: string;
  /** Whether its verbs show the act even where the program is a variable of any name. */
  readonly anyProgram?: boolean;
  /** The API that its paths belong to. */
  readonly api?: string;
  /** Each is laid over the rest of the row, and the first that fits counts. `valued` and `unless` add to the row's. */
  readonly forms?: readonly (Pattern & Partial<Says>)[];
  /** Calls that are this act, at least one for each form. */
  readonly matches: readonly Example[];
  /** Calls that look alike, and are not. */
  readonly passes: readonly Example[];
};
