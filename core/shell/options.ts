import type { Word } from "./word.ts";

export interface Arguments {
  /** Each option as `-x` or `--name`, in order, with its value if it takes one. */
  readonly options: readonly (readonly [name: string, value?: Word])[];
  readonly operands: readonly Word[];
}

export interface Grammar {
  /** The options that take a value, separated by spaces. */
  readonly valued?: string;
  /** Whether options may follow operands, as with GNU tools. A wrapper's end at the command it runs. */
  readonly anywhere?: boolean;
}

/** Splits a command's arguments as getopt does. */
export function splitArguments(args: readonly Word[], { valued = "", anywhere = false }: Grammar): Arguments {
  const takesValue = valued.split(" ");
  const options: [string, Word?][] = [];
  const operands: Word[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index];
    const { text } = word;
    const rest = (from: number): Word => ({ ...word, text: text.slice(from) });
    if (text === "--") return { options, operands: [...operands, ...args.slice(index + 1)] };
    if (!/^-./s.test(text)) {
      if (!anywhere) return { options, operands: args.slice(index) };
      operands.push(word);
    } else if (text.startsWith("--")) {
      const [name] = text.split("=", 1);
      options.push([
        name,
        name !== text ? rest(name.length + 1) : takesValue.includes(name) ? args[++index] : undefined,
      ]);
    } else {
      for (let at = 1; at < text.length; at++) {
        const name = `-${text[at]}`;
        const isValued = takesValue.includes(name);
        options.push([name, !isValued ? undefined : at + 1 < text.length ? rest(at + 1) : args[++index]]);
        if (isValued) break;
      }
    }
  }
  return { options, operands };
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
