/** Works out from the rows which commands make the reader load each table. */
import { ALL_TABLES } from "../core/acts/all_families.ts";
import type { Family } from "../core/acts/lib/reading.ts";
import { sourceOf } from "../core/acts/rows/call.ts";

/** A command with no unknown word runs a verb only if it spells each word of that, and the last tells the most. */
function verbsOf(families: readonly Family[], program: string): string {
  const verbs = families.filter(({ programs }) => programs.includes(program))
    .flatMap((family) => family.verbsOf?.(program) ?? "");
  const words = verbs.flatMap((verb) =>
    (verb.split(/\s+/).findLast((word) => /[^*]/.test(word)) ?? "").split("|")
  );
  return words.includes("") ? "" : [...new Set(words)].map((word) => sourceOf(word).slice(1, -1)).join("|");
}

export function familyWords(): string {
  const tables = Object.entries(ALL_TABLES).map(([name, { FAMILIES }]) => {
    const programs = FAMILIES.flatMap(({ programs }) => programs).sort();
    return [name, Object.fromEntries(programs.map((program) => [program, verbsOf(FAMILIES, program)]))];
  });
  const variables = Object.values(ALL_TABLES).flatMap(({ FAMILIES }) => FAMILIES)
    .flatMap(({ inherits = [] }) => inherits);
  const json = (value: unknown): string => JSON.stringify(value, null, 2);
  return `// Generated from the rows by \`deno task generate\`.
// deno-fmt-ignore-file

/** For each table and program, a regex that some word of a matching command fits. If empty, any command may match. */
export const TABLE_VERBS: Readonly<Record<string, Readonly<Record<string, string>>>> = ${
    json(Object.fromEntries(tables))
  };

export const TABLE_VARIABLES: readonly string[] = ${json(variables)};
`;
}

// The declarations import this list, so it is written before the files that are computed from them.
if (import.meta.main) Deno.writeTextFileSync("core/acts/family_words.ts", familyWords());
