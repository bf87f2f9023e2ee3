/** Dates as people write them in front matter. */

export interface DateRules {
  /** The IANA zone of a date that gives none. Default: this machine's. */
  readonly zone?: string;
  /** Also reads `20300131`, `01/31/2030` and whatever else JavaScript does. */
  readonly isLoose?: boolean;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const NUMERIC_DAY =
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?: (?:mon|tue|wed|thu|fri|sat|sun)\b)?/i;
const WORDED_DAYS = [
  /^(?<month>[a-z]{3,9})\.? +(?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/i,
  /^(?<day>\d\d?)(?:st|nd|rd|th)?[ -](?<month>[a-z]{3,9})\.?,?[ -](?<year>\d{4}|\d\d(?= \d))/i,
  // As `date` prints it, with the year last.
  /^(?<month>[a-z]{3}) +(?<day>\d\d?)(?<time> \d\d:\d\d:\d\d(?: \S+)?) (?<year>\d{4})$/i,
];
const MONTH_FIRST = /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d{4}|\d\d\b)/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:(T\d\d):?(\d\d):?(\d\d)?)?/;
const TIME =
  /^(?![+-])(?:(?:T|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([ap])m\b)?)?(?: *(?:UTC|GMT)?([+-]\d\d?(?::?\d\d)?))?(?: *([A-Z]{3,5}|UT|Z)| [+-]\d+)?(?: \([\w ]+\))?$/i;
/** In hours. Other names stand for more than one zone. */
const ZONE_NAMES: Record<string, number> = {
  ...{ Z: 0, UT: 0, UTC: 0, GMT: 0, CET: 1, CEST: 2, EET: 2, EEST: 3, JST: 9 },
  ...{ EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 },
};

function withSeparators(text: string): string {
  return text.replace(
    COMPACT,
    (_, year, month, day, hour, minute, second = "00") =>
      `${year}-${month}-${day}${hour ? `${hour}:${minute}:${second}` : ""}`,
  );
}

/** The day that a text starts with, and what follows it. */
function splitDay(
  text: string,
  rules: DateRules,
): [year: number, month: number, day: number, rest: string] | [] {
  for (const form of [NUMERIC_DAY, ...WORDED_DAYS, ...rules.isLoose ? [MONTH_FIRST] : []]) {
    const match = form.exec(text);
    if (match === null) continue;
    const { year, month, day, time } = match.groups!;
    const century = +year < 69 ? 2000 : 1900;
    return [
      year.length === 2 ? century + +year : +year,
      /\d/.test(month) ? +month - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase()),
      +day,
      time ?? text.slice(match[0].length),
    ];
  }
  return [];
}

function offsetMinutes(zone: string): number {
  const [, sign = "+", hours = "0", minutes = "0"] = /^([+-])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  return Number(`${sign}1`) * (+hours * 60 + +minutes);
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** How far a zone's clocks are ahead at an instant, in milliseconds. Throws if there is no such zone. */
function offsetIn(timeZone: string, instant: number): number {
  if (!formats.has(timeZone)) {
    formats.set(timeZone, new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }));
  }
  return offsetMinutes(/[+-]\d\d:\d\d/.exec(formats.get(timeZone)!.format(instant))?.[0] ?? "") * 60_000;
}

/** When a zone's clocks show what UTC's show at `clock`. */
function inZone(clock: number, zone: string): number {
  if (zone === "UTC") return clock;
  try {
    return clock - offsetIn(zone, clock - offsetIn(zone, clock));
  } catch {
    // Generators either take a zone that they do not know for UTC, or build nothing.
    return clock;
  }
}

/** Milliseconds since the epoch, or undefined if it is not one certain date. `Date.parse` takes 30 February for one. */
export function instantOf(written: string, rules: DateRules = {}): number | undefined {
  const text = written.trim().replace(/\s+/g, " ").replace(WEEKDAY, "");
  const [year, month, day, rest] = splitDay(rules.isLoose ? withSeparators(text) : text, rules);
  const time = rest === undefined ? null : TIME.exec(rest);
  if (time === null) return rules.isLoose && /\d{4}/.test(text) && Date.parse(text) || undefined;
  const [, clock = "0", minute = "0", second = "0", half, numeric, name] = time;
  const hour = half === undefined ? +clock : +clock % 12 + (/p/i.test(half) ? 12 : 0);
  const fields = [year!, month!, day!, hour, +minute, +second] as const;
  const utc = new Date(Date.UTC(...fields));
  const named = ZONE_NAMES[name?.toUpperCase()];
  const offset = numeric ? offsetMinutes(numeric) : named === undefined ? undefined : named * 60;
  const isReal = utc.getUTCMonth() === month && utc.getUTCDate() === day && +clock < 24 && +minute < 60 &&
    +second < 60 && Math.abs(offset ?? 0) < 24 * 60 &&
    (name === undefined || /^([A-Z]+|z|utc|gmt)$/.test(name));
  if (!isReal) return undefined;
  if (offset !== undefined) return utc.getTime() - offset * 60_000;
  return rules.zone === undefined ? new Date(...fields).getTime() : inZone(utc.getTime(), rules.zone);
}

const ANY_DATE =
  /(?<![\d.])\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d:\d\d[\d:.]*(?:Z| ?[+-]\d\d:?\d\d)?)?|\b\d\d?[-/]\d\d?[-/]\d{4}\b|\b(?:\d\d? [a-z]{3,9}|[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?),? \d{4}\b/gi;

/** The first date in any text that is after `limit`. The day on which a page goes offline does not count. */
export function dateAfter(limit: number, text: string): string | undefined {
  const year = new Date(limit).getUTCFullYear();
  return text.replace(/^\W*(expir|unpublish).*/gim, "").match(ANY_DATE)?.find((date) => {
    const named = Number(/\d{4}/.exec(date)![0]);
    // An impossible day, or one that comes before its month, is judged by its year.
    const instant = named < year ? 0 : instantOf(date, { isLoose: true });
    return instant === undefined ? named > year && named < 3000 && /^\d+\D\d/.test(date) : instant > limit;
  });
}
