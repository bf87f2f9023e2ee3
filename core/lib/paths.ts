import * as pathe from "../deps/pathe.ts";

/** Paths that the build found to lead elsewhere through symlinks: spelling to real path. */
export type Links = Readonly<Record<string, string>>;

// pathe takes a backslash for a separator, but here it is a letter. No path holds a NUL.
const hide = (path: string): string => path.replaceAll("\\", "\0");
const restore = (path: string): string => path.replaceAll("\0", "\\");

const RESOLVED = /^\/(?!\.{0,2}(\/|$))(?!.*\/\.{0,2}(\/|$))/s;

/** An absolute path with no `.`, `..` or trailing slash, starting from the process's directory. */
export function resolve(...parts: string[]): string {
  // A command may have a hundred thousand paths, and most need nothing done.
  if (RESOLVED.test(parts.at(-1) ?? "")) return parts.at(-1)!;
  const start = parts.some((part) => part.startsWith("/")) ? [] : [Deno.cwd()];
  // Most of the others only have a `//` or a `/./`.
  const joined = [...start, ...parts].filter(Boolean)
    .reduce((path, part) => part.startsWith("/") ? part : `${path}/${part}`)
    .replace(/\/\.?(?=\/)/g, "");
  return RESOLVED.test(joined) ? joined : restore(pathe.resolve(hide(joined)));
}

export function dirname(path: string): string {
  return restore(pathe.dirname(hide(path)));
}

export function basename(path: string): string {
  return restore(pathe.basename(hide(path)));
}

/** A path that means the same from any directory. */
export const ANCHORED = /^(\/|~$|~\/)/;

export function expandHome(path: string, home: string): string {
  return path === "~" || path.startsWith("~/") ? home + path.slice(1) : path;
}

/** Whether `path` is `root` or below it, by whole segments. Both must be resolved. */
export function isInside(path: string, root: string): boolean {
  return path.startsWith(root) && (root === "/" || (path[root.length] ?? "/") === "/");
}

/** What a build found out about the disks. */
export interface Disks {
  /** The folders below which a name's case makes no difference, as on a Mac. */
  readonly caseless?: readonly string[];
}

/** One spelling for all the ways to write a resolved path. Disks differ in how they compose accents, and in case. */
export function comparable(path: string, { caseless = [] }: Disks): string {
  const composed = path.normalize("NFC");
  const root = caseless.find((root) => isInside(composed, root));
  return root === undefined ? composed : root + composed.slice(root.length).toLowerCase();
}

/** Rewrites a resolved path through each link in turn, so a link may lie behind an earlier one. */
export function followLinks(path: string, links: Links): string {
  for (const [link, real] of Object.entries(links)) {
    if (isInside(path, link)) path = resolve(real + path.slice(link.length));
  }
  return path;
}
