import { distance as editDistance } from "../deps/levenshtein.ts";

/** The known word that `typed` is most likely a slip for, if any is close. */
export function closest(typed: string, known: readonly string[]): string | undefined {
  const slips = typed.length > 4 ? 2 : 1;
  return known
    .filter((word) => Math.abs(word.length - typed.length) <= slips)
    .map((word) => ({ word, distance: editDistance(typed.toLowerCase(), word.toLowerCase()) }))
    .filter(({ distance }) => distance <= slips)
    .sort((a, b) => a.distance - b.distance)[0]?.word;
}

/** A sentence to append to a message about an unknown word, or nothing. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const word = closest(typed, known);
  return word === undefined ? "" : ` Did you mean "${word}"?`;
}

const ENDINGS = /^(e?s|e?d|ing|ation)$/;

function isOneSwapApart(a: string, b: string): boolean {
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  return at >= 0 && b === a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2);
}

/**
 * The known key that `typed` can only be a slip for: in its case, its separators, its ending, or a letter (`inLong` in
 * a long one). This is stricter than {@link closest}, to which "notes" is close to "sites".
 */
export function nearMiss(typed: string, known: readonly string[], inLong: number = 2): string | undefined {
  const bare = (word: string): string => word.normalize("NFKC").toLowerCase().replace(/[^\p{L}\d]/gu, "");
  const given = bare(typed);
  const isNear = (word: string): boolean => {
    const [short, long] = word.length < given.length ? [word, given] : [given, word];
    if (long.startsWith(short) && ENDINGS.test(long.slice(short.length))) return true;
    const slips = word.length >= 9 ? inLong : 1;
    return long.length - short.length <= slips &&
      (editDistance(given, word) <= slips || isOneSwapApart(given, word));
  };
  return known.find((word) => bare(word) === given) ?? known.find((word) => isNear(bare(word)));
}
