/** What the earlier steps of a line have put somewhere safe, or moved, by the time that a step runs. */
import { type Act, type ActOf, ofKind } from "../../../../core/acts/lib/act.ts";
import type { Target } from "../../../../core/acts/lib/targets.ts";
import { realPath } from "../../../../core/lib/files.ts";
import { isInside, resolve } from "../../../../core/lib/paths.ts";
import { fitsExactly } from "../../../../core/lib/wildcards.ts";
import type { Word } from "../../../../core/shell/word.ts";
import { checkoutOf, pathsOf } from "./disk.ts";
import type { Lost } from "./unsaved.ts";

type Covers = (file: Lost) => boolean;

const rootOf = ({ folder }: Act): string | undefined =>
  folder.known ? checkoutOf(realPath(resolve(folder.text))) : undefined;

/** Whether git's pathspecs surely take a file. */
function taking(act: Act, paths: readonly Word[]): Covers {
  const [root, folder] = [rootOf(act), act.folder.known ? realPath(resolve(act.folder.text)) : ""];
  const named = paths.length === 0
    ? [root ?? []].flat()
    : paths.filter(({ text }) => !/[$`]/.test(text)).map(({ text }) => resolve(folder, text));
  return ({ path }) =>
    root !== undefined && named.some((one) => isInside(path, one) || fitsExactly(path, one));
}

export class Earlier {
  readonly #saved: Covers[] = [];
  readonly #committed: Covers[] = [];
  readonly #staged: Covers[] = [];
  /** What each stash that the line has made holds, oldest first. */
  readonly stashed: Covers[] = [];
  /** The revisions that something new holds, and the branch that is checked out, in the step's own checkout. */
  readonly held: string[] = [];
  branch?: { readonly name: string; readonly isNew: boolean };
  hasUnstaged = false;
  hasAppliedStash = false;
  readonly #moves: { readonly from: readonly Target[]; readonly to: readonly Target[] }[] = [];

  constructor(step: Act, all: readonly Act[]) {
    const before = all.slice(0, all.indexOf(step)).filter(({ command }) =>
      command?.reading === step.command?.reading
    );
    const writes = ofKind(before, "write");
    for (const { targets, command } of writes.filter(({ change }) => change === "move away")) {
      const to = writes.filter((one) => one.command === command && one.change === "move").flatMap((
        { targets },
      ) => targets);
      this.#moves.push({ from: targets, to });
    }
    // A command's redirection is a run of its own, just before it.
    const runs = ofKind(before, "run").map(({ command }) => command);
    const toFile = new Set(
      runs.filter((_, at) => runs[at - 1]?.writes.some(({ text }) => !text.startsWith("/dev/"))),
    );
    for (const act of ofKind(before, "save", "discard")) {
      if (act.kind === "discard") this.stashed.splice(-1, act.loss.of === "stash" ? 1 : 0);
      else if (act.saving.step !== "patch" || toFile.has(act.command!)) {
        this.#note(act, rootOf(act) === rootOf(step));
      }
    }
  }

  #note(act: ActOf<"save">, isHere: boolean): void {
    const { saving } = act;
    if (saving.step === "copy") {
      const paths = saving.targets.filter(({ mayBeAnywhere }) => !mayBeAnywhere).flatMap(pathsOf);
      this.#saved.push(({ path }) => paths.some((one) => isInside(path, one)));
    } else if (saving.step === "stage") this.#staged.push(taking(act, saving.paths));
    else if ("isAll" in saving) {
      const [isNamed, staged] = [taking(act, saving.paths), [...this.#staged]];
      const isTaken = (file: Lost): boolean =>
        file.isStaged || staged.some((covers) => covers(file)) ||
        (saving.isAll && (file.kind === "edited" || !!saving.withUntracked));
      const list = { stash: this.stashed, commit: this.#committed, patch: this.#saved }[saving.step];
      list.push((file) => file.kind !== "note" && isNamed(file) && isTaken(file));
    } else if (!isHere) return;
    else if (saving.step === "hold") {
      this.held.push(
        ...saving.revisions.map(({ text }) => text === "HEAD" ? this.branch?.name ?? text : text),
      );
      this.#saved.push(...this.#committed.splice(0));
    } else if (saving.step === "switch") this.branch = { name: saving.branch.text, isNew: saving.isNew };
    else if (saving.step === "unstage") this.hasUnstaged = true;
    else if (saving.step === "pop stash") this.stashed.pop();
    else this.hasAppliedStash = true;
  }

  isStaged(file: Lost): boolean {
    return this.#staged.some((covers) => covers(file));
  }

  /** A stash or a commit saves a file only for as long as the step spares the repository, or that commit. */
  hasSaved(file: Lost, spares: { readonly commits: boolean; readonly stashes: boolean }): boolean {
    const lists = [this.#saved, spares.commits ? this.#committed : [], spares.stashes ? this.stashed : []];
    return lists.flat().some((covers) => covers(file));
  }

  /** Where the files are today that will be at and below these targets, and those that will have left. */
  moved(targets: readonly Target[]): { into: string[]; away: string[] } {
    const isRemoved = ({ real }: Target): boolean =>
      targets.some((one) => one.rest === undefined && isInside(real, one.real));
    const sources = (ends: boolean): string[] =>
      this.#moves.filter(({ to }) => to.some(isRemoved) === ends).flatMap(({ from }) => from)
        .filter(({ mayBeAnywhere }) => !mayBeAnywhere).flatMap(pathsOf);
    return { into: sources(true), away: sources(false) };
  }
}
