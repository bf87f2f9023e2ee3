/** Turns each command that a line could run into acts, and follows it into the scripts and tasks that it starts. */
import type { ToolCall } from "../clients/lib/event.ts";
import { jjWorkspace } from "../git/worktrees.ts";
import { countWork } from "../lib/deadline.ts";
import { ScriptFiles } from "../scripts/lib/files.ts";
import { packageScriptLaunches } from "../scripts/package_scripts.ts";
import { Recipes } from "../scripts/recipes.ts";
import { waitsForCommands } from "../shell/interactive.ts";
import { ITEM_COST, TooComplex } from "../shell/limits.ts";
import { readElsewhere } from "../shell/read.ts";
import type { Environment } from "../shell/state.ts";
import type { Effects, Invocation, Launch, Observer, Unread, Written } from "../shell/types.ts";
import { hasUnknownProgram, literal, programOf, traceOf, type Word } from "../shell/word.ts";
import { listedDeploy } from "./deploy/listed.ts";
import type { NamedDeploys } from "./deploy/named.ts";
import type { Families } from "./families.ts";
import { FileReader, isPlain } from "./files/commands.ts";
import type { Act, ActKind, Found, Run } from "./lib/act.ts";
import { History } from "./lib/history.ts";
import { Machine } from "./lib/machine.ts";
import { isOnlyNamed } from "./lib/launchers.ts";
import type { Family, Place, Reading } from "./lib/reading.ts";
import { asLocal, asRemote } from "./lib/remote.ts";
import { manageActs } from "./manage/mod.ts";
import { ownPart, trailingCommand } from "./trailing.ts";

const SYSTEM_PROGRAM = /^\/(usr|bin|sbin)\/(local\/)?(s?bin\/)?[^/]+$/;
const DEPLOY_WORD = /deploy|publish|(?<!--)release|ship|^--prod$/i;

let named: typeof import("./deploy/named.ts") | undefined;

/** A program with any other act may still run a command, as `gh codespace ssh` does, or be a step of a deploy. */
const SAYS_ALL: readonly ActKind[] = ["push", "deploy", "pages", "worker", "forge", "send", "unreadable"];

export class CommandReader implements Observer, Reading {
  readonly history: History = new History();
  readonly #readers: ReturnType<Family["reader"]>[];
  readonly #runs = new Map<Invocation, Run>();
  readonly #variables = new WeakMap<Environment, Run["env"]>();
  readonly #scripts: ScriptFiles;
  readonly #recipes: Recipes;
  readonly #files: FileReader;
  /** The commands that run another in some other place. */
  readonly #launchers = new Set<Invocation>();
  #named?: NamedDeploys;
  #first?: Invocation;

  /** Adds to `acts`. `index` tells this reading of the call from the others. */
  constructor(
    private readonly acts: Act[],
    readonly machine: Machine,
    private readonly index: number,
    readonly call: ToolCall,
    private readonly families: Families,
    readonly place?: Place,
    private readonly depth: number = 0,
  ) {
    this.#readers = families.loaded.map(({ reader }) => reader(this));
    this.#files = new FileReader(machine);
    this.#scripts = new ScriptFiles(machine);
    this.#recipes = new Recipes(machine, this.unreadable.bind(this));
  }

