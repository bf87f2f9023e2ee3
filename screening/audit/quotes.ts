/** Takes out of a provider's own words whatever they quote of the content. Case, spacing and punctuation hide no quote. */
import { withStrings } from "../model/encoding.ts";

const MARK = "[quoted]";
/** So many letters and digits in a row are a quote wherever they stand. */
const LONG_RUN = 16;
/** Fewer than this are chance, even between quotation marks. */
const SHORT_RUN = 6;

// Plain ranges, since compiling \p{L} is a measurable part of a hook's start. What is not ASCII is mostly letters.
const WORD = /[a-z\d\xc0-\u1fff\u3040-\ufdff\uff10-\uffff]+/gi;
const BETWEEN_WORDS = /[^a-z\d\xc0-\u1fff\u3040-\ufdff\uff10-\uffff]+/gi;
const IN_QUOTATION_MARKS = /\B["'`“‘«]([^"'`”’»]{1,80})/g;
/** Such as `prompt_injection`, which stays even if the content has those words. */
const LABEL = /^[a-z_-]*$/i;

const lettersOf = (text: string): string => text.replace(BETWEEN_WORDS, "").toLowerCase();

/** The runs of a text that would be quotes if the content had them. */
function runsIn(text: string, isKey: boolean): string[] {
  const letters = lettersOf(text);
  const long = Array.from(
    { length: letters.length - LONG_RUN + 1 },
    (_, at) => letters.slice(at, at + LONG_RUN),
  );
  const short = [
    ...isKey || LABEL.test(text) ? [] : [text],
    ...text.split(/\s+/).filter((word) => /[\d@]/.test(word)),
    ...[...text.matchAll(IN_QUOTATION_MARKS)].map(([, phrase]) => phrase),
  ].map(lettersOf).filter(({ length }) => length >= SHORT_RUN && length < LONG_RUN);
  return [...long, ...short];
}

/** A number for the last four characters, so that most places in a long content cost one look-up and no copy. */
const rolled = (hash: number, code: number): number => ((hash << 7) ^ code) & 0xfffffff;

function foundIn(content: string, runs: readonly string[]): Set<string> {
  const [wanted, lengths, found] = [new Set(runs), new Map<number, Set<number>>(), new Set<string>()];
  for (const run of wanted) {
    const start = [0, 1, 2, 3].reduce((hash, at) => rolled(hash, run.charCodeAt(at)), 0);
    lengths.set(start, (lengths.get(start) ?? new Set<number>()).add(run.length));
  }
  for (let [at, hash] = [0, 0]; at < content.length; at++) {
    hash = rolled(hash, content.charCodeAt(at));
    lengths.get(hash)?.forEach((length) => {
      const run = content.slice(at - 3, at - 3 + length);
      if (wanted.has(run)) found.add(run);
    });
  }
  return found;
}

function masked(text: string, isKey: boolean, found: ReadonlySet<string>): string {
  const own = new Set(runsIn(text, isKey).filter((run) => found.has(run)));
  if (own.size === 0) return text;
  const letters = lettersOf(text);
  const isQuoted = new Uint8Array(letters.length);
  for (const length of new Set([...own].map(({ length }) => length))) {
    for (let at = 0; at < letters.length; at++) {
      if (own.has(letters.slice(at, at + length))) isQuoted.fill(1, at, at + length);
    }
  }
  let [result, copied, counted, wasQuoted] = ["", 0, 0, false];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const quotes = isQuoted.subarray(counted, counted += word.toLowerCase().length).includes(1);
    if (!(quotes && wasQuoted)) result += text.slice(copied, index) + (quotes ? MARK : word);
    [copied, wasQuoted] = [index + word.length, quotes];
  }
  return result + text.slice(copied);
}

/** A copy of a JSON value, with a mark in place of each quote of `texts`. */
export function withoutQuotes<T>(value: T, texts: readonly string[]): T {
  const runs: string[][] = [];
  withStrings(value, (text, isKey) => (runs.push(runsIn(text, isKey)), text));
  const found = foundIn(lettersOf(texts.join("")), runs.flat());
  return found.size > 0 ? withStrings(value, (text, isKey) => masked(text, isKey, found)) : value;
}
