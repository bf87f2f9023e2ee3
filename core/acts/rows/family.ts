import type { Invocation } from "../../shell/types.ts";
import type { Found } from "../lib/act.ts";
import type { Family, Reading } from "../lib/reading.ts";
import type { Match, Table } from "./table.ts";

interface More extends Pick<Family, "actsIn" | "inherits" | "runsAsArguments"> {
  /** Is called once for each pass too, and gives each command with what the earlier ones have set for it. */
  following?(): (invocation: Invocation) => Invocation;
}

/** The commands of a table. `reader` is called once for each pass over a line, and turns a match into its act. */
export function familyOf<Says>(
  table: Table<Says>,
  reader: (reading: Reading) => (match: Match<Says>, invocation: Invocation) => Found | undefined,
  { following, ...more }: More = {},
): Family {
  return {
    ...more,
    kind: table.kind,
    programs: table.programs,
    verbsOf: (program) => table.verbsOf(program),
    get mention(): RegExp {
      return table.mention;
    },
    reader(reading) {
      const [actOf, follow] = [reader(reading), following?.()];
      return (invocation) => {
        const match = table.matchCommand(follow?.(invocation) ?? invocation);
        const act = match && actOf(match, invocation);
        if (act) reading.add(invocation, act);
      };
    },
  };
}
