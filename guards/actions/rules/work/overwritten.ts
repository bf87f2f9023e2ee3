/** Finds on the disk the files that a copy replaces with something else, or deletes. */
import type { Landing, Loss } from "../../../../core/acts/lib/losses.ts";
import { countWork } from "../../../../core/lib/deadline.ts";
import { entriesIn, linkInfo } from "../../../../core/lib/files.ts";
import { basename, dirname } from "../../../../core/lib/paths.ts";
import { fitsExactly } from "../../../../core/lib/wildcards.ts";
import { mayHoldWork } from "./disk.ts";

type Copy = Extract<Loss, { of: "contents" }>;

/** Larger files are taken to be the same if their size and time are. */
const MAX_COMPARED = 16 * 1024 * 1024;

function isSame(one: string, other: string): boolean {
  const [a, b] = [linkInfo(one), linkInfo(other)];
  if (!a?.isFile || !b?.isFile || a.size !== b.size) return false;
  if (a.size > MAX_COMPARED) return Math.abs(Number(a.mtime) - Number(b.mtime)) < 1000;
  countWork(a.size);
  const [first, second] = [one, other].map((path) => Deno.readFileSync(path));
  return first.every((byte, at) => byte === second[at]);
}

/** Whether a copy lies beside a file, as `notes.txt.old` does. */
export const hasBackup = (path: string): boolean =>
  entriesIn(dirname(path)).some(({ name }) =>
    name.startsWith(basename(path)) && name !== basename(path) && isSame(path, `${dirname(path)}/${name}`)
  );

/** Whether a pattern of `--exclude` takes a path, or a folder above it. One that starts with a slash starts at `root`. */
export function isExcluded(path: string, root: string, patterns: readonly string[]): boolean {
  const below = path.slice(root.length);
  return patterns.some((one) => {
    const pattern = one.replace(/\/\**$/, "").replace(/^(?!\/)/, "*/");
    return fitsExactly(below, pattern) || fitsExactly(below, `${pattern}/*`);
  });
}

export interface Taken {
  readonly path: string;
  /** The folder or file that the copy is aimed at. */
  readonly root: string;
  /** The file that takes its place, if one does. */
  readonly from?: string;
}

/** `sources` are all that land on `path`, of which the last wins. */
function* takenAt(path: string, sources: readonly Landing[], root: string, copy: Copy): Generator<Taken> {
  const [info, last] = [linkInfo(path), sources.findLast(({ from }) => from && linkInfo(from))];
  countWork(1);
  if (!info || isExcluded(path, root, copy.spared ?? [])) return;
  const source = last && linkInfo(last.from!)!;
  if (info.isDirectory && (source?.isDirectory || (path === root && copy.deletes))) {
    if (!mayHoldWork(path)) {
      if (copy.deletes && basename(path) === ".git") yield { path, root };
      return;
    }
    for (const { name } of entriesIn(path)) {
      const inside = sources.map((one) => ({ ...one, from: one.from && `${one.from}/${name}` }));
      yield* takenAt(`${path}/${name}`, inside, root, copy);
    }
  } else if (!source) {
    if (path === root ? info.isFile : copy.deletes) yield { path, root };
  } else if (info.isFile && !last.isEdit && !isSame(path, last.from!)) {
    const isReplaced = copy.replaces === "all" || (copy.replaces === "older" && info.mtime! < source.mtime!);
    if (isReplaced) yield { path, root, from: last.from };
  }
}

export const takenBy = (copy: Copy): Taken[] =>
  [...Map.groupBy(copy.landings, ({ to }) => to)].flatMap((
    [to, sources],
  ) => [...takenAt(to, sources, to, copy)]);
