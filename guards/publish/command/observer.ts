/** What every reading of a command does: it follows a site's scripts, and notes what touches Gatehouse itself. */
import { CLIENTS } from "../../../core/clients/mod.ts";
import { SITES_FILE, STATE_DIR } from "../../../core/config/places.ts";
import { LimitError } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { Change } from "../../../core/protection/changes.ts";
import { ChangeFinder } from "../../../core/protection/commands.ts";
import { recordsApproval } from "../../../core/protection/own_commands.ts";
import { protectingLedger } from "../../../core/protection/own_files.ts";
import { leavesOperandsAlone } from "../../../core/shell/possible_writes.ts";
import { READERS } from "../../../core/shell/read_only.ts";
import type { Effects, Invocation, Observer, Written } from "../../../core/shell/types.ts";
import { programOf, type Word } from "../../../core/shell/word.ts";
import type { Facts } from "../lib/facts.ts";
import { SiteScripts } from "../../../core/scripts/lib/files.ts";

const MAX_PATH_TEXT = 64 * 1024 * 1024;

export const tooMany = (what: string, limit: string | number): LimitError =>
  new LimitError(`the command has more ${what} than the limit of ${limit}; split it up`);

/** Also behind a runner, as in `npx @scope/NAME@latest`, or when the program is a variable. */
function sendsPrompt({ words }: Invocation): boolean {
  if (READERS.has(programOf(words[0]))) return false;
  return CLIENTS.some(({ name, promptCommand }) => {
    const at = promptCommand ? words.findIndex(({ text }) => text === promptCommand) : -1;
    return at > 0 &&
      (!words[0].known || words.slice(0, at).some((word) => programOf(word).split(/[@.]/)[0] === name));
  });
}

/** The variables that a reading starts with, among them any `inherited` from the client. */
export function startingVariables(host: Host, inherited: readonly string[] = []): Record<string, string> {
  const names = [SITES_FILE.variable!, STATE_DIR.variable!, ...inherited];
  const env = Object.fromEntries(names.flatMap((name) => host.env(name) ? [[name, host.env(name)!]] : []));
  return { ...host.ownFiles?.variables, ...env, HOME: host.home };
}

export abstract class GateObserver implements Observer {
  readonly approvals: Invocation[] = [];
  /** Runs of a client's command for sending a session a prompt. */
  readonly prompts: Invocation[] = [];
  readonly #scripts: SiteScripts;
  readonly #changes: ChangeFinder;
  /** Any word may be a path from its directory, so a long directory counts once for each. */
  #pathText = 0;

  constructor(readonly facts: Facts) {
    this.#changes = new ChangeFinder(protectingLedger(facts.host));
    this.#scripts = new SiteScripts(facts);
  }

  get changes(): Change[] {
    return this.#changes.changes;
  }

  get isEmpty(): boolean {
    return [this.approvals, this.prompts, this.changes].every(({ length }) => length === 0);
  }

  unreadable(text: string, _via: readonly string[]): void {
    this.#changes.unreadable(text);
  }

  async readScript(path: Word): Promise<string | undefined> {
    if (!/^\/(usr|bin|sbin)\/(local\/)?(s?bin\/)?[^/]+$/.test(path.text)) {
      return await this.#scripts.read(path);
    }
  }

  command(invocation: Invocation, written: Written): Promise<Effects> {
    this.#pathText += invocation.words.length * invocation.cwd.text.length;
    if (this.#pathText > MAX_PATH_TEXT) throw tooMany("paths", "64 MiB");
    this.#changes.command(invocation);
    if (recordsApproval(invocation) && !leavesOperandsAlone(invocation)) this.approvals.push(invocation);
    if (sendsPrompt(invocation)) this.prompts.push(invocation);
    return this.follow(invocation, written);
  }

  /** Looks for a publish in the command, and gives what it goes on to run. */
  protected abstract follow(invocation: Invocation, written: Written): Promise<Effects>;
}
