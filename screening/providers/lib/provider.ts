import type { Message, ReadPart } from "../../model/message.ts";

/** Who gave a verdict, and under which policy. */
export interface Source {
  readonly id?: string;
  readonly policy?: string;
  readonly version?: string;
}

/** A provider's answer about one piece of a message. */
export interface Assessment {
  readonly outcome: "pass" | "flag" | "hold" | "unscreened";
  /** For `unscreened`, the cause in our own words. Otherwise it may be the provider's. */
  readonly reason: string;
  /**
   * Why it is unscreened, unless the provider is simply not answering: the piece is `too_long` and may be tried in
   * halves, the part is `unreadable`, or the program is `misbuilt` for this config, which no stance lets through.
   */
  readonly fault?: "too_long" | "unreadable" | "misbuilt";
  readonly source?: Source;
  /** Recorded, and never acted on. */
  readonly detail?: unknown;
}

/** The one time limit that all pieces of a message share. */
export interface Deadline {
  readonly signal: AbortSignal;
  /** In milliseconds since the epoch. */
  readonly at: number;
  /** Starts the wait again, the first time that it is called. */
  restart(): void;
}

/** Whoever gives verdicts, however they are reached. */
export interface Provider {
  readonly source: Source;
  /** The most text that it is given at once, unless the owner says otherwise. */
  readonly windowChars: number;
  /** Whether one request can carry several parts. */
  readonly takesSeveral: boolean;
  /** Whether it can read this file from its bytes. */
  takesFile?(part: ReadPart): boolean;
  /** It may throw, which is `unscreened`, and must give up when the signal fires. */
  consult(piece: Message, deadline: Deadline): Promise<Assessment>;
  close(): void | Promise<void>;
}

export function unscreened(reason: string, fault?: Assessment["fault"]): Assessment {
  return { outcome: "unscreened", reason, fault };
}
