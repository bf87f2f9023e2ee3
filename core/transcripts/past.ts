/** A past session as it stood just before one of its calls, for a guard that judges that call again. */
import type { History } from "./history.ts";
import type { Step } from "./steps.ts";

interface Fold {
  readonly steps: Generator<Step>;
  readonly state: unknown;
  taken: number;
}

export class Past {
  /** How many steps come before the call. It only grows. */
  length = 0;
  /** The rules that could not judge the call, since what they look at is gone, and what each would have looked for. */
  readonly unchecked: Map<string, string> = new Map();
  readonly #folds = new Map<string, Fold>();

  constructor(private readonly history: History) {}

  /** How many lines have been skipped in folding. */
  get damaged(): number {
    return this.history.damaged;
  }

  /**
   * The state that `add` has made of every step before the call. It is kept in memory under `key`, so each step is
   * added once, and a session that nobody asks about is not read again.
   */
  async fold<T>(key: string, start: () => T, add: (state: T, step: Step) => unknown): Promise<T> {
    const fold = this.#folds.get(key) ?? { steps: this.history.steps(), state: start(), taken: 0 };
    this.#folds.set(key, fold);
    while (fold.taken < this.length) {
      const { value, done } = fold.steps.next();
      if (done) break;
      fold.taken++;
      await add(fold.state as T, value);
    }
    return fold.state as T;
  }

  close(): void {
    for (const { steps } of this.#folds.values()) steps.return(undefined);
  }
}
