/** A command, a tool call or a request, as a row sees it: the values at its places. */
import { fieldsOf, parsedIfJson } from "../../lib/json.ts";
import { type Arguments, type Grammar, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { literal, type Word } from "../../shell/word.ts";
import { listOf } from "../lib/words.ts";
import type { Pattern, Places, Test } from "./row.ts";

export type CommandLine = Pick<Invocation, "words" | "stdin"> & Partial<Pick<Invocation, "env">>;

const OFF = /^(false|f|0|no|none|)$/i;
const HOLDS_OPTIONS = /FLAGS|OPTS|OPTIONS|ARGS/i;
/** `host:path` or a URL: a colon before any slash. */
const REMOTE = /^(?!file:)[^/]*:/;
const TEMPORARY = /^\$(\{(TMPDIR|TMP|RUNNER_TEMP)\b|\(mktemp\b)/;

/** Whether nothing is known of how a word starts, so that it may be an option or a verb. */
export const isOpen = ({ known, text }: Word): boolean => !known && /^[$`]/.test(text);

/** One word of a verb, as the source of a regex. */
export const sourceOf = (part: string): string =>
  `(${part.replace(/[$()+.?[\\\]^{}]/g, "\\$&").replaceAll("*", "\\S*")})`;

const spells = (part: string, { text }: Word): boolean =>
  part.includes("*") ? new RegExp(`^${sourceOf(part)}$`).test(text) : part.split("|").includes(text);

/** Some clients send a nested object as JSON text. */
function argumentsAt(value: unknown, [key, ...keys]: string[]): Word[] {
  if (Array.isArray(value)) return value.flatMap((one) => argumentsAt(one, key ? [key, ...keys] : []));
  if (key) return argumentsAt(fieldsOf(typeof value === "string" ? parsedIfJson(value) : value)[key], keys);
  const text = typeof value === "string" ? value : JSON.stringify(value ?? false);
  return text.trim() === "" || (value ?? false) === false ? [] : [literal(text)];
}

export class Call {
  /** The operands from `start` on follow the verb. `named` looks up a place that is no option or operand. */
  private constructor(
    readonly args: Arguments,
    private readonly named: (place: string) => readonly Word[],
    private readonly grammar: Grammar = {},
    private readonly start: number = 0,
    /** The verb as it was typed. */
    readonly verb: readonly Word[] = [],
  ) {}

  static ofCommand({ words, stdin, env }: CommandLine, grammar: Grammar): Call {
    const [given, input] = [words.slice(1), stdin ? [stdin] : []];
    return new Call(splitArguments(given, { ...grammar, anywhere: true }), (place) => {
      if (place === "<words>") return [...given, ...input].map(({ text }) => literal(text));
      return place === "<stdin>" ? input : [place[0] === "$" && env?.get(place.slice(1)) || []].flat();
    }, grammar);
  }

  static ofFields(field: (name: string) => readonly Word[], operands: readonly Word[] = []): Call {
    return new Call({ options: [], operands, unsure: new Set() }, field);
  }

  static ofInput(input: unknown): Call {
    return Call.ofFields((place) => argumentsAt(input, place.split(".")));
  }

  /** The same call with this verb taken off, if any reading of the line runs the verb. */
  after(verb: string, variableVerb?: Pattern["variableVerb"]): Call | undefined {
    const { operands, unsure } = this.args;
    const typed: Word[] = [];
    let [at, isDeep] = [this.start, false];
    for (const part of listOf(verb)) {
      if (part === "**") {
        isDeep = true;
        continue;
      }
      for (; at < operands.length && !spells(part, operands[at]); at++) {
        const [word, next] = [operands[at], operands[at + 1]];
        const mayBeOptions = isOpen(word) &&
          ((next && spells(part, next)) || (variableVerb !== "always" && HOLDS_OPTIONS.test(word.text)));
        if (!isDeep && !unsure.has(at) && !mayBeOptions) break;
      }
      const word = operands[at++];
      isDeep = false;
      if (word === undefined) return undefined;
      typed.push(word);
      if (spells(part, word)) continue;
      if (!isOpen(word) || variableVerb === "never") return undefined;
      if (at === operands.length) break;
    }
    return new Call(this.args, this.named, this.grammar, at, typed);
  }

  /** Whether it runs this verb even if every unknown option took a value. */
  surelyRuns(verb: string): boolean {
    const sure = this.args.operands.filter((_, at) => !this.args.unsure.has(at));
    return listOf(verb).every((part, at) => at < sure.length && spells(part, sure[at]));
  }

  /** The operands after the verb. A loose grammar lacks many options, so their likely values are left out. */
  get #operands(): readonly Word[] {
    const all = this.args.operands.slice(this.start);
    const sure = all.filter((_, at) => !this.args.unsure.has(this.start + at));
    return this.grammar.isLoose && sure.length > 0 ? sure : all;
  }

  /** Where the last operand is, if every unknown option took a value. */
  get #last(): number {
    return this.args.operands.findLastIndex((_, at) => !this.args.unsure.has(at));
  }

  /** The sources, if the destination may be remote. */
  get #uploads(): Word[] {
    const [all, last] = [this.args.operands.slice(this.start), Math.max(1, this.#last - this.start)];
    const to = all.findLastIndex((word, at) =>
      at >= last && !TEMPORARY.test(word.text) && (REMOTE.test(word.text) || isOpen(word))
    );
    // What one server copies to another may be the site that the command runs in.
    return all.slice(0, Math.max(0, to)).map((word) => REMOTE.test(word.text) ? literal(".") : word);
  }

  #valuesAt(place: string): readonly Word[] {
    if (place[0] === "-") return [];
    if (place[0] === "=") return [literal(place.slice(1))];
    if (place === "<operands>") return this.#operands;
    if (place === "<last>") return this.args.operands.slice(Math.max(this.start, this.#last));
    if (place === "<uploads>") return this.#uploads;
    if (place === "<unknown>") {
      const options = this.args.options.filter(([name]) => name.includes("$"));
      return [...options.map(([text]) => ({ text, known: false })), ...this.args.operands.filter(isOpen)];
    }
    const number = Number(/^<(\d)>$/.exec(place)?.[1]);
    return number ? this.#operands.slice(number - 1, number) : this.named(place);
  }

  values(places?: Places): Word[] {
    const all = listOf(places);
    return [...optionValues(this.args, ...all), ...all.flatMap((place) => this.#valuesAt(place))];
  }

  /** The value that wins: that of the last of the options, or else of the first other place. */
  value(places?: Places): Word | undefined {
    return optionValues(this.args, ...listOf(places)).at(-1) ?? this.values(places)[0];
  }

  /** Whether one of these is given and not switched off. With `isSure`, a switch with an unknown value is off. */
  isOn(places: Places | undefined, isSure: boolean = true): boolean {
    const all = listOf(places);
    const [name = "", value] =
      this.args.options.findLast(([name]) =>
        all.includes(name) || all.includes(name.replace(/^--no-/, "--"))
      ) ?? [];
    const isOn = value === undefined || listOf(this.grammar.valued).includes(name) ||
      (value.known ? !OFF.test(value.text) : !isSure);
    return (all.includes(name) && isOn) || all.some((place) => this.#valuesAt(place).length > 0);
  }

  mayHold(test: Test): boolean {
    if (typeof test === "string") return listOf(test).some((place) => this.isOn(place, false));
    return Object.entries(test).every(([places, pattern]) =>
      this.values(places).some(({ known, text }) => !known || pattern.test(text))
    );
  }

  /** A letter in `-Pmode=live`, or an operand after an unknown option, may be part of a value that no row lists. */
  #isSure(place: string): boolean {
    if (/^<(1|operands)>$/.test(place)) {
      return this.args.operands.some((word, at) =>
        at >= this.start && !isOpen(word) && !this.args.unsure.has(at)
      );
    }
    return !/^-\w$/.test(place) || listOf(this.grammar.valued).includes(place) ||
      this.named("<words>").some(({ text }) =>
        text.startsWith(place) || (/^-[a-z]+$/i.test(text) && text.includes(place[1]))
      );
  }

  surelyHolds(test: Test): boolean {
    if (typeof test === "string") {
      return this.isOn(test) && listOf(test).some((place) => this.isOn(place) && this.#isSure(place));
    }
    return Object.entries(test).every(([places, pattern]) => {
      const word = this.value(places);
      return word?.known && pattern.test(word.text);
    });
  }

  /** To many programs `-h` is a host, a header or human units, so it is help only as a word with no value. */
  get asksForHelp(): boolean {
    const { valued = "", flags = "" } = this.grammar;
    const words = this.isOn("-h") && !listOf(`${valued} ${flags}`).includes("-h")
      ? this.named("<words>")
      : [];
    return this.isOn("--help") ||
      words.some(({ text }, at) => text === "-h" && (words[at + 1]?.text[0] ?? "-") === "-");
  }
}