  #variablesOf(env: Environment): Run["env"] {
    if (!this.#variables.has(env)) {
      const names = env.keys();
      countWork(names.length * ITEM_COST);
      this.#variables.set(env, Object.fromEntries(names.map((name) => [name, env.get(name)!])));
    }
    return this.#variables.get(env)!;
  }

  #runOf(invocation: Invocation): Run {
    const known = this.#runs.get(invocation);
    if (known) return known;
    const { words, cwd, stdin, writes, appends, via, branches, env, parent } = invocation;
    const variables = (): Run["env"] => this.#variablesOf(env);
    const run: Run = {
      ...{ words, cwd, stdin, writes, appends, via, branches },
      parent: parent && this.#runOf(parent),
      id: this.acts.length,
      reading: this.index,
      isFirst: !this.place && invocation === this.#first,
      ...this.place && { host: this.place.host },
      // Few acts are ever asked for their variables, and a script may have thousands.
      get env(): Run["env"] {
        return variables();
      },
    };
    this.#runs.set(invocation, run);
    return run;
  }

  #isLaunched(invocation?: Invocation): boolean {
    return invocation?.parent !== undefined &&
      (this.#launchers.has(invocation.parent) || this.#isLaunched(invocation.parent));
  }

  #keep(act: Act, invocation?: Invocation): void {
    const isLaunched = this.#isLaunched(invocation);
    if (isLaunched && this.place) return;
    const kept = this.place ? asRemote(act, this.place) : isLaunched ? asLocal(act) : act;
    if (kept) this.acts.push(kept);
  }

  elsewhere(invocation: Invocation, launch: Launch, place: Place): void {
    if (this.#isLaunched(invocation)) return;
    this.#launchers.add(invocation);
    const { via, stdin: given, words } = invocation;
    const text = given?.file && this.machine.readText(given.file);
    const stdin = text ? literal(text) : given;
    const machine = new Machine(this.machine.host, "/", { folders: [], commands: [] }, false);
    const call = { ...this.call, takesUnseenInput: false };
    // No step there is an earlier step of a command here.
    const reader = new CommandReader(this.acts, machine, -1, call, this.families, place, this.depth + 1);
    try {
      readElsewhere(launch, { stdin, via }, this.depth, reader);
    } catch (error) {
      if (!(error instanceof TooComplex)) throw error;
      reader.unreadable(traceOf([...words, stdin]), via);
    }
  }

  add(invocation: Invocation, found: Found): void {
    const { words, via, cwd } = invocation;
    const folder = found.folder ?? cwd;
    const past = ["push", "deploy", "pages", "forge"].includes(found.kind) && this.history.before(folder);
    if (found.kind === "deploy") {
      const jj = jjWorkspace((found.files[0] ?? folder).text, (path) => this.machine.readText(path));
      if (jj && jj.root !== jj.checkout) found = { ...found, jjCheckout: jj.checkout };
    }
    const origin = { tool: programOf(words[0]), folder, via, command: this.#runOf(invocation) };
    this.#keep({ ...origin, ...past, ...found, doubt: found.doubt ?? (past || {}).doubt } as Act, invocation);
  }

  unreadable(text: string, via: readonly string[], parent?: Invocation, why?: Unread): void {
    const [command, folder] = [parent && this.#runOf(parent), parent?.cwd ?? literal(this.machine.cwd)];
    const origin = { tool: programOf(parent?.words[0]), folder, via, command };
    const bare = text.replace(/\\\n|["'\\]/g, "");
    // A compiled program is such text, with no word in it that a table could know.
    if (/[a-z]/i.test(bare)) this.families.needAll();
    const { loaded } = this.families;
    const mentions = loaded.filter(({ mention }) => mention?.test(bare)).map(({ kind }) => kind);
    // What is yet to be typed may deploy any folder.
    if (why?.isTyped) mentions.push("deploy");
    this.#keep({ ...origin, kind: "unreadable", text, mentions, ...why }, parent);
    for (const act of loaded.flatMap(({ actsIn }) => actsIn?.(text) ?? [])) {
      this.#keep({ ...origin, ...act } as Act, parent);
    }
    if (parent && via.length > parent.via.length) {
      this.#namedDeploys({ ...parent, via })?.noteUnread(parent, via);
    }
  }

  reads(path: Word, via: readonly string[]): void {
    const folder = literal(this.machine.cwd);
    const targets = [this.machine.target({ path, deep: false }, folder)];
    this.#keep({ kind: "read", tool: "", folder, via, targets });
  }

  isDirectory(dir: string): boolean | undefined {
    // One that is not there yet may be by the time that the command runs.
    return !this.history.replaces(dir) && this.machine.isDirectory(dir) || undefined;
  }

  isDenied({ text, known }: Word): boolean {
    return known && this.machine.mayRead("/") && !this.machine.mayRead(text);
  }

  readScript(path: Word): string | undefined {
    return SYSTEM_PROGRAM.test(path.text) ? undefined : this.#scripts.read(path);
  }

  command(invocation: Invocation, written: Written): Effects {
    const { words, via } = invocation;
    this.families.needFor(invocation);
    // The publish guard's own check may stand before a deploy.
    if (!/^(echo|printf|)$/.test(words[0]?.text ?? "") && words[1]?.text !== "--unchanged") {
      this.#first ??= invocation;
    }
    this.add(invocation, { kind: "run", isPlain: isPlain(invocation) });
    for (
      const act of [
        ...manageActs(invocation, this.machine),
        ...this.#files.actsOf(ownPart(invocation, this.families)),
      ]
    ) {
      this.add(invocation, act);
    }
    if (hasUnknownProgram(invocation)) this.unreadable(traceOf([words[0]]), via, invocation);
    if (this.call.takesUnseenInput && waitsForCommands(invocation) && !isOnlyNamed(invocation)) {
      this.unreadable("", via, invocation, { isTyped: true });
    }
    for (const deploy of listedDeploy(invocation, this.machine)) this.add(invocation, deploy);
    const found = this.acts.length;
    for (const read of this.#readers) {
      const effects = read(invocation, written);
      if (effects) return effects;
    }
    this.history.note(invocation);
    const isKnown =
      this.acts.slice(found).some(({ kind, command }) => SAYS_ALL.includes(kind) && !command?.host) &&
      !hasUnknownProgram(invocation);
    const scripts = [
      ...packageScriptLaunches(invocation, this.machine),
      ...this.#recipes.launches(invocation, written),
    ];
    const trailing = isKnown ? [] : trailingCommand(invocation, this.families);
    if (!isKnown) this.#namedDeploys(invocation)?.note(invocation, written, scripts, trailing);
    return { launches: [...scripts, ...trailing] };
  }

  /** Only a site has use for them, and few lines have such a word, so their reader is loaded at the first. */
  #namedDeploys({ words, via }: Pick<Invocation, "words" | "via">): NamedDeploys | undefined {
    if (this.#named || this.machine.listed.folders.length === 0) return this.#named;
    if (![...via, ...words.map(({ text }) => text)].some((text) => DEPLOY_WORD.test(text))) return undefined;
    if (named) return this.#named = new named.NamedDeploys(this, (path) => this.readScript(path));
    this.machine.waitFor(DEPLOY_WORD, async () => named = await import("./deploy/named.ts"));
  }
}
