/** Finds in a shell command everything that the publication gate cares about. It judges nothing. */
import { readShell } from "../shell/read.ts";
import type { Effects, Invocation, Written } from "../shell/types.ts";
import { traceOf } from "../shell/word.ts";
import type { Deployer, Publish, Reading } from "../../guards/publish/deployers/lib/deployer.ts";
import { History, type Move } from "./lib/history.ts";
import { ListedCommands } from "./deploy/listed.ts";
import { DEPLOYERS } from "../../guards/publish/deployers/mod.ts";
import type { Facts } from "../../guards/publish/lib/facts.ts";
import { hasUnknownProgram, toolNameOf } from "../../guards/publish/lib/invocation.ts";
import { GateObserver, startingVariables, tooMany } from "../../guards/publish/command/observer.ts";
import { packageScriptLaunches } from "../scripts/package_scripts.ts";
import { Recipes } from "../scripts/recipes.ts";
import { type RunsFrom, trailingCommand } from "./trailing.ts";

const MAX_PUBLISHES = 1000;

const runsFrom: RunsFrom = (words, start) => {
  const deployer = DEPLOYERS.find(({ programs }) => programs.includes(toolNameOf(words[start])));
  return deployer?.runsAsArguments?.(words.slice(start), words.slice(0, start)) ?? true;
};

export class Findings extends GateObserver implements Reading {
  readonly publishes: Publish[] = [];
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
  readonly #recipes = new Recipes(this);

  constructor(facts: Facts, readonly isPrecise: boolean, readonly cwd: string) {
    super(facts);
    this.#readers = DEPLOYERS.map(({ reader }) => reader(this));
  }

  get mayPublish(): boolean {
    return this.publishes.length + this.mentions.length + this.siteMentions.length > 0;
  }

  override get isEmpty(): boolean {
    return !this.mayPublish && super.isEmpty;
  }

  movesBefore({ invocation }: Publish): Move[] {
    return this.history.moves.slice(0, this.#movesSeen.get(invocation) ?? 0);
  }

  override unreadable(text: string, via: readonly string[]): void {
    super.unreadable(text, via);
    if (this.#listed.isInside) return;
    const bare = text.replace(/\\\n|["'\\]/g, "");
    for (const { mention, isSiteOnly } of DEPLOYERS) {
      if (mention.test(bare)) (isSiteOnly ? this.siteMentions : this.mentions).push(via);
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

  protected async follow(invocation: Invocation, written: Written): Promise<Effects> {
    if (this.publishes.length > MAX_PUBLISHES) throw tooMany("pushes and deploys", MAX_PUBLISHES);
    if (!/^(echo|printf|)$/.test(invocation.words[0]?.text ?? "")) this.firstCommand ??= invocation;
    this.#movesSeen.set(invocation, this.history.moves.length);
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
    return { launches: [...scripts, ...recipes, ...isDeploy ? [] : trailingCommand(invocation, runsFrom)] };
  }
}

/** The findings for each way that the shell may see its starting directory. */
export function findingsIn(
  command: string,
  cwd: string,
  facts: Facts,
  isPrecise: boolean,
): Promise<Findings[]> {
  const env = startingVariables(facts.host, DEPLOYERS.flatMap(({ inherits = [] }) => inherits));
  return readShell(command, { cwd, env }, () => new Findings(facts, isPrecise, cwd));
}
