/** Finds on the disk the files that a removal names. */
import type { FindFilter } from "../../../../core/acts/lib/losses.ts";
import type { Target } from "../../../../core/acts/lib/targets.ts";
import { countWork } from "../../../../core/lib/deadline.ts";
import { LimitError } from "../../../../core/lib/errors.ts";
import { entriesIn, linkInfo } from "../../../../core/lib/files.ts";
import { bytesAt } from "../../../../core/lib/lines.ts";
import { basename, dirname, isInside, resolve } from "../../../../core/lib/paths.ts";
import { fitsExactly } from "../../../../core/lib/wildcards.ts";
import { isMadeByTools } from "../../../../core/acts/lib/scratch.ts";

const MAX_ENTRIES = 200_000;
const VARIABLE = /\$\{[^}]*\}|\$\([^)]*\)|\$\w+|`[^`]*`|\{[^}]*\}/g;

export interface Entry {
  readonly path: string;
  readonly isDirectory: boolean;
  readonly isFile: boolean;
}

/** What lies below a folder, nearest first. Links are not followed, and `enters` says which folders are. */
export function* below(
  root: string,
  enters: (path: string) => boolean,
  depth: number = Infinity,
): Generator<Entry> {
  const folders: [string, number][] = [[root, 1]];
  let seen = 0;
  for (const [folder, level] of folders) {
    const entries = entriesIn(folder);
    countWork(entries.length);
    if ((seen += entries.length) > MAX_ENTRIES) {
      throw new LimitError(`there are more than ${MAX_ENTRIES} files to look at`);
    }
    for (const { name, isDirectory, isFile } of entries) {
      const path = resolve(folder, name);
      yield { path, isDirectory, isFile };
      if (isDirectory && level < depth && enters(path)) folders.push([path, level + 1]);
    }
  }
}

/** Neither git's own folder nor one that tools make can hold anybody's files. */
export const mayHoldWork = (path: string): boolean =>
  basename(path) !== ".git" && !isMadeByTools(basename(path), false);

/** Brackets may be only text: in quotes, or where they fit nothing, as in `rm app/[id].tsx`. */
const plain = (text: string): string => text.replace(/[[\]]/g, "\0");

/** The paths that a target may be. A variable in it stands for any name. */
export function pathsOf({ real, rest }: Target): string[] {
  let paths = [real];
  for (const part of rest?.split("/").filter(Boolean) ?? []) {
    const pattern = part.replace(VARIABLE, "*");
    const fits = (path: string): boolean =>
      (fitsExactly(basename(path), pattern) || fitsExactly(plain(basename(path)), plain(pattern))) &&
      (pattern[0] === "." || pattern !== part || basename(path)[0] !== ".");
    paths = paths.flatMap((folder) => {
      if (!/[*?[]/.test(pattern)) return resolve(folder, pattern);
      const found = [...below(folder, mayHoldWork, part === "**" ? Infinity : 1)].map(({ path }) => path);
      return part === "**" ? [folder, ...found] : found.filter(fits);
    });
  }
  return paths.filter((path) => linkInfo(path));
}

/** What a `find` picks at and below a root. */
export function picked(
  root: string,
  { names, paths, depth, type }: FindFilter,
  isRecursive: boolean,
): string[] {
  if (type !== undefined && !/[fd]/.test(type)) return [];
  const isAny = names.length + paths.length === 0;
  if (isAny && depth === undefined) return type === "d" && !isRecursive ? [] : [root];
  const wild = (pattern: string): string => pattern.replace(VARIABLE, "*").toLowerCase();
  const fits = ({ path, isDirectory }: Entry): boolean =>
    (isDirectory ? isRecursive && type !== "f" : type !== "d") &&
    (isAny || names.some((name) => fitsExactly(basename(path).toLowerCase(), wild(name))) ||
      paths.some((one) => fitsExactly(path.toLowerCase(), `*${wild(one).replace(/^\./, "")}`)));
  const top = { path: root, isDirectory: linkInfo(root)!.isDirectory, isFile: false };
  return [...isAny ? [] : [top], ...below(root, mayHoldWork, depth)].filter(fits).map(({ path }) => path);
}

/** The top of the checkout that a folder is in. */
export function checkoutOf(folder: string): string | undefined {
  if (linkInfo(`${folder}/.git`)) return folder;
  return folder === "/" ? undefined : checkoutOf(dirname(folder));
}

/** The submodules of a checkout that are themselves checked out. */
export function submodulesOf(root: string): string[] {
  const list = `${root}/.gitmodules`;
  const text = linkInfo(list)?.isFile ? Deno.readTextFileSync(list) : "";
  return [...text.matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm)].map(([, path]) => resolve(root, path))
    .filter((path) => path !== root && isInside(path, root) && linkInfo(`${path}/.git`));
}

/** ELF, and Mach-O for one processor or for several. */
const COMPILED = ["7f454c46", "cffaedfe", "cafebabe"];

export function isCompiled(path: string): boolean {
  const start = bytesAt(path, 0, 4);
  return start.length === 4 && COMPILED.includes(new DataView(start.buffer).getUint32(0).toString(16));
}
