import { printable } from "../../lib/text.ts";
import type { Irreversible } from "../lib/act.ts";
import type { Places, Row } from "../rows/row.ts";
import type { Match } from "../rows/table.ts";

/** What a row says of an act that cannot be taken back. */
export interface Says {
  /** Our words for it, which follow "let the agent". */
  readonly does: string;
  /** What the question shows, each under its label. No place here may hold a secret. */
  readonly shows?: Readonly<Record<string, Places>>;
  /** How to go on without the loss, in words that follow "Next:". */
  readonly safer?: string;
}

export type IrreversibleRow<More = unknown> = Row<Says & More>;

const MAX_VALUES = 20;

export function irreversibleOf({ form: { does, shows = {}, safer }, call }: Match<Says>): Irreversible {
  const shown = Object.entries(shows).flatMap(([label, places]) => {
    // A default counts only if nothing else is given.
    const values = /(^|\s)=/.test(places) ? [call.value(places)!] : call.values(places);
    const texts = [
      ...new Set(
        values.slice(0, MAX_VALUES).map(({ text }) =>
          text === "$_" ? "not known until it runs" : printable(text, 200)
        ),
      ),
    ];
    return texts.length > 0 ? `${label}: ${texts.join(", ")}` : [];
  });
  return { does, shown, safer };
}
