/** A config's `paused` key: for each program that is lifted, from when and until when. */
import type { Host, Place } from "../lib/host.ts";
import { fieldsOf } from "../lib/json.ts";
import { parseJsonc } from "./jsonc.ts";
import { readConfig } from "./read.ts";

export const MAX_PAUSE_MS = 24 * 3_600_000;
export const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;
const CLOCK_SLACK_MS = 90_000;

export type PauseFault = "malformed" | "late_end" | "too_long" | "future_start";

export type Pause =
  | { readonly state: "active"; readonly until: string }
  | { readonly state: "over" }
  | { readonly state: "invalid"; readonly fault: PauseFault };

const timeOf = (value: unknown): number =>
  typeof value === "string" && INSTANT.test(value) ? Date.parse(value) : NaN;

/** What one entry means now. Without a start, an end that is too far off would become valid just by waiting. */
export function pauseOf(entry: unknown, now: number): Pause {
  const { from, until } = fieldsOf(entry);
  const [start, end] = [timeOf(from), timeOf(until)];
  const invalid = (fault: PauseFault): Pause => ({ state: "invalid", fault });
  if (Number.isNaN(start + end)) return invalid("malformed");
  if (end <= now) return { state: "over" };
  if (end - now > MAX_PAUSE_MS) return invalid("late_end");
  if (end - start > MAX_PAUSE_MS) return invalid("too_long");
  if (start > now + CLOCK_SLACK_MS) return invalid("future_start");
  return { state: "active", until: until as string };
}

/** The `paused` key of a config file, unchecked. A fault elsewhere in the file does not end a pause. */
export function pausesIn(file: Place, host: Host): unknown {
  if (host.ignoresPauses) return undefined;
  const config = readConfig(file, host, (text) => fieldsOf(parseJsonc(text)).paused);
  return config.state === "loaded" ? config.value : undefined;
}

/** When a program's pause ends, if it is paused. `paused` is its config's key. */
export function pausedUntil(
  name: string,
  paused: unknown,
  host: Pick<Host, "ignoresPauses">,
  now: number = Date.now(),
): string | undefined {
  const pause = pauseOf(fieldsOf(paused)[name], now);
  return pause.state === "active" && !host.ignoresPauses ? pause.until : undefined;
}

/** The last step of a paused program's verdict. */
export const pauseStep = (until: string): string => `The owner has paused it until ${until}.`;
