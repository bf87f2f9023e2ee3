/** What the few commands that scripts build values from will print. */
import { basename, dirname } from "../lib/paths.ts";
import { checkLimit, ITEM_COST } from "./limits.ts";
import { hasOption, splitArguments } from "./options.ts";
import { contentOf, recordWrite } from "./redirects.ts";
import type { Invocation, Reader } from "./types.ts";
import { joinWords, literal, pathFrom, programOf, unknown, type Word } from "./word.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\\": "\\", "0": "\0" };
const unescaped = (text: string): string => text.replace(/\\([nt\\]|0(?!\d))/g, (_, char) => ESCAPES[char]);
const line = (word: Word): Word => joinWords([word, literal("\n")]);

function echo(args: readonly Word[]): Word {
  const start = args.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const flags = args.slice(0, start < 0 ? undefined : start).map(({ text }) => text).join("");
  const word = joinWords(start < 0 ? [] : args.slice(start), " ");
  // sh's echo reads escapes without being asked, and the reading that finds more commands is the safe one.
  const said = { ...word, text: unescaped(word.text) };
  return flags.includes("n") ? said : line(said);
}

export function printf([format, ...args]: readonly Word[]): Word | undefined {
  if (!format?.known || /%[^sbd%]|\\[^nt\\0]/.test(format.text)) return undefined;
  const parts = format.text.split(/(%[sbd%])/);
  const words: Word[] = [];
  let [used, rounds] = [0, 0];
  do {
    checkLimit("work", ++rounds * (format.text.length + parts.length * ITEM_COST));
    for (const part of parts) {
      words.push(
        /^%[sbd]$/.test(part) ? args[used++] ?? literal("") : literal(part === "%%" ? "%" : unescaped(part)),
      );
    }
  } while (used > 0 && used < args.length);
  return joinWords(words);
}

function modelled({ words: [program, ...args], cwd, stdin }: Invocation, reader: Reader): Word | undefined {
  const parsed = splitArguments(args, { anywhere: true });
  const [only] = parsed.operands.length === 1 && parsed.operands[0].known ? parsed.operands : [];
  switch (programOf(program)) {
    case "echo":
      return echo(args);
    case "printf":
      return printf(args[0]?.text === "--" ? args.slice(1) : args);
    case "pwd":
      return line(cwd);
    case "dirname":
      return only && line(literal(only.text.endsWith("/.") ? `${only.text}/..` : dirname(only.text)));
    case "basename":
      return only && !only.text.endsWith("/.") ? line(literal(basename(only.text))) : undefined;
    case "realpath":
    case "readlink":
      return only && line(pathFrom(cwd, only));
    case "mktemp": {
      const path = literal(`/tmp/tmp.XXXXXXXXXX${reader.written.size}`);
      recordWrite(path, literal(""), false, reader);
      return args.every(({ text }) => /^-[dq]$/.test(text)) ? line(path) : undefined;
    }
    case "which":
      return only && line(only);
    case "command":
      return only && hasOption(parsed, "-v") ? line(only) : undefined;
    case "tee": {
      const appends = hasOption(parsed, "-a");
      if (stdin) {
        for (const file of parsed.operands) recordWrite(pathFrom(cwd, file), stdin, appends, reader);
      }
      return stdin;
    }
    case "cat":
      if (args.length === 0 || only?.text === "-") return stdin;
      return only && contentOf(pathFrom(cwd, only), reader);
  }
}

export function printedBy(invocation: Invocation, reader: Reader): Word {
  return modelled(invocation, reader) ?? unknown("$_", [...invocation.words, invocation.stdin]);
}
