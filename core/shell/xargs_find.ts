/** `xargs` and `find`, which run a command once for each item. Launches are made lazily, as they multiply. */
import { hasOption, optionValue, splitArguments } from "./options.ts";
import type { Launch } from "./types.ts";
import { contentsOf, joinWords, literal, unknown, type Word } from "./word.ts";

const MAX_ITEMS = 64;

function substituted(words: readonly Word[], mark: string, item: Word): Word[] {
  return words.map((word) => {
    if (!word.text.includes(mark)) return word;
    const [first, ...rest] = word.text.split(mark).map((text) => ({ ...word, text }));
    const pieces = [first, ...rest.flatMap((piece) => [item, piece])];
    return { ...joinWords(pieces), quoted: word.quoted };
  });
}

export function xargsLaunches(args: readonly Word[], stdin: Word | undefined): Iterable<Launch> {
  const spelledOut = args.map((word) => /^(-i|--replace)$/.test(word.text) ? literal("-I{}") : word);
  const valued = "-I -i -J -a -d -E -L -n -P -s --arg-file --delimiter --max-args --max-procs --max-chars";
  const parsed = splitArguments(spelledOut, { valued });
  const words = parsed.operands.length > 0 ? args.slice(-parsed.operands.length) : [literal("echo")];
  const mark = optionValue(parsed, "-I", "-i", "-J", "--replace")?.text;
  const separator = hasOption(parsed, "-0", "--null") ? "\0" : mark ? "\n" : /\s+/;
  const isReadable = stdin?.known && !/['"\\]/.test(stdin.text) &&
    !hasOption(parsed, "-a", "--arg-file", "-d", "--delimiter");
  const listed = isReadable
    ? stdin.text.split(separator).map((item) => item.trim()).filter(Boolean)
    : undefined;
  const items = listed && listed.length <= MAX_ITEMS ? listed.map(literal) : [unknown("$_", [stdin])];
  if (mark) return items.values().map((item) => ({ words: substituted(words, mark, item) }));
  const size = Number(optionValue(parsed, "-n", "--max-args", "-L")?.text) || MAX_ITEMS;
  const batches = items.flatMap((_, index) => index % size === 0 ? [items.slice(index, index + size)] : []);
  return (batches.length > 0 ? batches : [[]]).values().map((batch) => ({ words: [...words, ...batch] }));
}

/** The folders that a `find` starts from. BSD's options, and GNU's, come before them. */
export function findRoots(args: readonly Word[]): readonly Word[] {
  const roots: Word[] = [];
  for (let at = 0; at < args.length; at++) {
    const { text } = args[at];
    if (/^-[EHLPXdsx]*f$/.test(text)) roots.push(...args.slice(++at, at + 1));
    else if (text === "-D") at++;
    else if (text === "-files0-from") return [unknown("$_")];
    else if (!/^[-(!]/.test(text)) roots.push(args[at]);
    else if (!/^-([EHLPXdsx]+|O\d*|-)$/.test(text)) break;
  }
  return roots.length > 0 ? roots : [literal(".")];
}

export function* findLaunches(args: readonly Word[]): Generator<Launch> {
  const staysAtTop = args.some(({ text }, index) => text === "-maxdepth" && args[index + 1]?.text === "0");
  const found = findRoots(args).map((root) => staysAtTop ? root : contentsOf(root));
  for (const [start, { text }] of args.entries()) {
    if (!/^-(exec|ok)(dir)?$/.test(text)) continue;
    let end = start + 1;
    while (end < args.length && !/^[;+]$/.test(args[end].text)) end++;
    const cwd = text.endsWith("dir") ? unknown("$_") : undefined;
    for (const item of found) yield { words: substituted(args.slice(start + 1, end), "{}", item), cwd };
  }
}
