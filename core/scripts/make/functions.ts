/** Make's functions of text alone. */
import { basename, dirname } from "../../lib/paths.ts";
import { checkLimit } from "../../shell/limits.ts";

export const wordsIn = (text: string): string[] => text.match(/\S+/g) ?? [];

/** What the `%` of a pattern stands for in a name, if it matches. */
export function stemOf(pattern: string, name: string): string | undefined {
  const at = pattern.indexOf("%");
  if (at < 0) return pattern === name ? "" : undefined;
  const [start, end] = [pattern.slice(0, at), pattern.slice(at + 1)];
  const matches = name.length >= pattern.length - 1 && name.startsWith(start) && name.endsWith(end);
  return matches ? name.slice(at, name.length - end.length) : undefined;
}

export const withStem = (pattern: string, stem: string): string => pattern.replace("%", () => stem);

const mapped = (text: string, change: (word: string) => string): string =>
  wordsIn(text).map(change).join(" ");

function filtered(patterns: string, text: string, keeps: boolean): string {
  const all = wordsIn(patterns);
  return wordsIn(text).filter((word) => all.some((one) => stemOf(one, word) !== undefined) === keeps).join(
    " ",
  );
}

const FUNCTIONS: Record<string, (...args: string[]) => string> = {
  strip: (text) => wordsIn(text).join(" "),
  subst: (from, to, text) => from ? text.split(from).join(to) : text + to,
  patsubst: (from, to, text) =>
    mapped(text, (word) => {
      const stem = stemOf(from.trim(), word);
      return stem === undefined ? word : withStem(to, stem);
    }),
  addprefix: (prefix, text) => mapped(text, (word) => prefix + word),
  addsuffix: (suffix, text) => mapped(text, (word) => word + suffix),
  filter: (patterns, text) => filtered(patterns, text, true),
  "filter-out": (patterns, text) => filtered(patterns, text, false),
  findstring: (part, text) => text.includes(part) ? part : "",
  sort: (text) => [...new Set(wordsIn(text))].sort().join(" "),
  word: (index, text) => wordsIn(text)[Number(index) - 1] ?? "",
  firstword: (text) => wordsIn(text)[0] ?? "",
  lastword: (text) => wordsIn(text).at(-1) ?? "",
  notdir: (text) => mapped(text, basename),
  dir: (text) => mapped(text, (word) => word.includes("/") ? `${dirname(word)}/` : "./"),
  basename: (text) => mapped(text, (word) => word.replace(/\.[^./]*$/, "")),
};

/** Undefined if it is not one of these. */
export function applyFunction(name: string, args: readonly string[]): string | undefined {
  if (!Object.hasOwn(FUNCTIONS, name) || args.length < FUNCTIONS[name].length) return undefined;
  const last = FUNCTIONS[name].length - 1;
  // Commas in the last argument are text.
  const [own, text] = [args.slice(0, last), args.slice(last).join(",")];
  checkLimit("work", own.join("").length * text.length / 16);
  return FUNCTIONS[name](...own, text);
}
