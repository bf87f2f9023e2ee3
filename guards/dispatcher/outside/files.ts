/** Which files hold outside text: those that a mark names, and that were last written while its command ran. */
import { type Target, targetOf } from "../../../core/acts/lib/targets.ts";
import { countWork } from "../../../core/lib/deadline.ts";
import { entriesIn, withLock } from "../../../core/lib/files.ts";
import type { Host } from "../../../core/lib/host.ts";
import { basename, comparable, dirname, expandHome, isInside, resolve } from "../../../core/lib/paths.ts";
import { RealPaths, tryRead } from "../../../core/lib/real_paths.ts";
import { writeRecord } from "../../../core/lib/records.ts";
import { maskSecrets } from "../../../core/lib/secrets.ts";
import { fitsExactly } from "../../../core/lib/wildcards.ts";
import { literal, pathFrom, type Word } from "../../../core/shell/word.ts";
import { isJobFile } from "./jobs.ts";
import { extensionOf, type Mark, marksPath, namesIn, readMarks } from "./marks.ts";

/** How long a command may write if its end is never seen. */
const OPEN_MS = 10 * 60_000;
/** A file's times come from a clock that lags by up to this much. */
const LAG_MS = 20;
/** From the first unknown part of a path to the last. The shell's reader makes up a name for `mktemp`. */
const UNKNOWN = /([$`*?[{]|X{10})(.*([)}\]`*?]|X{10}\d*)|\w*)/s;

export const infoOf = (path: string): Deno.FileInfo | undefined => tryRead(() => Deno.statSync(path));
const namesAt = (dir: string): string[] => tryRead(() => entriesIn(dir).map(({ name }) => name)) ?? [];

/** The path of a mark for a target. */
function placeOf({ real, rest, mayBeAnywhere }: Target): string {
  if (rest === undefined) return real.replace(/X{10}\d*/, "*");
  const pattern = rest.replace(UNKNOWN, "*");
  return mayBeAnywhere && pattern.includes("/") ? pattern : resolve(real, pattern);
}

const spellingOf = ({ rest, real }: Target): string | undefined => rest && maskSecrets(`${real}/${rest}`);

function wasWritten(file: string, { since, until }: Mark): boolean {
  const info = infoOf(file);
  if (!info) return false;
  // A move or a program may give a file any time but the second of its last change.
  const [written, changed] = [Number(info.mtime), Number(info.ctime ?? info.birthtime)];
  const isEditedSince = written > until && written < changed + 1000;
  return (written >= since - LAG_MS && written <= until) ||
    (changed + 1000 > since - LAG_MS && changed <= until && !isEditedSince);
}

