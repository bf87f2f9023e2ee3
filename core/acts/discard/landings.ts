/** Which files a copy lands on, and which of those are only being edited. */
import { stringsIn } from "../../lib/json.ts";
import { basename, dirname, expandHome, resolve } from "../../lib/paths.ts";
import { fitsExactly } from "../../lib/wildcards.ts";
import type { Invocation, Written } from "../../shell/types.ts";
import { literal, pathFrom, traceOf, type Word } from "../../shell/word.ts";
import type { Landing } from "../lib/losses.ts";
import type { Reading } from "../lib/reading.ts";
import {
  hasSignOfScratch,
  isDraft,
  isLitter,
  isNamedAsScratch,
  isPrivate,
  isTemporary,
} from "../lib/scratch.ts";

/** `host:path` or a URL. */
export const isRemote = ({ text }: Word): boolean => /^[^/]+:/.test(text.replace(/\$\{[^}]*\}/g, "$"));

const TESTED = /(?:\btest|\[)\s+(?:!\s+)?-[efs]\s+["']?([^\s"';|&\]]+)/g;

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
  ) {}

  #real(path: Word, followsLink: boolean = true): string {
    const { cwd } = this.invocation;
    return this.reading.machine.target({ path: pathFrom(cwd, path), deep: !followsLink }, cwd).real;
  }

  /** The names that a pattern in its last part stands for. */
  expanded(word: Word): Word[] {
    const { cwd } = this.invocation;
    const [, folder, pattern] = /^([^$`*?[]*\/|)([^$`/]+)$/.exec(word.text) ?? [];
    if (word.known || !pattern || !cwd.known || isRemote(word)) return [word];
    return this.reading.machine.list(resolve(cwd.text, folder))
      .filter(({ name }) => fitsExactly(name, pattern) && (name[0] !== "." || pattern[0] === "."))
      .map(({ name }) => literal(folder + name));
  }

  #isTemporary(path: string): boolean {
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
    return !isSpare && this.reading.machine.holdsData(literal(path), true) && !this.#isTemporary(path) &&
        !this.#isTested(path)
      ? path
      : undefined;
  }

  /** Whether a source is a new text for the file, or its backup, so that the copy is the last step of an edit. */
  #isEdit(source: Word, to: string): boolean {
    const { machine } = this.reading;
    if (isRemote(source)) return false;
    if (!pathFrom(this.invocation.cwd, source).known) return hasSignOfScratch(traceOf([source]));
    const from = this.#real(source);
    if (from.startsWith("/dev/")) return /^\/dev\/(stdin|fd\/)/.test(from);
    const isMadeByLine = machine.exists(literal(from)) === false ||
      this.written.has(resolve(pathFrom(this.invocation.cwd, source).text));
    if (isMadeByLine || isLitter(from) || isDraft(from)) return true;
    if (isPrivate(to)) return false;
    if (this.#isTemporary(from)) return !machine.isDirectory(from);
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
        return to === undefined ? [] : placed.flatMap(({ source }) => {
          const [isEdit, isSeen] = [
            this.#isEdit(source, to),
            !isRemote(source) && pathFrom(cwd, source).known,
          ];
          // A folder that is fetched may well replace nothing.
          if (!isMirror && (isEdit || (isFolder && !isSeen))) return [];
          return { to, from: isSeen ? this.#real(source) : undefined, isEdit };
        });
      },
    );
  }
}
