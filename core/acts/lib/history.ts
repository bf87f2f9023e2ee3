import { countWork } from "../../lib/deadline.ts";
import { resolve } from "../../lib/paths.ts";
import { READERS } from "../../shell/read_only.ts";
import type { Invocation } from "../../shell/types.ts";
import { programOf, type Word } from "../../shell/word.ts";
import { isWrapper } from "../../shell/wrappers.ts";
import { type Write, writesOf } from "../../shell/writes.ts";
import type { ActOf, Move } from "./act.ts";

/** What the earlier part of a command may have changed, so that today's facts no longer hold when it publishes. */
export class History {
  /** Whether anything has run that might make a folder or switch a branch. */
  hasActed = false;
  /** Whether a push may now go to another branch than it would have. */
  hasSwitched = false;
  readonly moves: Move[] = [];
  readonly newBranches: Set<string> = new Set();
  readonly writes: Write[] = [];
  readonly #replaced = new Set<string>();
  /** Of the replaced paths, so that a long path is not looked up once for each of its parents. */
  readonly #lengths = new Set<number>();

  move(move: Move | undefined): void {
    if (move) this.moves.push(move);
    if (move?.creates) this.newBranches.add(move.creates);
    this.hasSwitched ||= move?.switches === true;
  }

  replace(path: Word | undefined): void {
    if (!path?.known) return;
    const folder = resolve(path.text);
    this.#replaced.add(folder);
    this.#lengths.add(folder.length);
  }

  replaces(dir: string): boolean {
    const folder = `${resolve(dir)}/`;
    return [...this.#lengths].some((end) =>
      (end === 1 || folder[end] === "/") && this.#replaced.has(folder.slice(0, end))
    );
  }

  /** Why today's facts cannot tell what the directory will hold. */
  doubtAbout(dir: Word): string | undefined {
    if (!dir.known) return "its directory is not known until it runs";
    if (this.replaces(dir.text)) return "an earlier command makes, moves or removes its directory";
  }

  /** What an act in this directory must know of the line so far. */
  before(dir: Word): Pick<ActOf<"push">, "doubt" | "followsAction" | "moves"> {
    countWork(this.moves.length);
    return { doubt: this.doubtAbout(dir), followsAction: this.hasActed, moves: [...this.moves] };
  }

  note(invocation: Invocation): void {
    const name = programOf(invocation.words[0]);
    this.hasActed ||= invocation.words.length > 0 && !READERS.has(name) && !isWrapper(name);
    for (const write of writesOf(invocation) ?? []) {
      this.writes.push(write);
      // Git leaves the repository in place, whatever it removes.
      if (name !== "git" && !write.from && (write.deep || write.replacesLink)) this.replace(write.path);
    }
  }
}
