import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { program } from "../needs.ts";
import type { Progress } from "./conversation_main.ts";
import { jsonLines } from "./json_lines.ts";
import { readSession, type Seen, type Session, startSession } from "./session.ts";
import { TERMINAL_UIS, type TerminalUi } from "./terminal_uis.ts";
import { type Size, Tmux } from "./tmux.ts";
import type { ClientName } from "./types.ts";

export const tmux = program("tmux");

const POLL_MS = 100;
/** Clients take an Enter straight after text for part of a paste, and ignore a key as a dialog opens. */
const BEFORE_KEY_MS = 700;
/** A key that has done nothing for this long was ignored. */
const KEY_LOST_MS = 10_000;

export interface TerminalSession extends Session {
  /** 120 columns and 40 rows unless given. */
  size?: Size;
  /** For each wait. */
  timeoutMs?: number;
}

/**
 * Opens a real client's terminal UI on a scripted model, offline and with approvals skipped, and waits until it
 * takes a prompt. Codex's hooks are trusted first. A test that calls this needs `tmux` as well as the client.
 */
export async function openTerminal(client: ClientName, session: TerminalSession): Promise<Terminal> {
  for (const dir of [session.home, session.cwd]) await Deno.mkdir(dir, { recursive: true });
  await TERMINAL_UIS[client].prepare(session.home, await Deno.realPath(session.cwd));
  const terminal = new Terminal(client, session);
  try {
    await terminal.waitForTurnEnd();
    return terminal;
  } catch (error) {
    await terminal[Symbol.asyncDispose]();
    throw error;
  }
}

/** Every wait gives the screen that ended it, or throws an error that shows the last one. */
export class Terminal {
  readonly #client: ClientName;
  readonly #ui: TerminalUi;
  readonly #timeoutMs: number;
  readonly #scratch = Deno.makeTempDirSync({ prefix: "gatehouse-client-" });
  readonly #tmux = new Tmux(tmux.path, join(this.#scratch, "tmux"));
  readonly #child: Deno.ChildProcess;
  readonly #stderr: Promise<string>;
  readonly #following: Promise<void>;
  #progress: Progress[] = [];
  #gone = false;
  #disposed = false;
  /** The screen alone does not tell a turn that has ended from one that has yet to show. */
  #inTurn = false;