function filesFitting(pattern: string): string[] {
  if (!/[*?[]/.test(pattern)) return [pattern];
  const own = basename(pattern);
  return filesFitting(dirname(pattern)).flatMap((dir) => {
    const names = namesAt(dir);
    countWork(names.length);
    return names.filter((name) => fitsExactly(name, own) && (name[0] !== "." || own[0] === "."))
      .map((name) => resolve(dir, name));
  });
}

/** The marks of files, as one call finds and changes them. */
export class MarkedFiles {
  /** Those that the call makes, for files that it has yet to write. */
  readonly added = new Map<string, Mark>();
  #marks: readonly Mark[];
  /** Gives the new end of a mark's time, if the call sets one. */
  #endOf: (mark: Mark) => number | undefined = () => undefined;
  #isChanged = false;
  readonly #paths: RealPaths;
  readonly #cwd: string;

  /** `removed` is what the call takes away, which may be gone by now. */
  constructor(
    named: readonly Mark[],
    private readonly removed: readonly Target[],
    cwd: string,
    private readonly host: Host,
  ) {
    // A command need not name the file that it saves.
    this.#marks = [
      ...named.filter(({ isOpen }) => !isOpen),
      ...readMarks(host).filter(({ isOpen }) => isOpen),
    ];
    this.#paths = new RealPaths(host);
    this.#cwd = this.#paths.of(cwd);
  }

  at(path: Word, folder: Word = literal(this.#cwd)): Target {
    return targetOf({ path: pathFrom(folder, path), deep: false }, folder, this.host.home, this.#paths);
  }

  /** The paths in an interpreter's code that may be marked. */
  namedIn(code: string, folder: Word): Target[] {
    const words = new Set(code ? [...this.#marks, ...this.added.values()].flatMap(({ words }) => words) : []);
    return (code.match(/[^\s"'`(),=]+/g) ?? [])
      .filter((text) => [namesIn(text).at(-1)!, extensionOf(text)].some((word) => words.has(word)))
      .map((text) => this.at(literal(expandHome(text, this.host.home)), folder));
  }

  #names({ path }: Mark, file: string): boolean {
    countWork(1);
    if (path === undefined) return false;
    const [marked, own] = [path, file].map((one) => comparable(one, this.host));
    const [start, end] = marked.split(/\*(?:.*\*)?/s);
    if (end !== undefined) return own.startsWith(start) && own.endsWith(end);
    // wget keeps an address's query, and numbers a file whose name is taken.
    return isInside(own, marked) || own.replace(/(\?[^/]*)?(\.\d+)?$/, "") === marked;
  }

  #has(file: string): boolean {
    const info = infoOf(file);
    // A search of a folder would show the owner's files too, if it has any.
    if (info?.isDirectory) {
      const entries = tryRead(() => entriesIn(file)) ?? [];
      return entries.length > 0 &&
        entries.every(({ name, isSymlink }) => isSymlink || this.#has(`${file}/${name}`));
    }
    const isGone = !info && this.removed.some(({ real }) => isInside(file, real));
    return this.#marks.some((mark) =>
      isGone ? mark.path === file && !mark.isOpen : this.#names(mark, file) && wasWritten(file, mark)
    ) ||
      this.added.has(file);
  }

  reachedBy(target: Target): string[] {
    const { real, rest, descends } = target;
    if (rest === undefined) {
      return this.added.has(placeOf(target)) || ((descends || !infoOf(real)?.isDirectory) && this.#has(real))
        ? [real]
        : [];
    }
    // A name that starts with a variable could as well be any of the owner's.
    if (/(^|\/)[$`~]/.test(rest)) return [];
    const pattern = /[$`]/.test(rest) ? placeOf(target) : resolve(real, rest);
    const unseen = [...this.removed.length > 0 ? this.#marks : [], ...this.added.values()]
      .flatMap(({ path }) => path && dirname(path) === real && fitsExactly(path, pattern) ? path : []);
    return [...filesFitting(pattern), ...unseen].filter((file) => this.#has(file));
  }

  reaches(target: Target): boolean {
    const spelled = spellingOf(target);
    return this.reachedBy(target).length > 0 || isJobFile(target, this.#marks) ||
      (!!spelled && this.#marks.some((mark) => mark.spelled === spelled && mark.until > 0));
  }

  /** Marks a target that gets outside text. What the owner may have there is marked only if it `isReplaced`. */
  add(target: Target, isReplaced: boolean): void {
    const path = placeOf(target);
    if (this.added.has(path)) return;
    const [dir, name, info] = [dirname(path), basename(path), infoOf(path)];
    const isOwners = path.includes("*") ||
      (!!info && (info.isDirectory ? namesAt(path).length : info.size) > 0 && !this.#has(path));
    const isHere = isInside(this.#cwd, name[0] === "*" ? dir : path);
    if (isHere || path.startsWith("/dev/") || (isOwners && (info?.isDirectory || !isReplaced))) return;
    const [last = "", folder = ""] = [path, dir].map((one) => namesIn(one).at(-1));
    const ending = extensionOf(last);
    const words = [
      !name.includes("*") ? last : ending[0] === "." ? ending : folder,
      `*${ending}`,
      `*${folder}`,
    ];
    const since = Date.now();
    // The call may be refused, so the owner's files count only once it is seen to have run.
    const until = isOwners ? 0 : since + OPEN_MS;
    this.added.set(path, { words, since, until, path, spelled: spellingOf(target), isOpen: true });
  }

  /** What a call is about to write is no part of an earlier command's work. */
  cutShort(written: readonly Target[]): void {
    const [places, now] = [new Set(written.map(placeOf)), Date.now()];
    this.#end(({ path, isOpen, until }) =>
      places.has(path!) && (isOpen || until > now) ? Math.min(until, now) : undefined
    );
    // Once a file is gone, only its mark can say whose it was.
    this.#isChanged ||= this.removed.length > 0 && !this.#marks.every((mark) => this.#isLive(mark));
  }

  /** Ends the time of the marks that a call made before it ran. It may only have read what it was `given`. */
  close(written: readonly Target[], given: readonly Target[], end: number): void {
    const [sure, unsure] = [written, given].map((targets) => new Set(targets.map(placeOf)));
    // A copy's name may come from a pattern.
    const isCopy = (path: string): boolean => written.some((one) => one.only && one.real === dirname(path));
    this.#end(({ path, isOpen, until }) =>
      isOpen && (sure.has(path!) || (until > Date.now() && (unsure.has(path!) || isCopy(path!))))
        ? end
        : undefined
    );
  }

  #end(endOf: (mark: Mark) => number | undefined): void {
    this.#endOf = endOf;
    this.#isChanged = this.#marks.some((mark) => endOf(mark) !== undefined);
    this.#marks = this.#marks.map((mark) => this.#ended(mark));
  }

  #ended(mark: Mark): Mark {
    const until = this.#endOf(mark);
    return until === undefined ? mark : { ...mark, until, isOpen: undefined };
  }

  /** The record has no limit, so it keeps only the marks that a file bears out or still may. */
  #isLive(mark: Mark): boolean {
    const { path, isOpen, since, until } = mark;
    if (isOpen) return Date.now() - since < 86_400_000 || this.#isLive({ ...mark, isOpen: false });
    if (!path || until > Date.now() || (until > 0 && path.includes("*"))) return true;
    const bears = (file: string): boolean => this.#names(mark, file) && wasWritten(file, mark);
    return bears(path) || !!infoOf(path)?.isDirectory || filesFitting(`${path}?*`).some(bears);
  }

  async save(jobs: readonly Mark[]): Promise<void> {
    if (!this.#isChanged && this.added.size + jobs.length === 0) return;
    const record = marksPath(this.host);
    Deno.mkdirSync(dirname(record), { recursive: true, mode: 0o700 });
    await withLock(`${record}.lock`, () => {
      const kept = readMarks(this.host).map((mark) => this.#ended(mark)).filter((mark) => this.#isLive(mark));
      writeRecord(record, { version: 1, marks: [...kept, ...this.added.values(), ...jobs] });
    });
  }
}
