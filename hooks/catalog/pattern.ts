/** A catalog's phrases and regexes, run so that none can hang a turn. */
import type { Range } from "../text/markdown.ts";
import { translate, type Translation } from "./python_regex.ts";

export const PATTERN_LIMIT_MS = 250;
/** A search that cannot take more steps than this needs no watchdog, which would double a hook's start. */
const SAFE_STEPS = 2e7;
const MAX_MATCHES = 1000;

export class TooSlow extends Error {}

export interface Pattern {
  /** Rejects with {@link TooSlow} at the time limit. */
  find(text: string): Range[] | Promise<Range[]>;
}

export const straightened = (text: string): string => text.replace(/[‘’ʼ]/g, "'");

// Unicode classes are slow to compile, so they are asked only about characters that need them.
function hasWordChar(text: string, only: "any" | "foreign" = "any"): boolean {
  const foreign = text.replace(/[^\u0080-\uffff]+/g, "");
  return (only === "any" && /\w/.test(text)) || (foreign !== "" && /[\p{L}\p{N}]/u.test(foreign));
}

function rangesOf(regex: RegExp, text: string): Range[] {
  return [
    ...text.matchAll(regex).filter(([match]) => match !== "").take(MAX_MATCHES).map((
      { 0: match, index },
    ): Range => [index, index + match.length]),
  ];
}

export function literalPattern(phrase: string): Pattern {
  const words = straightened(phrase).trim().split(/\s+/);
  const regex = new RegExp(
    words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("\\s+"),
    "gi",
  );
  // These scripts put no spaces between words. An underscore may be emphasis.
  const joins = (inside: string, outside: string = ""): boolean =>
    hasWordChar(inside) && hasWordChar(outside) && !/[_\u0e00-\u0e7f\u3040-\u9fff]/.test(inside + outside);
  return {
    find: (text) =>
      rangesOf(regex, text).filter(([from, to]) =>
        !joins(text[from], text[from - 1]) && !joins(text[to - 1], text[to])
      ),
  };
}

/** An upper bound on the steps of a search: every start, times every choice that it could go back on. */
function worstCase({ repeats, branches }: Translation, text: string): number {
  const longestRun = (atom: string): number =>
    (text.match(new RegExp(`${atom}+`, "giv")) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  return repeats.reduce((steps, { atom, least, most }) => {
    if (most <= 1) return steps * 2;
    return atom === undefined
      ? Infinity
      : steps * (most - least <= 3 ? most + 1 : Math.min(most, longestRun(atom)) + 1);
  }, (text.length + 1) * branches);
}

async function withinLimit<T>(work: () => T): Promise<T> {
  const { runInNewContext } = await import("node:vm");
  try {
    return runInNewContext("work()", { work }, { timeout: PATTERN_LIMIT_MS });
  } catch {
    throw new TooSlow();
  }
}

/** Throws at once if it is not a regex that can be used. */
export function pythonPattern(source: string): Pattern {
  const compile = (forAscii: boolean): [Translation, RegExp] => {
    const translation = translate(straightened(source), forAscii);
    return [translation, new RegExp(translation.source, "giv")];
  };
  const ascii = compile(true);
  let unicode: typeof ascii | undefined;
  return {
    find(text) {
      const [translation, regex] = hasWordChar(text, "foreign") ? unicode ??= compile(false) : ascii;
      return worstCase(translation, text) <= SAFE_STEPS
        ? rangesOf(regex, text)
        : withinLimit(() => rangesOf(regex, text));
    },
  };
}
