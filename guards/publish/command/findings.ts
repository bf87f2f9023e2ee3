/** Finds in a shell command everything that the publication gate cares about. It judges nothing. */
import { CLIENTS } from "../../../core/clients/mod.ts";
import { SITES_FILE, STATE_DIR } from "../../../core/config/places.ts";
import { LimitError } from "../../../core/lib/errors.ts";
import { type Area, publishArea } from "../../../core/protection/areas.ts";
import type { Change } from "../../../core/protection/changes.ts";
import { ChangeFinder } from "../../../core/protection/commands.ts";
import { recordsApproval } from "../../../core/protection/own_commands.ts";
import { intrusionByCommand } from "../../../core/protection/shell.ts";
import { optionValues, splitArguments } from "../../../core/shell/options.ts";
import { textLaunches } from "../../../core/shell/text_runners.ts";
import { leavesOperandsAlone } from "../../../core/shell/possible_writes.ts";
import { readShell } from "../../../core/shell/read.ts";
import { READERS } from "../../../core/shell/read_only.ts";
import { PACKAGE_MANAGERS } from "../../../core/shell/runners.ts";
import type { Effects, Invocation, Launch, Observer, Written } from "../../../core/shell/types.ts";
import { programOf, traceOf, type Word } from "../../../core/shell/word.ts";
import { isWrapper, SHELLS } from "../../../core/shell/wrappers.ts";
import type { Deployer, Publish, Reading } from "../deployers/lib/deployer.ts";
import { History, type Move } from "../deployers/lib/history.ts";
import { ListedCommands } from "../deployers/listed_commands.ts";
import { DEPLOYERS } from "../deployers/mod.ts";
import type { Facts } from "../lib/facts.ts";
import { hasUnknownProgram } from "../lib/invocation.ts";
import { packageScriptLaunches } from "./package_scripts.ts";
import { SiteScripts } from "./lib/site_files.ts";
import { Recipes, TASK_PROGRAMS } from "./task_runners/mod.ts";

const MAX_PUBLISHES = 1000;
/** Of the names in one command. The next is taken to run, so that reading it counts towards the limits. */
const MAX_STARTERS = 8;
const MAX_PATH_TEXT = 64 * 1024 * 1024;
/** In any program, these most likely take a command. */
const COMMAND_OPTIONS = "--command --cmd --exec --run";
const RUNNERS = ["npx", "bunx", "pnpx", "node", ...PACKAGE_MANAGERS];
const STARTERS = new Set([
  ...DEPLOYERS.flatMap(({ programs }) => programs),
  ...SHELLS,
  ...RUNNERS,
  ...TASK_PROGRAMS,
]);

const tooMany = (what: string, limit: string | number): LimitError =>
  new LimitError(`the command has more ${what} than the limit of ${limit}; split it up`);

export class Findings implements Observer, Reading {
  readonly publishes: Publish[] = [];
  readonly approvals: Invocation[] = [];
  /** Runs of a client's command for sending a session a prompt. */
  readonly prompts: Invocation[] = [];
  /** The paths by which it would change the config or the ledger. */
  readonly tampered: string[] = [];
  /** Where unreadable text that mentions a publish was found. */
  readonly mentions: (readonly string[])[] = [];
  /** The same, for a publish that is gated only in a site. */
  readonly siteMentions: (readonly string[])[] = [];
  readonly history: History = new History();
  /** The first command of the line that may do more than print. */
  firstCommand?: Invocation;
  readonly #movesSeen = new WeakMap<Invocation, number>();
  readonly #readers: ReturnType<Deployer["reader"]>[];
  readonly #listed: ListedCommands = new ListedCommands(this);
  readonly #scripts: SiteScripts;
  readonly #recipes = new Recipes(this);
  readonly #areas: Area[];
  /** Once installed, the gate protects all of Gatehouse from the shell, and asks where it would refuse. */
  readonly #changes?: ChangeFinder;
  /** Any word may be a path from its directory, so a long directory counts once for each. */
  #pathText = 0;

  constructor(readonly facts: Facts, readonly isPrecise: boolean, readonly cwd: string) {
    this.#changes = facts.host.isInstalled && facts.host.ownFiles ? new ChangeFinder(facts.host) : undefined;
    this.#areas = this.#changes ? [] : [publishArea(facts.host)];
    this.#scripts = new SiteScripts(facts);
    this.#readers = DEPLOYERS.map(({ reader }) => reader(this));
  }

  get changes(): Change[] {
    return this.#changes?.changes ?? [];
  }

  get mayPublish(): boolean {
    return this.publishes.length + this.mentions.length + this.siteMentions.length > 0;
  }

  get isEmpty(): boolean {
    const others = [this.approvals, this.prompts, this.tampered, this.changes];
    return !this.mayPublish && others.every(({ length }) => length === 0);
  }

