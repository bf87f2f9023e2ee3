import { startTimer } from "../../core/lib/deadline.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { withLock } from "../../core/lib/files.ts";
import { dirname } from "../../core/lib/paths.ts";

/** Well within the time that a program allows for its disk, so that it can still say what became of the content. */
const PATIENCE_MS = 5000;
/** Even a cancelled timer stays in memory until its time, so the one that every caller starts is short. */
const FIRST_CHECK_MS = 100;

/** A lock on a file. A caller waits for as long as others keep writing to that file, and five seconds more. */
export class QueuedLock {
  /** One process's callers wait here. Each that waited for the lock would hold a thread that the holder needs. */
  #queue: Promise<unknown> = Promise.resolve();
  #isStuck = false;

  constructor(private readonly path: string) {}

  #refusal(): Refusal {
    return new Refusal(`another process has kept ${this.path} locked; end it, or let it finish`);
  }

  #timeLeft(): number {
    try {
      const idle = Date.now() - Number(Deno.statSync(this.path).mtime);
      return idle < 0 ? 0 : PATIENCE_MS - idle;
    } catch {
      return 0;
    }
  }

  /** If it gives up, `work` is never run. */
  run<T>(work: (file: Deno.FsFile) => T | Promise<T>): Promise<T> {
    if (this.#isStuck) return Promise.reject(this.#refusal());
    return new Promise((resolve, reject) => {
      const earliestEnd = Date.now() + PATIENCE_MS;
      let hasGivenUp = false;
      const check = (): void => {
        const left = Math.max(earliestEnd - Date.now(), this.#timeLeft());
        if (left > 0) return void (cancel = startTimer(left, check));
        hasGivenUp = this.#isStuck = true;
        reject(this.#refusal());
      };
      let cancel = startTimer(FIRST_CHECK_MS, check);
      this.#queue = this.#queue.then(() => {
        Deno.mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
        return withLock(this.path, (file) => {
          cancel();
          return hasGivenUp ? undefined as T : work(file);
        });
      }).then(resolve, reject).finally(() => {
        cancel();
        this.#isStuck = false;
      });
    });
  }
}
