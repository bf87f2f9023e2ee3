/** The places that a text names, for code and paths that cannot be resolved. */
import { CLIENTS } from "../clients/mod.ts";
import { countWork } from "../lib/deadline.ts";
import type { Host } from "../lib/host.ts";
import type { PlaceKind, ProtectedPlace } from "../lib/protected_place.ts";

/** How such a place looks in a path that starts anywhere. */
export const PATH_WORDS: Partial<Record<PlaceKind, RegExp>> = {
  own: /(^|[\s/])\.(gatehouse(?![\w.-])|synthesis\/(publish-guard|account-routing|agent-guardrails))/,
  held: /gatehouse\/(door|audit)\b/,
};

/** How the commands that reach it look. */
export const COMMAND_WORDS: Partial<Record<PlaceKind, RegExp>> = {
  own:
    /\bgatehouse\W{1,6}(uninstall|pause|setup|approve|screening\W{1,6}prune)\b(?![^\n;&|]{0,200}--(dry-run|help))/i,
  held: /screening-door|gatehouse\W{1,6}(contacts|screening\W{1,6}log)\b/i,
};

/** A variable that moves a client's folder stands for the usual one. */
const CLIENT_FOLDERS = new Map(CLIENTS.map(({ home }) => [home.variable, home.standard.replace("~/", "")]));

/** Without the quotes and braces within a path, and with the slashes that another language may write backwards. */
const plain = (text: string): string =>
  text.replace(/[{}]|["'](?=\/)|(?<=\/)["']/g, "").replace(/["']/g, " ").replace(/\\+/g, "/")
    .replace(/\$(\w+)/g, (whole, name) => CLIENT_FOLDERS.get(name) ?? whole);

/** Whether a path can be put together from these pieces. */
function isJoinedFrom(path: string, pieces: ReadonlySet<string>): boolean {
  return pieces.has(path) ||
    [...path.matchAll(/\//g)].some(({ index }) =>
      pieces.has(path.slice(0, index)) && isJoinedFrom(path.slice(index + 1), pieces)
    );
}

/** Finds the places whose paths a text has, in full or from the home. Code may join one from its strings and its folder. */
export function mentionFinder(
  places: readonly ProtectedPlace[],
  { home, caseless = [] }: Pick<Host, "caseless" | "home">,
): (text: string, folder?: string) => ProtectedPlace[] {
  const fold = (text: string): string => caseless.length > 0 ? text.toLowerCase() : text;
  // Git's config is named in much harmless text.
  const rows = places.filter(({ kind, path }) => path.startsWith("/") && kind !== "git config").map(
    (place) => {
      const short = place.path.replace(`${home}/`, "");
      const names = /^\.|\//.test(short) ? [short] : [place.path, `~/${short}`, `HOME/${short}`];
      return { place, short: fold(short), names: names.map(fold) };
    },
  );
  return (source, folder = "") => {
    countWork(source.length);
    const text = fold(plain(source));
    const kinds = Object.entries(PATH_WORDS).flatMap(([kind, words]) => words.test(text) ? kind : []);
    const pieces = new Set(
      [folder, ...source.split(/["'`\\{}]/)].map((one) =>
        fold(one.replace(home, "").replace(/^~?\/|\/$/g, ""))
      ),
    );
    const named = rows.filter(({ short, names }) =>
      names.some((name) => text.includes(name)) || (short.includes("/") && isJoinedFrom(short, pieces))
    );
    const alike = kinds.flatMap((kind) => rows.find(({ place }) => place.kind === kind) ?? []);
    return [...named, ...alike].map(({ place }) => place);
  };
}
