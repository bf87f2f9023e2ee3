import { Refusal } from "../../../core/lib/errors.ts";
import type { Assessment, Source } from "../../model/finding.ts";
import type { Message, ReadPart } from "../../model/message.ts";
import type { Deadline } from "./deadline.ts";

/** The program lacks code or a grant that the config now needs. */
export class NeedsRebuild extends Refusal {}

/** Whoever gives verdicts, however they are reached. */
export interface Provider {
  readonly source: Source;
  /** The most text that it is given at once, unless the owner says otherwise. */
  readonly windowChars: number;
  /** Whether one request can carry several parts. */
  readonly takesSeveral?: boolean;
  /** Whether it can read this file from its bytes. */
  takesFile?(part: ReadPart): boolean;
  /** Gives up when the deadline's signal fires. An error that it throws makes the piece `unscreened`. */
  consult(piece: Message, deadline: Deadline): Promise<Assessment>;
  close(): void | Promise<void>;
}
