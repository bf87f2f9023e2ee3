import { spanOf } from "../../core/lib/span.ts";
import { quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { instantOf } from "../../guards/publish/content/lib/dates.ts";

/** An instant by this machine's clock, as `2030-01-31 09:00:00`. Text that is no time stays as it is. */
export function localTime(instant: string): string {
  const date = new Date(instant);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toJSON()?.slice(0, 19).replace("T", " ") ?? instant;
}

/** The instant that `--since` names. */
export function startOf(since: string): number {
  const span = spanOf(since);
  const instant = span === undefined ? instantOf(since) : Date.now() - span;
  if (instant === undefined) {
    throw new UsageError(
      `--since takes a span such as 30m, 2h or 7d, or a date such as 2030-01-31, not ${quoted(since)}.`,
    );
  }
  return instant;
}

/** The span that `--for` names, in milliseconds. `limit` is a day. */
export function durationOf(typed: string | undefined, limit: number): number {
  const span = spanOf(typed ?? "");
  if (span !== undefined && span >= 1000 && span <= limit) return span;
  const given = typed === undefined ? "" : `, not ${quoted(typed)}`;
  throw new UsageError(`--for must give a span of up to a day, such as 30m or 2h${given}.`);
}
