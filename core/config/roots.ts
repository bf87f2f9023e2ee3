/** Folders in a config that were written as for a shell or an ignore file. Each is taken literally, and so matches nothing. */
import { isOutsideGrant } from "../lib/errors.ts";
import { isInside } from "../lib/paths.ts";
import { escapeRegex, quoted } from "../lib/text.ts";
import { keyPath } from "./key_path.ts";

interface Oddity {
  readonly name: string;
  readonly found: RegExp;
  /** A regex for what the owner may have meant by it. */
  meant(text: string): string;
}

const ODDITIES: readonly Oddity[] = [
  { name: "a second path", found: /[,;:\s]\s*~\/.*|[,;]\s*\/.*/, meant: () => "" },
  { name: "a variable", found: /\$\{\w+\}|\$[A-Z_]{2}\w*|%[A-Z_]+%/, meant: () => ".*" },
  { name: "a wildcard", found: /(?:\/\*+)+(?:\.\w+)?$|\/\*\*(?=\/)/, meant: () => "(?:/.*)?" },
  { name: "a wildcard", found: /\*+/, meant: () => "[^/]*" },
  { name: "a wildcard", found: /\?|\[[^[\]/]+\]/, meant: () => "[^/]" },
  {
    name: "a wildcard",
    found: /\{[^{},]*,[^{}]*\}/,
    meant: (text) => `(?:${text.slice(1, -1).split(",").map(escapeRegex).join("|")})`,
  },
  { name: "a backslash", found: /\\+/, meant: () => "/?" },
  { name: "quotes", found: /(?<=^|\/)['"`‘“]|['"`’”](?=\/|$)/, meant: () => "" },
  { name: "a stray space", found: /(?<=^|\/)\s+|\s+(?=\/|$)/, meant: () => "" },
  // deno-lint-ignore no-control-regex
  { name: "an invisible character", found: /[\0-\x1f\x7f-\x9f\u200b\u2060\ufeff]/, meant: () => "" },
];

const ANY_ODDITY = new RegExp(ODDITIES.map(({ found }) => `(${found.source})`).join("|"), "gsu");

/** The odd parts of a root. The home's own path is real, whatever characters it has. */
function odditiesIn(root: string, home: string): { text: string; index: number; oddity: Oddity }[] {
  return [...root.matchAll(ANY_ODDITY)].map(({ 0: text, index, ...groups }) => (
    { text, index, oddity: ODDITIES.find((_, at) => groups[at + 1] !== undefined)! }
  )).filter(({ index }) => index >= home.length || !isInside(root, home));
}

/** What is wrong with a root, unless something really has that name. `at` is its place in the config. */
export function oddityOf(root: string, at: readonly PropertyKey[], home: string): string | undefined {
  const [first] = odditiesIn(root, home);
  if (first === undefined) return undefined;
  const place = at.at(-1) === root ? keyPath(at) : `${keyPath(at)}, ${quoted(root)},`;
  return `${place} has ${first.oddity.name}, so it matches nothing; write the plain path, which covers all below it`;
}

/** The paths that an odd root was probably meant to cover. */
export function meantBy(root: string, home: string): RegExp {
  let [source, from] = ["", 0];
  for (const { text, index, oddity } of odditiesIn(root, home)) {
    source += escapeRegex(root.slice(from, index)) + oddity.meant(text);
    from = index + text.length;
  }
  return new RegExp(`^${(source + escapeRegex(root.slice(from))).replace(/\/$/, "")}(?:/|$)`, "s");
}

/** Whether something has this very name; undefined if the program may not look. */
export function isThere(path: string): boolean | undefined {
  try {
    Deno.lstatSync(path);
    return true;
  } catch (error) {
    return isOutsideGrant(error) ? undefined : false;
  }
}

/** As {@link isThere}. Where the program may not look, only a `*` or a trailing space is taken for a mistake. */
export const seemsReal = (path: string): boolean => isThere(path) ?? !/\*|\s$/.test(path);
