import { messageOf } from "../lib/errors.ts";
import { printable } from "../lib/text.ts";
import { block, type Verdict } from "../verdict.ts";

/** The block for a call that could not be checked. */
export function failure(name: string, error: unknown): Verdict {
  return block([], {
    what: `this call, because ${name} could not check it`,
    why: printable(messageOf(error), 1000),
    next: "correct that and try again; if it keeps happening, ask the owner to run `gatehouse doctor`.",
  });
}
