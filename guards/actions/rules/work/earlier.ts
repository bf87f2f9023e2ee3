/** What the earlier steps of a line have put somewhere safe, or moved, by the time that a step runs. */
import { type Act, type ActOf, ofKind, type Run } from "../../../../core/acts/lib/act.ts";
import type { Saving } from "../../../../core/acts/lib/losses.ts";
import type { Target } from "../../../../core/acts/lib/targets.ts";
import { realPath } from "../../../../core/lib/files.ts";
import { dirname, isInside, resolve } from "../../../../core/lib/paths.ts";
import { fitsExactly } from "../../../../core/lib/wildcards.ts";
import { certainty } from "../../../../core/shell/branches.ts";
import type { Word } from "../../../../core/shell/word.ts";
import { checkoutOf, pathsOf } from "./disk.ts";
import type { Lost } from "./unsaved.ts";

type Covers = (file: Lost) => boolean;

const isTracked = ({ isStaged }: Lost): boolean => isStaged !== undefined;

const rootOf = ({ folder }: Act): string | undefined =>
  folder.known ? checkoutOf(realPath(resolve(folder.text))) : undefined;

/** Whether git's pathspecs surely take a file. Git takes none from a checkout within its own. */
function taking(act: Act, paths: readonly Word[]): Covers {
  const [root, folder] = [rootOf(act), act.folder.known ? realPath(resolve(act.folder.text)) : ""];
  if (root === undefined || paths.some(({ text }) => /^:(?!\/$)/.test(text))) return () => false;
  const named = paths.length === 0 ? [root] : paths.filter(({ text, known }) => known || !/[$`]/.test(text))
    .map(({ text }) => text === ":/" ? root : resolve(folder, text));
  return ({ path }) =>
    named.some((one) => isInside(path, one) || fitsExactly(path, one)) && checkoutOf(dirname(path)) === root;
}

/** A stash's place in the list. Not a number if that is not known. */
export const placeOf = ({ text }: Word): number => Number(/^(?:stash@\{)?(\d+)\}?$/.exec(text)?.[1]);

/** Hooks and remotes often refuse these, so each counts only for a step that waits for its success. */
const mayBeRefused = ({ saving, command }: ActOf<"save">): boolean =>
  saving.step === "commit" || saving.step === "apply stash" ||
  (saving.step === "hold" && command!.words.some(({ text }) => /^(push|merge)$/.test(text)));

export class Earlier {
  readonly #saved: Covers[] = [];
  readonly #committed: Covers[] = [];
  readonly #staged: Covers[] = [];
  readonly #maybeStaged: Covers[] = [];
  /** What each stash that the line has made holds, oldest first, and those that it has surely made. */
  readonly stashed: Covers[] = [];
  readonly #surelyStashed = new Set<Covers>();
  /** The places of the older stashes that it has taken off the list, in order, and of one that it has applied. */
  readonly unlisted: number[] = [];
  applied?: number;
  /** The revisions that something new holds, and the branch that is checked out, in the step's own checkout. */
  readonly held: string[] = [];
  readonly deleted: string[] = [];
  branch?: { readonly name: string; readonly isNew: boolean };
  hasUnstaged = false;
  /** What the line has turned into edits, and not saved since: an older stash, or the commits after one. */
  undone: { stash?: number; to?: Word } = {};
  readonly #moves: {
    readonly from: readonly Target[];
    readonly to: readonly Target[];
    readonly isSure: boolean;
  }[] = [];

  constructor(step: Act, all: readonly Act[]) {
    const before = all.slice(0, all.indexOf(step)).filter(({ command }) =>
      command?.reading === step.command?.reading
    );
    const sureOf = (run?: Run): ReturnType<typeof certainty> =>
      certainty(run?.branches, step.command?.branches);
    const writes = ofKind(before, "write").filter(({ command }) => command !== step.command);
    for (const { targets, command } of writes.filter(({ change }) => change === "move away")) {
      const to = writes.filter((one) => one.command === command && one.change === "move").flatMap((
        { targets },
      ) => targets);
      this.#moves.push({ from: targets, to, isSure: sureOf(command) !== undefined });
    }
    // A command's redirection is a run of its own, just before it.
    const runs = ofKind(before, "run").map(({ command }) => command);
    const toFile = new Set(
      runs.filter((_, at) => runs[at - 1]?.writes.some(({ text }) => !text.startsWith("/dev/"))),
    );
    const root = rootOf(step);
    for (const act of ofKind(before, "save", "discard")) {
      const sure = sureOf(act.command);
      if (act.kind === "discard") {
        if (act.loss.of === "stash" && act.loss.which && rootOf(act) === root) {
          this.#unlist(placeOf(act.loss.which));
        }
        if (act.loss.of === "commits" && !act.loss.to) {
          this.deleted.push(...act.loss.branches.map(({ text }) => text));
        }
      } else if (act.saving.step !== "patch" || toFile.has(act.command!)) {
        const isSure = sure === "succeeded" || (sure === "ran" && !mayBeRefused(act));
        this.#noteFiles(act, isSure);
        if (rootOf(act) === root) this.#noteCheckout(act.saving, isSure);
      }
    }
  }

  /** Gives the place among the older stashes, if it is one of those. */
  #unlist(place: number): number | undefined {
    const older = place - this.stashed.length;
    this.applied = undefined;
    if (!(older >= 0)) this.stashed.splice(-1 - (place || 0), 1);
    if (older < 0) return undefined;
    this.unlisted.push(older);
    return older;
  }

  #noteFiles(act: ActOf<"save">, isSure: boolean): void {
    const { saving } = act;
    if (saving.step === "copy" && isSure) {
      const paths = saving.targets.filter(({ mayBeAnywhere }) => !mayBeAnywhere).flatMap(pathsOf);
      this.#saved.push(({ path }) => paths.some((one) => isInside(path, one)));
    } else if (saving.step === "stage") {
      const isNamed = taking(act, saving.paths);
      const covers: Covers = (file) =>
        !file.isIgnored && (saving.withUntracked || isTracked(file)) && isNamed(file);
      this.#maybeStaged.push(covers);
      if (isSure) this.#staged.push(covers);
    } else if ("isAll" in saving) {
      const [isNamed, staged] = [taking(act, saving.paths), [...this.#staged]];
      const isTaken = (file: Lost): boolean =>
        saving.step === "patch"
          // A file with no count of lines is binary.
          ? file.detail !== undefined && !(saving.withoutStaged && file.losesStaged)
          : file.isStaged || staged.some((covers) => covers(file)) ||
            (saving.isAll &&
              (isTracked(file) || !!(file.isIgnored ? saving.withIgnored : saving.withUntracked)));
      const covers: Covers = (file) => file.kind !== "note" && isTaken(file) && isNamed(file);
      if (saving.step === "stash") this.stashed.push(covers);
      if (!isSure) return;
      if (saving.step === "stash") this.#surelyStashed.add(covers);
      else (saving.step === "commit" ? this.#committed : this.#saved).push(covers);
    }
  }

  #noteCheckout(saving: Saving, isSure: boolean): void {
    if (saving.step === "hold" && isSure) {
      this.held.push(
        ...saving.revisions.map(({ text }) => text === "HEAD" ? this.branch?.name ?? text : text),
      );
      this.#saved.push(...this.#committed.splice(0));
    } else if (saving.step === "switch") this.branch = { name: saving.branch.text, isNew: saving.isNew };
    else if (saving.step === "unstage") {
      this.hasUnstaged = true;
      if (saving.to) this.undone.to = saving.to;
    } else if (saving.step === "pop stash") {
      this.undone.stash = this.#unlist(placeOf(saving.which)) ?? this.undone.stash;
    } else if (saving.step === "apply stash" && isSure) this.applied = placeOf(saving.which);
    else if ("isAll" in saving && isSure) this.undone = {};
  }

  isStaged(file: Lost): boolean {
    return this.#staged.some((covers) => covers(file));
  }

  mayBeStaged(file: Lost): boolean {
    return this.#maybeStaged.some((covers) => covers(file));
  }

  /** A stash or a commit saves a file only for as long as the step spares the repository, or that commit. */
  hasSaved(file: Lost, spares: { readonly commits: boolean; readonly stashes: boolean }): boolean {
    const stashed = this.stashed.filter((one) => spares.stashes && this.#surelyStashed.has(one));
    const lists = [this.#saved, spares.commits ? this.#committed : [], stashed];
    return lists.flat().some((covers) => covers(file));
  }

  /** Where the files are today that will be at and below these targets, and those that will have left. */
  moved(targets: readonly Pick<Target, "real" | "rest">[]): { into: string[]; away: string[] } {
    const isRemoved = ({ real }: Target): boolean =>
      targets.some((one) => (one.rest ?? "*") === "*" && isInside(real, one.real));
    const sources = (ends: boolean): string[] =>
      this.#moves.filter(({ to, isSure }) => to.some(isRemoved) ? ends : !ends && isSure).flatMap((
        { from },
      ) => from)
        .filter(({ mayBeAnywhere }) => !mayBeAnywhere).flatMap(pathsOf);
    return { into: sources(true), away: sources(false) };
  }
}
