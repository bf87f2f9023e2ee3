// `Intl` would cost most of a start.
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

export function localDate(now: Date): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** As in `Friday 2030-03-01, 09:30 GMT+0100 (Central European Standard Time)`. */
export function localDateTime(now: Date): string {
  return `${WEEKDAYS[now.getDay()]} ${localDate(now)}, ${now.toTimeString().replace(/:\d\d /, " ")}`;
}
