/** A deploy tool's command line. No table knows every option, so any unknown one may have taken the next word. */
import { type Arguments, optionValues } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import type { Word } from "../../shell/word.ts";

/** Here and in the tools' tables, a list of options is one text, separated by spaces. */
export interface ToolGrammar {
  /** The options that take a value. */
  readonly valued?: string;
  /** Options that take none. Needed only where the word after one could be mistaken. */
  readonly flags?: string;
}

export interface Operand {
  readonly word: Word;
  /** Whether it follows an unknown option. */
  readonly mayBeValue: boolean;
}

/** Whether nothing is known of how a word starts, so that it may be an option or a verb. */
export const isOpen = ({ known, text }: Word): boolean => !known && /^[$`]/.test(text);
export const mayMatch = (word: Word, pattern: RegExp): boolean => !word.known || pattern.test(word.text);
export const wordsOf = (operands: readonly Operand[]): Word[] => operands.map(({ word }) => word);

const HOLDS_OPTIONS = /FLAGS|OPTS|OPTIONS|ARGS/i;

export class ToolCall implements Arguments {
  readonly options: [name: string, value?: Word][] = [];
  readonly unsure: Set<number> = new Set();
  readonly #operands: Operand[] = [];
  readonly #valued: string[];
  readonly #flags: string[];

  constructor(readonly invocation: Invocation, { valued = "", flags = "" }: ToolGrammar) {
    [this.#valued, this.#flags] = [valued.split(" "), flags.split(" ")];
    const args = invocation.words.slice(1);
    let mayBeValue = false;
    for (let index = 0; index < args.length; index++) {
      const word = args[index];
      // A runner may drop `--`, so what follows it may still be an option.
      if (word.text === "--") mayBeValue = false;
      else if (!/^-./s.test(word.text)) {
        this.#operands.push({ word, mayBeValue });
        mayBeValue = false;
      } else {
        for (const option of this.#optionsIn(word)) this.options.push(option);
        const last = this.options.at(-1)!;
        const takesNext = this.#valued.includes(last[0]) || /^(true|false)$/.test(args[index + 1]?.text);
        if (last[1] === undefined && takesNext) last[1] = args[++index];
        mayBeValue = last[1] === undefined && !this.#flags.includes(last[0]);
      }
    }
  }

  #optionsIn(word: Word): [string, Word?][] {
    const { text } = word;
    const from = (start: number): Word => ({ ...word, text: text.slice(start) });
    const [name] = text.split("=", 1);
    if (text.startsWith("--") || this.#valued.includes(name) || this.#flags.includes(name)) {
      return [[name, name === text ? undefined : from(name.length + 1)]];
    }
    const options: [string, Word?][] = [];
    for (let at = 1; at < text.length; at++) {
      const letter = `-${text[at]}`;
      if (this.#valued.includes(letter) && at + 1 < text.length) return [...options, [letter, from(at + 1)]];
      options.push([letter]);
    }
    return options;
  }

  get operands(): Word[] {
    return wordsOf(this.#operands);
  }

  get asksForHelp(): boolean {
    return this.isOn("--help") || (this.isOn("-h") && ![...this.#valued, ...this.#flags].includes("-h"));
  }

  /** Whether one of these flags is given, and not taken back. */
  isOn(names: string): boolean {
    const spellings = names.split(" ");
    const [name, value] =
      this.options.findLast(([name]) =>
        spellings.includes(name.replace(/^--no-/, "--")) || spellings.includes(name)
      ) ??
        [""];
    return spellings.includes(name) &&
      (value === undefined || (value.known && !/^(false|0)$/i.test(value.text)));
  }

  /** The same, or whether a variable may turn one on. */
  mayBeOn(names: string): boolean {
    const hasUnknownOption = this.options.some(([name]) => name.includes("$"));
    return this.isOn(names) || this.values(names).some(({ known }) => !known) || hasUnknownOption ||
      this.operands.some(isOpen);
  }

  values(names: string): Word[] {
    return optionValues(this, ...names.split(" "));
  }

  /** The operands after a verb of any number of words, if any reading of the line runs it. */
  after(verb: string): Operand[] | undefined {
    let at = 0;
    for (const part of verb.match(/\S+/g) ?? []) {
      while (this.#operands[at]?.mayBeValue && this.#operands[at].word.text !== part) at++;
      const word = this.#operands[at++]?.word;
      if (word === undefined) return undefined;
      if (word.text === part) continue;
      if (!isOpen(word) || HOLDS_OPTIONS.test(word.text)) return undefined;
      if (at === this.#operands.length) return [];
    }
    return this.#operands.slice(at);
  }

  /** Whether the line names this verb in so many words. */
  names(verb: string): boolean {
    const rest = this.after(verb);
    const before = this.operands.slice(0, this.#operands.length - (rest?.length ?? 0)).map(({ text }) =>
      text
    );
    return rest !== undefined && verb.split(" ").every((part) => before.includes(part));
  }

  /** Whether it runs this verb even if every unknown option took a value. */
  surelyRuns(verb: string): boolean {
    const sure = this.#operands.filter(({ mayBeValue }) => !mayBeValue);
    return verb.split(" ").every((part, index) => sure[index]?.word.text === part);
  }
}

/** The operands that are surely no option's value, or all if there is none such. */
export function likeliest(operands: readonly Operand[]): Word[] {
  const sure = operands.filter(({ mayBeValue }) => !mayBeValue);
  return wordsOf(sure.length > 0 ? sure : operands);
}
