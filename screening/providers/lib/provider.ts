import type { Assessment, Source } from "../../model/finding.ts";
import type { Message, ReadPart } from "../../model/message.ts";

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
