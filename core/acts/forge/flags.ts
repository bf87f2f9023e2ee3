import { type Arguments, optionValues, splitArguments } from "../../shell/options.ts";
import type { Word } from "../../shell/word.ts";

export const knownText = (word: Word | undefined): string | undefined => word?.known ? word.text : undefined;

/** A command's arguments as gh and glab read them: options go anywhere, and a switch may be `=false`. */
export class Flags {
  readonly #parsed: Arguments;

  constructor(args: readonly Word[], valued: string) {
    // These programs read `-x=value` as they do `--name=value`.
    const words = args.map((word) => /^-\w=/.test(word.text) ? { ...word, text: `-${word.text}` } : word);
    const { options, operands } = splitArguments(words, { valued, anywhere: true });
    const shortened = options.map(([name, value]) => [name.replace(/^-(?=-\w$)/, ""), value] as const);
    this.#parsed = { options: shortened, operands, unsure: new Set() };
  }

  get operands(): readonly Word[] {
    return this.#parsed.operands;
  }

  /** `names` are the spellings of one option, separated by spaces. */
  values(names: string): Word[] {
    return optionValues(this.#parsed, ...names.split(" "));
  }

  value(names: string): Word | undefined {
    return this.values(names).at(-1);
  }

  has(names: string): boolean {
    return this.#parsed.options.some(([name]) => names.split(" ").includes(name));
  }

  /** Whether a switch is sure to be on. */
  isOn(names: string): boolean {
    const last = this.#parsed.options.findLast(([name]) => names.split(" ").includes(name));
    return last !== undefined && /^(true|t|1)$/i.test(last[1]?.text ?? "true");
  }
}
