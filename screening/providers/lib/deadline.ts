import { startTimer } from "../../../core/lib/deadline.ts";

/** The one time limit that all pieces of a message share. */
export class Deadline {
  // Requests get a signal of their own, or the timer would keep each finished one in memory until it fires.
  readonly #requests = new AbortController();
  #stopTimer?: () => void;
  #mayRestart = true;
  /** In milliseconds since the epoch. */
  at = 0;

  constructor(private readonly ms: number) {
    this.#start();
  }

  get signal(): AbortSignal {
    return this.#requests.signal;
  }

  #start(): void {
    this.#stopTimer?.();
    this.at = Date.now() + this.ms;
    this.#stopTimer = startTimer(this.ms, (reason) => this.#requests.abort(reason));
  }

  /** Starts the wait again, the first time that it is called. */
  restart(): void {
    if (this.#mayRestart) this.#start();
    this.#mayRestart = false;
  }

  /** Gives up the requests that are under way. */
  cancel(): void {
    this.#requests.abort();
  }

  stop(): void {
    this.#mayRestart = false;
    this.#stopTimer?.();
  }
}
