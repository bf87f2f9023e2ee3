/** Which files a copy lands on, and which of those are only being edited. */
import { countWork } from "../../lib/deadline.ts";
import { stringsIn } from "../../lib/json.ts";
import { basename, dirname, expandHome, resolve } from "../../lib/paths.ts";
import { fitsExactly } from "../../lib/wildcards.ts";
import type { Invocation, Written } from "../../shell/types.ts";
import { literal, pathFrom, traceOf, type Word } from "../../shell/word.ts";
import { findRoots } from "../../shell/xargs_find.ts";
import type { Landing } from "../lib/losses.ts";
import type { Reading } from "../lib/reading.ts";
import {
  hasSignOfScratch,
  isDraft,
  isLitter,
  isMadeByTools,
  isNamedAsScratch,
  isOutput,
  isPrivate,
  isTemporary,
} from "../lib/scratch.ts";
import { filterOf, isHandedOn } from "./files.ts";

/** `host:path` or a URL. */
export const isRemote = ({ text }: Word): boolean => /^[^/]+:/.test(text.replace(/\$\{[^}]*\}/g, "$"));

const TESTED =
  /(?:(?:\btest|\[)\s+(?:!\s+)?-[efs]|\b(?:ls|stat|cat)(?=[^;|\n]{0,200}\|\|))\s+["']?([^\s"';|&\]]+)/g;
const MAX_FOUND = 20_000;

/** As `a.actual.json` is of `a.json`, or of `a.expected.json`. */
const isNextVersion = (from: string, to: string): boolean =>
  from.replace(/[._-](actual|received|new|fixed)(?=\.\w+$)/, "\0") ===
    to.replace(/([._-](expected|approved|verified|golden))?(?=\.\w+$)/, "\0");

export interface CopyMode {
  readonly isRecursive: boolean;
  readonly followsLinks?: boolean;
  /** Whether the destination takes the place of this source, even if it is a folder. */
  isMerged(source: Word): boolean;
}

export class Landings {
  constructor(
    private readonly invocation: Invocation,
    private readonly written: Written,
    private readonly reading: Reading,
    /** The last `find` of the line so far. */
    private readonly find?: Invocation,
  ) {}

  #real(path: Word, followsLink: boolean = true): string {
    const { cwd } = this.invocation;
    return this.reading.machine.target({ path: pathFrom(cwd, path), deep: !followsLink }, cwd).real;
  }

  /** What a `find` picks by name and type, among the nearest entries. */
  #found({ words: [, ...args], cwd }: Invocation): Word[] {
    const { names, depth = Infinity, type } = filterOf(args);
    const folders = findRoots(args).map((root) => pathFrom(cwd, root)).filter(({ known }) => known)
      .map(({ text }) => ({ folder: text, level: 1 }));
    const found: Word[] = [];
    let seen = 0;
    for (const { folder, level } of folders) {
      for (const { name, isDirectory } of seen < MAX_FOUND ? this.reading.machine.list(folder) : []) {
        seen++;
        countWork(1 + names.length);
        const path = `${folder}/${name}`;
        const fits = names.length === 0 ||
          names.some((one) => fitsExactly(name.toLowerCase(), one.toLowerCase()));
        if (fits && (!type || type.includes(isDirectory ? "d" : "f"))) found.push(literal(path));
        if (isDirectory && level < depth && name !== ".git" && !isMadeByTools(name, false)) {
          folders.push({ folder: path, level: level + 1 });
        }
      }
    }
    return found;
  }

  /** Whether a word is all of what a `find` hands on, and no name that is made from that. */
  isFound(word: Word): boolean {
    return /^\$([\w{}]+|\(find [^|]*\))$|\/\*$/.test(word.text) &&
      isHandedOn(word, this.invocation, this.find);
  }

  /** The names that a pattern in its last part stands for, or that a `find` hands on. */
  expanded(word: Word): Word[] {
    if (this.isFound(word)) return this.#found(this.find!);
    const { cwd } = this.invocation;
    const [, folder, pattern] = /^([^$`*?[]*\/|)([^$`/]+)$/.exec(word.text) ?? [];
    if (word.known || !pattern || !cwd.known || isRemote(word)) return [word];
    return this.reading.machine.list(resolve(cwd.text, folder))
      .filter(({ name }) => fitsExactly(name, pattern) && (name[0] !== "." || pattern[0] === "."))
      .map(({ name }) => literal(folder + name));
  }

  isTemporary(path: string): boolean {
    const { machine } = this.reading;
    const rootOf = (dir: string): string | undefined =>
      machine.exists(literal(`${dir}/.git`)) ? dir : dir === "/" ? undefined : rootOf(dirname(dir));
    const [home, cwd] = [machine.host.home, machine.cwd].map((one) => this.#real(literal(one)));
    return isTemporary(path, []) && isTemporary(path, [home, rootOf(cwd) ?? []].flat());
  }

  /** Whether the line looks for the file first, as in `test -f .env || cp .env.example .env`. */
  #isTested(path: string): boolean {
    return !!this.invocation.branches?.some(({ at }) => at > 0) &&
      [...stringsIn(this.reading.call.input).join("\n").matchAll(TESTED)].some(([, name]) =>
        name.includes("$") || this.#real(literal(expandHome(name, this.reading.machine.host.home))) === path
      );
  }

  /** The real path, unless nothing is there that the guard would miss. */
  standing(word: Word, followsLink: boolean = true): string | undefined {
    const { cwd, via } = this.invocation;
    if (!pathFrom(cwd, word).known) return undefined;
    const path = this.#real(word, followsLink);
    // A project's scripts replace their own output at every run.
    const isRoutine = via.length > 0 && !isPrivate(path);
    const isSpare = isRoutine || isLitter(path) || isDraft(path) || path.startsWith("/dev/");
    return !isSpare && this.reading.machine.holdsData(literal(path), true) && !this.isTemporary(path) &&
        !this.#isTested(path)
      ? path
      : undefined;
  }

  /** Whether a source is a new text for the file, or its backup, so that the copy is the last step of an edit. */
  #isEdit(source: Word, to: string): boolean {
    const { machine } = this.reading;
    if (isRemote(source)) return isOutput(to) && !isPrivate(to);
    if (!pathFrom(this.invocation.cwd, source).known) return hasSignOfScratch(traceOf([source]));
    const from = this.#real(source);
    if (from.startsWith("/dev/")) return /^\/dev\/(stdin|fd\/)/.test(from);
    const isMadeByLine = machine.exists(literal(from)) === false ||
      this.written.has(resolve(pathFrom(this.invocation.cwd, source).text));
    if (isMadeByLine || isLitter(from) || isDraft(from)) return true;
    if (isPrivate(to)) return false;
    if (isNextVersion(from, to)) return true;
    if (this.isTemporary(from)) return !machine.isDirectory(from);
    const [cwd, home] = [machine.cwd, machine.host.home].map((one) => this.#real(literal(one)));
    return isNamedAsScratch({ real: from }, cwd, home);
  }

  /** Where each source would go. */
  placed(sources: readonly Word[], destination: Word, mode: CopyMode): { source: Word; path: Word }[] {
    const { machine } = this.reading;
    const folder = pathFrom(this.invocation.cwd, destination);
    if (!folder.known) return [];
    const isFolder = machine.isDirectory(folder.text) ?? (sources.length > 1 || folder.text.endsWith("/"));
    const names = isFolder && sources.length > 1 && machine.mayRead(folder.text) &&
      new Set(machine.list(folder.text).map(({ name }) => name.toLowerCase()));
    return sources.flatMap((one) => this.expanded(one)).flatMap((source) => {
      if (!isFolder || mode.isMerged(source) || /(^|[/:])\.?$/.test(source.text.replace(/(?<=.)\/+$/, ""))) {
        return { source, path: folder };
      }
      const name = basename(source.text.replace(/^[^/]*:/, ""));
      const mayBeThere = !/[$`*]/.test(name) && (!names || names.has(name.toLowerCase()));
      return mayBeThere ? { source, path: literal(`${folder.text}/${name}`) } : [];
    });
  }

  /** A copy that `deletes` counts whatever its source is. */
  of(sources: readonly Word[], destination: Word, mode: CopyMode, deletes: boolean): Landing[] {
    const { invocation: { cwd }, reading: { machine } } = this;
    // Many sources may land on one path, so the disk is asked about each path once.
    return [...Map.groupBy(this.placed(sources, destination, mode), ({ path }) => path)].flatMap(
      ([path, placed]) => {
        const isFolder = machine.isDirectory(path.text);
        const isMirror = deletes && isFolder !== false;
        if (isFolder && !mode.isRecursive) return [];
        const to = isMirror ? this.#real(path) : this.standing(path, mode.followsLinks || isFolder === true);
        return to === undefined ? [] : placed.flatMap(({ source }): Landing | [] => {
          const [isEdit, isSeen] = [
            this.#isEdit(source, to),
            !isRemote(source) && pathFrom(cwd, source).known,
          ];
          if (!isMirror && (isEdit || (isSeen && this.#real(source) === to))) return [];
          // A folder that is fetched may well replace nothing, unless it is another copy of this one.
          if (!isMirror && isFolder && !isSeen) {
            const name = basename(source.text.replace(/^[^/]*:|\/[.*]$/g, ""));
            return isRemote(source) && name === basename(to) ? { to, onlyEdits: true } : [];
          }
          return { to, from: isSeen ? this.#real(source) : undefined, isEdit };
        });
      },
    );
  }
}
