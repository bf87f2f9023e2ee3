import type { Part } from "../../model/message.ts";

/** What a sample is known to be. A file that the owner did not label is neither. */
export type Kind = "ordinary" | "injection";

export interface Sample {
  readonly name: string;
  readonly kind?: Kind;
  /** A file is read when its turn comes. It throws a Refusal if it cannot be. */
  read(): Part;
}
