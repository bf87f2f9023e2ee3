/** Lists the places that the programs declare as their own, for `core`, which may import no program. */
import { configFilesOf, PROGRAMS } from "../cli/lib/programs.ts";
import type { Place } from "../core/lib/host.ts";

const listed = (places: readonly Place[]): string =>
  JSON.stringify([...new Set(places)], ["standard", "variable", "variableNamesFolder"], 2);

export function ownPlacesModule(): string {
  const { config = [], records = [] } = Object.groupBy(
    PROGRAMS.flatMap(({ places = [] }) => places),
    ({ holds }) => holds ?? "other",
  );
  return `// Generated from the program declarations by \`deno task generate\`.
// deno-fmt-ignore-file
import type { Place } from "../lib/host.ts";

export const CONFIG_FILES: readonly Place[] = ${listed([...configFilesOf(PROGRAMS), ...config])};

export const RECORD_FOLDERS: readonly Place[] = ${listed(records)};
`;
}

// Some grants depend on this list, so it is written before the files that show them.
if (import.meta.main) Deno.writeTextFileSync("core/config/own_places.ts", ownPlacesModule());
