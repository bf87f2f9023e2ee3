/** What a path in a config was meant for, if nothing is there. */
import { entriesIn, exists } from "../lib/files.ts";
import { resolve } from "../lib/paths.ts";
import { nearMiss } from "../lib/suggest.ts";

const letters = (name: string): string => name.replace(/\d/g, "");

/** The name that another is a slip for. `site2` is none for `site`. */
export function nameMeant(typed: string, names: readonly string[], inLong?: number): string | undefined {
  return nearMiss(typed, names.filter((name) => letters(name) !== letters(typed)), inLong);
}

/** The path that exists and differs only by slips in its names. A relative one is looked for below `from`. */
export function pathMeant(path: string, from: string = "/", inLong?: number): string | undefined {
  let meant = path.startsWith("/") ? "/" : from;
  for (const name of path.split("/")) {
    const found = exists(resolve(meant, name))
      ? name
      : nameMeant(name, entriesIn(meant).map(({ name }) => name), inLong);
    if (found === undefined) return undefined;
    meant = resolve(meant, found);
  }
  return meant;
}
