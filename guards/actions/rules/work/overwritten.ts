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

const BACKUP = /(^|[^a-z])(backups?|bak|mirrors?|snapshots?)([^a-z]|$)/i;

/** A file that was last changed before it was born is a copy that nobody has edited. */
const isUntouchedCopy = ({ mtime, birthtime }: Deno.FileInfo): boolean => Number(mtime) < Number(birthtime);

/** Whether a file is an earlier copy of its source, as a backup is. A copy of one file must go to a backup by name. */
function isStale(path: string, from: string, root: string): boolean {
  const [info, source] = [linkInfo(path)!, linkInfo(from)!];
  const names = (one: string): string[] => dirname(one).split("/");
  const isBackup = names(path).some((name) => BACKUP.test(name) && !names(from).includes(name));
  return basename(path) === basename(from) && info.mtime! < source.mtime! &&
    (isBackup || (path !== root && isUntouchedCopy(info)));
}

/** Whether a new text keeps at least half of a file's lines, and so is an edit. */
function isEditedBy(path: string, size: number, text: string): boolean {
  if (size > 2 * text.length + 1024) return false;
  const linesOf = (all: string): string[] => all.split(/\n|\\n/).map((line) => line.trim()).filter(Boolean);
  const [old, kept] = [linesOf(Deno.readTextFileSync(path)), new Set(linesOf(text))];
  return 2 * old.filter((line) => kept.has(line)).length >= old.length;
}

/** Whether a file loses nothing to a source that cannot be compared with it. A zip's times are two seconds apart. */
const isKept = (path: string, info: Deno.FileInfo, { text, stamp }: Landing): boolean =>
  stamp
    ? stamp.time >= Number(info.mtime) - 2000 &&
      (isUntouchedCopy(info) || (stamp.size === info.size && stamp.time <= Number(info.mtime) + 2000))
    : text !== undefined && isEditedBy(path, info.size, text);

function isSame(one: string, other: string): boolean {
  const [a, b] = [linkInfo(one), linkInfo(other)];
  if (!a?.isFile || !b?.isFile || a.size !== b.size) return false;
  const isAsOld = Math.abs(Number(a.mtime) - Number(b.mtime)) < 1000;
  // A backup that is made again must not be read whole.
  if (a.size > MAX_COMPARED || (isAsOld && isUntouchedCopy(a))) return isAsOld;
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
    const one = sources.at(-1)!;
    const isTaken = path === root ? one.onlyEdits || (info.isFile && !isKept(path, info, one)) : copy.deletes;
    if (isTaken) yield { path, root };
  } else if (info.isFile && !last.isEdit && !isStale(path, last.from!, root) && !isSame(path, last.from!)) {
    const isReplaced = copy.replaces === "all" || (copy.replaces === "older" && info.mtime! < source.mtime!);
    if (isReplaced) yield { path, root, from: last.from };
  }
}

export const takenBy = (copy: Copy): Taken[] =>
  [...Map.groupBy(copy.landings, ({ to }) => to)].flatMap((
    [to, sources],
  ) => [...takenAt(to, sources, to, copy)]);