  movesBefore({ invocation }: Publish): Move[] {
    return this.history.moves.slice(0, this.#movesSeen.get(invocation) ?? 0);
  }

  unreadable(text: string, via: readonly string[]): void {
    this.#changes?.unreadable(text);
    if (this.#listed.isInside) return;
    const bare = text.replace(/\\\n|["'\\]/g, "");
    for (const { mention, isSiteOnly } of DEPLOYERS) {
      if (mention.test(bare)) (isSiteOnly ? this.siteMentions : this.mentions).push(via);
    }
  }

  async readScript(path: Word): Promise<string | undefined> {
    if (!/^\/(usr|bin|sbin)\/(local\/)?(s?bin\/)?[^/]+$/.test(path.text)) {
      return await this.#scripts.read(path);
    }
  }

  async isDirectory(dir: string): Promise<boolean | undefined> {
    if (!this.isPrecise || this.history.replaces(dir)) return undefined;
    const { exists } = await this.facts.inspect({ dir });
    return exists || (this.history.hasActed ? undefined : false);
  }

  finished(invocation: Invocation): Promise<void> {
    return this.#listed.leave(invocation);
  }

  async command(invocation: Invocation, written: Written): Promise<Effects> {
    this.#pathText += invocation.words.length * invocation.cwd.text.length;
    if (this.#pathText > MAX_PATH_TEXT) throw tooMany("paths", "64 MiB");
    if (this.publishes.length > MAX_PUBLISHES) throw tooMany("pushes and deploys", MAX_PUBLISHES);
    if (!/^(echo|printf|)$/.test(invocation.words[0]?.text ?? "")) this.firstCommand ??= invocation;
    this.#movesSeen.set(invocation, this.history.moves.length);
    const tampered = intrusionByCommand(invocation, this.#areas, this.facts.host);
    if (tampered) this.tampered.push(tampered.path);
    this.#changes?.command(invocation);
    if (recordsApproval(invocation) && !leavesOperandsAlone(invocation)) this.approvals.push(invocation);
    if (sendsPrompt(invocation)) this.prompts.push(invocation);
    if (hasUnknownProgram(invocation)) this.unreadable(traceOf([invocation.words[0]]), invocation.via);
    await this.#listed.enter(invocation);
    const found = this.publishes.length;
    for (const read of this.#readers) {
      const effects = await read(invocation);
      if (effects) return effects;
    }
    if (this.isPrecise) this.history.note(invocation);
    const scripts = await packageScriptLaunches(invocation, this.facts);
    const recipes = await this.#recipes.launches(invocation, written);
    const isDeploy = this.publishes.length > found && !hasUnknownProgram(invocation);
    return { launches: [...scripts, ...recipes, ...isDeploy ? [] : trailingCommand(invocation)] };
  }
}

/** Also behind a runner, as in `npx @scope/NAME@latest`, or when the program is a variable. */
function sendsPrompt({ words }: Invocation): boolean {
  if (READERS.has(programOf(words[0]))) return false;
  return CLIENTS.some(({ name, promptCommand }) => {
    const at = promptCommand ? words.findIndex(({ text }) => text === promptCommand) : -1;
    return at > 0 &&
      (!words[0].known || words.slice(0, at).some((word) => programOf(word).split(/[@.]/)[0] === name));
  });
}

/** Gatehouse's `explain` is given a command, and runs nothing. */
function isExplanation(words: readonly Word[]): boolean {
  const start = [programOf(words[0]), ...words.slice(1, 6).map(({ text }) => text)].filter((text) =>
    text !== "-q"
  );
  return /^(gatehouse|deno task( gatehouse)?) explain /.test(start.join(" "));
}

/** A program that is not known may be a wrapper, so an unquoted command among its arguments is taken to run. */
function trailingCommand(invocation: Invocation): Launch[] {
  const { words } = invocation;
  const name = programOf(words[0]);
  if (READERS.has(name) || isWrapper(name) || RUNNERS.includes(name) || name === "ssh") return [];
  if (isExplanation(words)) return [];
  const given = optionValues(
    splitArguments(words.slice(1), { valued: COMMAND_OPTIONS, anywhere: true }),
    ...COMMAND_OPTIONS.split(" "),
  );
  if (given.length > 0 && !textLaunches(name, invocation)) {
    return [...given.map((script) => ({ script, via: name })), ...commandAmong(name, words)];
  }
  return commandAmong(name, words);
}

function commandAmong(name: string, words: readonly Word[]): Launch[] {
  if (name === "concurrently") {
    return words.slice(1).map((word) => ({
      script: { ...word, text: word.text.replace(/^(npm|pnpm|yarn|bun):/, "$1 run ") },
    }));
  }
  const dashes = words.findIndex(({ text }) => text === "--");
  const runsPath = dashes > 0 && words[dashes + 1]?.text.includes("/") &&
    (name === "dotenv" || /^(run|exec|x)$/.test(words[1].text));
  if (runsPath) return [{ words: words.slice(dashes + 1) }];
  // A tool's name may also be an option's value, as in `uv run --with mkdocs mkdocs gh-deploy`.
  const starts = words.flatMap((word, index) =>
    index > 0 && !word.quoted && STARTERS.has(starterName(word)) ? [index] : []
  );
  const start = starts.find((index, tried) => tried === MAX_STARTERS || runsFrom(words, index));
  return start === undefined ? [] : [{ words: words.slice(start) }];
}

const starterName = (word: Word): string => programOf(word).split("@")[0];

function runsFrom(words: readonly Word[], start: number): boolean {
  const deployer = DEPLOYERS.find(({ programs }) => programs.includes(starterName(words[start])));
  return deployer?.runsAsArguments?.(words.slice(start), words.slice(0, start)) ?? true;
}

/** The findings for each way that the shell may see its starting directory. */
export function findingsIn(
  command: string,
  cwd: string,
  facts: Facts,
  isPrecise: boolean,
): Promise<Findings[]> {
  const { host } = facts;
  const names = [
    SITES_FILE.variable!,
    STATE_DIR.variable!,
    ...DEPLOYERS.flatMap((one) => one.inherits ?? []),
  ];
  const env = Object.fromEntries(names.flatMap((name) => host.env(name) ? [[name, host.env(name)!]] : []));
  return readShell(
    command,
    { cwd, env: { ...host.ownFiles?.variables, ...env, HOME: host.home } },
    () => new Findings(facts, isPrecise, cwd),
  );
}
