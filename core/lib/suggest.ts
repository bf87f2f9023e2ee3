import { distance as editDistance } from "fastest-levenshtein";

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
