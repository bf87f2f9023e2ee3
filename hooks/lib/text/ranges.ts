/** Enough for any reply; the Markdown parser is not linear on every input. */
export const MAX_PROSE_CHARS = 200_000;

export type Range = readonly [from: number, to: number];

/** The text at its own length, with these ranges filled in. */
export function blanked(text: string, ranges: readonly Range[], filler: string = " "): string {
  let result = "";
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    result += text.slice(result.length, from);
    result += filler.repeat(Math.max(0, Math.min(to, text.length) - result.length));
  }
  return result + text.slice(result.length);
}
