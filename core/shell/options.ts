import type { Word } from "./word.ts";

export interface Arguments {
  /** Each option as `-x` or `--name`, in order, with its value if it takes one. */
  readonly options: readonly (readonly [name: string, value?: Word])[];
  readonly operands: readonly Word[];
  /** The places of the operands that follow an option which the grammar lacks, and so may be its value. */
  readonly unsure: ReadonlySet<number>;
}

/** A list of options is one text, separated by spaces. */
export interface Grammar {
  /** The options that take a value. */
  readonly valued?: string;
  /** Options that take none. Needed only where the word after one could be mistaken. */
  readonly flags?: string;
  /** Whether options may follow operands, as with GNU tools. A wrapper's end at the command it runs. */
  readonly anywhere?: boolean;
  /** Whether `-name` is `--name`, and never a run of letters. */
  readonly hasSingleDashes?: boolean;
  /** Whether a switch may be followed by `true` or `false`, and `--` may be dropped by a runner such as npx. */
  readonly isLoose?: boolean;
}

/** Splits a command's arguments as getopt does. */
export function splitArguments(args: readonly Word[], grammar: Grammar): Arguments {
  const { anywhere, hasSingleDashes, isLoose } = grammar;
  const [valued, flags] = [grammar.valued?.split(/\s+/) ?? [], grammar.flags?.split(/\s+/) ?? []];
  const options: [string, Word?][] = [];
  const operands: Word[] = [];
  const unsure = new Set<number>();
  const endAt = (index: number): Arguments => (
    { options, operands: [...operands, ...args.slice(index)], unsure }
  );
  for (let index = 0; index < args.length; index++) {
    const word = args[index];
    const { text } = word;
    if (text === "--") {
      if (isLoose) continue;
      return endAt(index + 1);
    }
    if (!/^-./s.test(text)) {
      if (!anywhere) return endAt(index);
      operands.push(word);
      continue;
    }
    const rest = (from: number): Word => ({ ...word, text: text.slice(from) });
    const [name] = text.split("=", 1);
    const isListed = name.length > 2 && (valued.includes(name) || flags.includes(name));
    if (text.startsWith("--") || hasSingleDashes || isListed || /^-\w=./s.test(text)) {
      const long = hasSingleDashes ? name.replace(/^--?/, "--") : name;
      options.push([long, name === text ? undefined : rest(name.length + 1)]);
    } else {
      for (let at = 1; at < text.length; at++) {
        const hasValue = valued.includes(`-${text[at]}`) && at + 1 < text.length;
        options.push([`-${text[at]}`, hasValue ? rest(at + 1) : undefined]);
        if (hasValue) break;
      }
    }
    const [last, next] = [options.at(-1)!, args[index + 1]?.text];
    if (last[1] !== undefined || next === undefined) continue;
    if (valued.includes(last[0]) || (isLoose && /^(true|false)$/.test(next))) last[1] = args[++index];
    else if (!flags.includes(last[0]) && !/^-./s.test(next)) unsure.add(operands.length);
  }
  return endAt(args.length);
}

export function hasOption({ options }: Arguments, ...names: string[]): boolean {
  return options.some(([name]) => names.includes(name));
}

export function optionValues({ options }: Arguments, ...names: string[]): Word[] {
  return options.flatMap(([name, value]) => names.includes(name) && value ? [value] : []);
}

/** The value that wins among several spellings of one option. */
export function optionValue(args: Arguments, ...names: string[]): Word | undefined {
  return optionValues(args, ...names).at(-1);
}
