import type { Deadline } from "./provider.ts";

export class Countdown implements Deadline {
  // Requests get a signal of their own, or the timer would keep each finished one in memory until it fires.
  readonly #requests = new AbortController();
  readonly #expire = (): void => this.#requests.abort(this.#timer!.reason);
  #timer?: AbortSignal;
  #mayRestart = true;
  at = 0;

  constructor(private readonly ms: number) {
    this.#start();
  }

  get signal(): AbortSignal {
    return this.#requests.signal;
  }

  #start(): void {
    this.#timer?.removeEventListener("abort", this.#expire);
    this.at = Date.now() + this.ms;
    this.#timer = AbortSignal.timeout(this.ms);
    this.#timer.addEventListener("abort", this.#expire);
  }

  restart(): void {
    if (this.#mayRestart) this.#start();
    this.#mayRestart = false;
  }

  stop(): void {
    this.#mayRestart = false;
    this.#timer!.removeEventListener("abort", this.#expire);
  }
}
