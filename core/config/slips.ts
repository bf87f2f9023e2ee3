/** What a path in a config was meant for, if nothing is there. */
import { entriesIn, exists } from "../lib/files.ts";
import { resolve } from "../lib/paths.ts";
import { nearMiss } from "../lib/suggest.ts";

const letters = (name: string): string => name.replace(/\d/g, "");

/** The path that exists and differs only by slips in its names. A relative one is looked for below `from`. */
export function pathMeant(path: string, from: string = "/"): string | undefined {
  let meant = path.startsWith("/") ? "/" : from;
  for (const name of path.split("/")) {
    const found = exists(resolve(meant, name))
      ? name
      : nearMiss(name, entriesIn(meant).map(({ name }) => name));
    // `site2` is no slip for `site`.
    if (found === undefined || (found !== name && letters(found) === letters(name))) return undefined;
    meant = resolve(meant, found);
  }
  return meant;
}
