/** A catalog's phrases and regexes, run so that none can hang a turn. */
import { runInNewContext } from "node:vm";
import { escapeRegex } from "../../../core/lib/text.ts";
import type { Range } from "../text/ranges.ts";
import { translate, type Translation } from "./python_regex.ts";

export const PATTERN_LIMIT_MS = 250;
/** A search that cannot take more steps than this needs no watchdog, which costs a new context for each search. */
const SAFE_STEPS = 2e7;
const MAX_MATCHES = 1000;

export class PatternTimeout extends Error {}

export interface Pattern {
  /** Throws {@link PatternTimeout} at the time limit. */
  find(text: string): Range[];
}

export const plainApostrophes = (text: string): string => text.replace(/[‘’ʼ]/g, "'");

// Unicode classes are slow to compile, so they are asked only about characters that are neither ASCII nor punctuation.
function hasWordChar(text: string, only: "any" | "foreign" = "any"): boolean {
  const foreign = text.replace(/[^\u0080-\u1fff\u2070-\uffff]+/g, "");
  return (only === "any" && /\w/.test(text)) || (foreign !== "" && /[\p{L}\p{N}]/u.test(foreign));
}

let lowered = { text: "", lower: "" };

/** A quick filter: compiling one regex costs more than this check does for a whole catalog. */
function containsAll(text: string, words: readonly string[]): boolean {
  if (lowered.text !== text) lowered = { text, lower: text.toLowerCase() };
  return words.every((word) => lowered.lower.includes(word));
}

function rangesOf(regex: RegExp, text: string): Range[] {
  const ranges = text.matchAll(regex).map(({ 0: match, index }): Range => [index, index + match.length]);
  const filled = [...ranges.filter(([from, to]) => to > from).take(MAX_MATCHES)];
  // A pattern of lookarounds matches no text, so it is given the rest of its line.
  const at = filled.length > 0 || !/\(\?<?=/.test(regex.source) || "".search(regex) === 0
    ? -1
    : text.search(regex);
  return at < 0 ? filled : [[at, at + text.slice(at).search(/\n|$/)]];
}

export function literalPattern(phrase: string): Pattern {
  const words = plainApostrophes(phrase).trim().split(/\s+/);
  const source = words.map(escapeRegex).join("\\s+");
  const required = words.map((word) => word.toLowerCase());
  // These scripts put no spaces between words.
  const joins = (inside: string, outside: string = ""): boolean =>
    hasWordChar(inside) && hasWordChar(outside) && !/[\u0e00-\u0e7f\u3040-\u9fff]/.test(inside + outside);
  // Underscores round a phrase may be emphasis, so it is what lies beyond them that counts.
  const isWhole = (text: string, [from, to]: Range): boolean =>
    !joins(text[from], text.slice(Math.max(0, from - 4), from).replaceAll("_", "").at(-1)) &&
    !joins(text[to - 1], text.slice(to, to + 4).replaceAll("_", "")[0]);
  return {
    find(text) {
      if (!containsAll(text, required)) return [];
      const [regex, ranges] = [new RegExp(source, "gi"), [] as Range[]];
      for (let match; ranges.length < MAX_MATCHES && (match = regex.exec(text));) {
        const range: Range = [match.index, regex.lastIndex];
        if (isWhole(text, range)) ranges.push(range);
        else regex.lastIndex = match.index + 1;
      }
      return ranges;
    },
  };
}

/** An upper bound on the steps of a search: every start, times every choice that it could go back on. */
function worstCase({ repeats, branches, flags }: Translation, text: string): number {
  const longestRun = (atom: string): number =>
    (text.match(new RegExp(`${atom}+`, flags)) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  return repeats.reduce((steps, { atom, least, most }) => {
    if (most <= 1) return steps * 2;
    return atom === undefined
      ? Infinity
      : steps * (most - least <= 3 ? most + 1 : Math.min(most, longestRun(atom)) + 1);
  }, (text.length + 1) * branches);
}

function withinLimit<T>(work: () => T): T {
  try {
    return runInNewContext("work()", { work }, { timeout: PATTERN_LIMIT_MS });
  } catch {
    throw new PatternTimeout();
  }
}

/** Throws at once if it is not a regex that can be used. */
export function pythonPattern(given: string): Pattern {
  const source = plainApostrophes(given).replace(/(?<![\\-])\\u(201[89]|02bc)(?!-)/gi, "'");
  const ascii = translate(source, true);
  // Only the Unicode mode is strict about syntax.
  void new RegExp(ascii.source, "u");
  return {
    find(text) {
      if (!containsAll(text, ascii.required)) return [];
      const needsUnicode = hasWordChar(text, "foreign") ||
        (/\[\^|\\[SWD]/.test(ascii.source) && /[\ud800-\udbff]/.test(text));
      const translation = needsUnicode ? translate(source, false) : ascii;
      const search = (): Range[] => rangesOf(new RegExp(translation.source, translation.flags), text);
      return worstCase(translation, text) <= SAFE_STEPS ? search() : withinLimit(search);
    },
  };
}
