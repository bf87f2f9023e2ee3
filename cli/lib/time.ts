/** An instant by this machine's clock, as `2030-01-31 09:00:00`. Text that is no time stays as it is. */
export function localTime(instant: string): string {
  const date = new Date(instant);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toJSON()?.slice(0, 19).replace("T", " ") ?? instant;
}
