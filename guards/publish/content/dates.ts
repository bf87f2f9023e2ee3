/** Dates as people write them in front matter. One without a zone is in this machine's time. */

const NUMERIC_DAY = /^(\d{4})[-/](\d\d?)[-/](\d\d?)/;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WORDED_DAY =
  /^(?:[a-z]{3,9},? )??(?:([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?|(\d\d?)(?:st|nd|rd|th)? ([a-z]{3,9})\.?),? (\d{4})/i;
const TIME =
  /^(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?: ?([ap])m)? *(Z|UTC|GMT|[+-]\d\d?(?::?\d\d)?)?)?$/i;

/** The day that a text starts with, and what follows it. `01/02/2024` is no day, since it may be either of two. */
function splitDay(text: string): [year: number, month: number, day: number, rest: string] | undefined {
  const numeric = NUMERIC_DAY.exec(text);
  if (numeric) return [+numeric[1], +numeric[2] - 1, +numeric[3], text.slice(numeric[0].length)];
  const worded = WORDED_DAY.exec(text);
  if (worded === null) return undefined;
  const month = MONTHS.indexOf((worded[1] ?? worded[4]).slice(0, 3).toLowerCase());
  return [+worded[5], month, +(worded[2] ?? worded[3]), text.slice(worded[0].length)];
}

function offsetMinutes(zone: string): number {
  const [, sign = "+", hours = "0", minutes = "0"] = /^([+-])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  return Number(`${sign}1`) * (+hours * 60 + +minutes);
}

/** Milliseconds since the epoch, or undefined if it is not one certain date. `Date.parse` would guess. */
export function instantOf(text: string): number | undefined {
  const [year, month, day, rest] = splitDay(text.trim()) ?? [];
  const time = rest === undefined ? null : TIME.exec(rest);
  if (time === null) return undefined;
  const [, clock = "0", minute = "0", second = "0", half, zone] = time;
  const hour = half === undefined ? +clock : +clock % 12 + (/p/i.test(half) ? 12 : 0);
  const fields = [year!, month!, day!, hour, +minute, +second] as const;
  const utc = new Date(Date.UTC(...fields));
  const offset = zone === undefined ? 0 : offsetMinutes(zone);
  const isReal = utc.getUTCMonth() === month && utc.getUTCDate() === day && +clock < 24 && +minute < 60 &&
    +second < 60 && Math.abs(offset) < 24 * 60;
  if (!isReal) return undefined;
  return zone === undefined ? new Date(...fields).getTime() : utc.getTime() - offset * 60_000;
}