  constructor(client: ClientName, session: TerminalSession) {
    const { size = { columns: 120, rows: 40 }, timeoutMs = 120_000 } = session;
    this.#client = client;
    this.#ui = TERMINAL_UIS[client];
    this.#timeoutMs = timeoutMs;
    const env = { TERM: "xterm-256color", ...session.env };
    const mode = { tmux: this.#tmux.program, socket: this.#tmux.socket, size };
    this.#child = startSession(client, { ...session, env }, mode, this.#scratch);
    this.#stderr = new Response(this.#child.stderr).text();
    this.#following = this.#follow();
  }

  /** The text in the window now, without colours or what has scrolled off. */
  async screen(): Promise<string> {
    return (await this.#tmux.look()).screen;
  }

  /** Text of an earlier turn counts while it is in the window. */
  waitFor(text: RegExp | string): Promise<string> {
    const shows = (screen: string) => typeof text === "string" ? screen.includes(text) : text.test(screen);
    return this.#until(`show ${text}`, shows);
  }

  /** Waits for the turn to end, then types a prompt of one line and sends it. */
  async say(prompt: string): Promise<void> {
    await this.waitForTurnEnd();
    await this.#tmux.type(prompt);
    await this.#until("show the prompt", (screen) => !this.#ui.emptyInput.test(screen));
    this.#inTurn = true;
    await this.#submit("Enter", "take the prompt", (screen) => this.#ui.emptyInput.test(screen));
  }

  /** The same for a prompt that a hook stops, so that no turn starts. */
  async sayToHook(prompt: string): Promise<void> {
    await this.say(prompt);
    this.#inTurn = false;
  }

  waitForDialog(): Promise<string> {
    const { shown } = this.#dialog();
    return this.#until("ask", (screen) => shown.test(screen));
  }

  /** Waits for a dialog, answers it, and gives the screen that asked. In most clients a no ends the turn. */
  async answer(answer: "yes" | "no"): Promise<string> {
    const dialog = this.#dialog();
    await this.waitForDialog();
    const asked = await this.#submit(
      dialog[answer],
      "take the answer",
      (screen) => !dialog.shown.test(screen),
    );
    if (answer === "no" && !dialog.goesOnAfterNo) this.#inTurn = false;
    return asked;
  }

  /** Waits until the model has reached a `say` step, or a dialog has had a no, and the client is idle. */
  waitForTurnEnd(): Promise<string> {
    const { emptyInput, busy } = this.#ui;
    let idleLooks = 0;
    return this.#until("become idle", (screen) => {
      const idle = !this.#inTurn && emptyInput.test(screen) && !busy.test(screen);
      idleLooks = idle ? idleLooks + 1 : 0;
      // One look may catch a screen half drawn.
      return idleLooks === 3;
    });
  }

  /** Kills the client, even in the middle of a turn, and gives what the model saw. */
  async close(): Promise<Seen> {
    const screen = await this.screen();
    try {
      return readSession(this.#client, this.#scratch, await this.#stop(), `${screen}\n${await this.#stderr}`);
    } finally {
      await this[Symbol.asyncDispose]();
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#disposed) return;
    this.#disposed = true;
    await this.#stop();
    await Deno.remove(this.#scratch, { recursive: true });
  }

  #dialog(): NonNullable<TerminalUi["dialog"]> {
    if (!this.#ui.dialog) throw new Error(`${this.#client} has no dialog for a hook`);
    return this.#ui.dialog;
  }

  async #follow(): Promise<void> {
    for await (const progress of jsonLines(this.#child.stdout)) {
      this.#progress.push(progress);
      if (progress === "said") this.#inTurn = false;
    }
    this.#gone = true;
  }

  /** Presses `key` until it has had its effect, and gives the screen from just before. */
  async #submit(key: string, what: string, taken: (screen: string) => boolean): Promise<string> {
    await sleep(BEFORE_KEY_MS);
    const [before, steps] = [await this.screen(), this.#progress.length];
    let pressedAt = -Infinity;
    await this.#until(what, async (screen) => {
      // The next dialog may open between two looks, but not before the model has taken a step.
      if (pressedAt > 0 && (taken(screen) || this.#progress.length > steps)) return true;
      if (performance.now() - pressedAt > KEY_LOST_MS) {
        await this.#tmux.press(key);
        pressedAt = performance.now();
      }
      return false;
    });
    return before;
  }

  async #until(what: string, done: (screen: string) => boolean | Promise<boolean>): Promise<string> {
    const deadline = performance.now() + this.#timeoutMs;
    let last = { screen: "", exited: false };
    while (!last.exited && performance.now() < deadline) {
      if (this.#gone) throw new Error(`${this.#client} is not running\n${await this.#stderr}`);
      if (this.#progress.includes("started")) {
        last = await this.#tmux.look();
        if (await done(last.screen)) return last.screen;
      }
      await sleep(POLL_MS);
    }
    const when = last.exited ? "before it exited" : `in ${this.#timeoutMs} ms`;
    throw new Error(`${this.#client} did not ${what} ${when}. The screen:\n${last.screen}`);
  }

  /** Everything in the namespace, tmux included, has ended by the time this returns. */
  async #stop(): Promise<Deno.CommandStatus> {
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), 60_000);
    // This fails only if the input is closed already.
    await this.#child.stdin.close().catch(() => {});
    const [status] = await Promise.all([this.#child.status, this.#following, this.#stderr]);
    clearTimeout(timer);
    return status;
  }
}
