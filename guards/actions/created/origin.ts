/** Whether a file or folder came from the session, given what its calls did. When in doubt, it is the owner's. */
import { countWork } from "../../../core/lib/deadline.ts";
import { linkInfo } from "../../../core/lib/files.ts";
import { basename, dirname, isInside, resolve } from "../../../core/lib/paths.ts";
import type { Touch } from "./touches.ts";

/** The clock that stamps files runs up to a tick behind the one that stamps records. */
const TICK_MS = 10;

export interface PastCall {
  readonly touches: readonly Touch[];
  readonly time?: number;
  /** Absent until it has a result. */
  result?: {
    readonly time?: number;
    readonly hasFailed: boolean;
    readonly hasRun?: boolean;
    readonly isNewFile?: boolean;
    readonly foundNoFile: boolean;
  };
}

/** Undefined where the disk keeps no such time. */
export const birthOf = (path: string): number | undefined =>
  linkInfo(path)?.birthtime?.getTime() || undefined;

export const isOlder = (birth: number, time: number): boolean => birth < time - TICK_MS;

export const isDuring = (
  moment: number,
  { time, result }: { time?: number; result?: { time?: number } },
): boolean => time !== undefined && !isOlder(moment, time) && moment <= (result?.time ?? 0);

/** The time since which a path has been the session's, or else whether anything shows that it is the owner's. */
type Origin = number | "owner" | "unknown";

interface Event extends Touch {
  readonly call: PastCall;
}

/** A file or folder as it was named at some time. */
interface Subject {
  readonly path: string;
  /** Where it, or a folder above it, is now. */
  today(path: string): string;
}

/**
 * Making a path makes the folders on the way to it. Each counts only if it was born during the call: an editor may
 * since have put a new file in place of the owner's.
 */
function afterMaking(
  { path: made, call: { time, result } }: Event,
  { path, today }: Subject,
  before: Origin,
): Origin {
  if (!result || (result.hasFailed && !result.hasRun) || typeof before === "number") return before;
  if (made === path && result.isNewFile !== undefined) return result.isNewFile ? time ?? 0 : "owner";
  if (before === "owner" || time === undefined) return before;
  let shared = path;
  while (!isInside(made, shared)) shared = dirname(shared);
  const birth = birthOf(today(shared));
  return birth !== undefined && isDuring(birth, { time, result }) ? time : before;
}

export class Origins {
  /** Every path whose past has been looked at. The calls that name each must all have been given. */
  readonly traced: Set<string> = new Set();
  readonly #events: readonly Event[];

  constructor(calls: readonly PastCall[]) {
    this.#events = calls.flatMap((call) => call.touches.map((touch) => ({ ...touch, call })));
  }

  isCreated(path: string): boolean {
    const [since, birth] = [
      this.#originOf({ path, today: (one) => one }, this.#events.length),
      birthOf(path),
    ];
    return typeof since === "number" && (birth === undefined || !isOlder(birth, since));
  }

  /** `mv a b` gives `b/a` if `b` is a folder, and otherwise `b`. */
  #afterMove({ path: to, from, call }: Event, { path, today }: Subject, before: Origin, at: number): Origin {
    if (!isInside(path, to)) return before;
    if (from === undefined || before === "owner") return "owner";
    const inside = resolve(to, basename(from));
    const moved = isInside(path, inside) ? inside : to;
    if (moved === to && path !== to && typeof before === "number") return before;
    const origin = this.#originOf({
      path: from + path.slice(moved.length),
      today: (one) => today(isInside(one, from) ? moved + one.slice(from.length) : one),
    }, at);
    if (typeof origin !== "number") return "owner";
    // A file may have landed on one of the owner's, and a folder cannot.
    const mayOverwrite = before === "unknown" && path === moved && !linkInfo(today(path))?.isDirectory;
    return call.result?.hasFailed === false && !mayOverwrite ? origin : before;
  }

  /** By the events before `end`. */
  #originOf(subject: Subject, end: number): Origin {
    const { path } = subject;
    this.traced.add(path);
    countWork(end);
    let origin: Origin = "unknown";
    for (const [at, event] of this.#events.slice(0, end).entries()) {
      const { does, call: { result } } = event;
      if (does === "make") origin = afterMaking(event, subject, origin);
      else if (does === "move") origin = this.#afterMove(event, subject, origin, at);
      else if (does === "use") {
        if (origin === "unknown" && event.path === path && !result?.foundNoFile) origin = "owner";
      } else if (
        does === "remove" && origin !== "owner" && isInside(path, event.path) && result?.hasFailed === false
      ) {
        origin = "unknown";
      }
    }
    return origin;
  }
}
