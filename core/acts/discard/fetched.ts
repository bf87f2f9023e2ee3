/** The files that a download takes the place of. */
import type { Invocation, Written } from "../../shell/types.ts";
import type { Word } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import { discarding } from "../lib/discarding.ts";
import type { Reading } from "../lib/reading.ts";
import { isOutput, isPrecious } from "../lib/scratch.ts";
import { Landings } from "./landings.ts";

/** What a server on this machine gives `isOwn`: it is a program's output, as a redirection's is. */
export function fetchedOver(
  paths: readonly Word[],
  isOwn: boolean,
  ...[invocation, written, reading]: [Invocation, Written, Reading]
): Found[] {
  const { machine } = reading;
  const landings = new Landings(invocation, written, reading);
  const taken = paths.filter((path) => machine.holdsData(path)).flatMap((path) =>
    landings.standing(path) ?? []
  )
    .filter((to) => isPrecious(to, machine.host.home) || !(isOwn || isOutput(to)));
  return taken.length > 0
    ? [discarding({ of: "contents", landings: taken.map((to) => ({ to })), replaces: "all" })]
    : [];
}
