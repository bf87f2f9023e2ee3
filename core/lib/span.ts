/** A lone `M` is left out, since it may mean months. */
const UNITS: readonly [RegExp, number][] = [
  [/^(s|secs?|seconds?)$/i, 1000],
  [/^m$/, 60_000],
  [/^(mins?|minutes?)$/i, 60_000],
  [/^(h|hrs?|hours?)$/i, 3_600_000],
  [/^(d|days?)$/i, 86_400_000],
  [/^(w|wks?|weeks?)$/i, 604_800_000],
];
const PART = /\s*(\d+(?:\.\d+)?)\s*([a-z]+)\s*/gi;

/** A span such as `30m`, `1h30m` or `2 hours`, in milliseconds. */
export function spanOf(text: string): number | undefined {
  const parts = [...text.matchAll(PART)];
  if (parts.length === 0 || text.replace(PART, "") !== "") return undefined;
  const msIn = (unit: string): number => UNITS.find(([names]) => names.test(unit))?.[1] ?? NaN;
  const sum = parts.reduce((sum, [, count, unit]) => sum + Number(count) * msIn(unit), 0);
  return Number.isNaN(sum) ? undefined : sum;
}
