/**
 * Reads a shell command as the commands that it could run. This is not an interpreter: every branch that
 * might be taken is followed, and a value is a literal or unknown.
 */
import { countWork } from "../lib/deadline.ts";
import { PersistentMap } from "../lib/persistent_map.ts";
import { forget } from "./builtins.ts";
import { testOutcome } from "./conditions.ts";
import {
  runArithmeticFor,
  runCase,
  runFor,
  runIf,
  runList,
  runPipeline,
  runSubshell,
  runWhile,
} from "./control_flow.ts";
import { physical } from "./directories.ts";
import { runNested } from "./expand.ts";
import { withContent } from "./launch.ts";
import { checkLimit, ITEM_COST } from "./limits.ts";
import { stateOnEntry } from "./recursion.ts";
import { openRedirects, redirected } from "./redirects.ts";
import { runSimpleCommand } from "./simple_command.ts";
import {
  mayFail,
  newShell,
  type Outcome,
  type State,
  succeeds,
  withDefaults,
  withFunction,
} from "./state.ts";
import { parseScript, type Syntax } from "./syntax.ts";
import type { Context, Observer, Reader, Scope } from "./types.ts";
import { literal, originOf, type Word } from "./word.ts";

async function runRedirected(
  { command, redirects }: Syntax.Redirected,
  context: Context,
): Promise<Outcome[]> {
  const { state: { cwd, env }, scope: { via }, reader } = context;
  const opened = await openRedirects(redirects, context);
  await reader.observer.command({ words: [], cwd, env, writes: opened.writes, via }, reader.written);
  return await redirected(opened, context, (state) => reader.run(command, state, opened.scope));
}

class ShellReader implements Reader {
  readonly written: Map<string, Word> = new Map();
  #steps = 0;
  #work = 0;

  constructor(readonly observer: Observer, private readonly startedAt: number) {}

  spend(size: number): void {
    countWork(size);
    checkLimit("work", this.#work += size);
    // Reading never yields to the event loop, so no timer could stop it.
    checkLimit("time", Date.now() - this.startedAt);
  }

  enter(scope: Scope): Scope {
    checkLimit("depth", scope.depth + 1);
    return { ...scope, depth: scope.depth + 1 };
  }

  #unreadable(text: string, { via }: Scope): void {
    this.spend(text.length);
    this.observer.unreadable(text, via);
  }

  async runText(value: Word, state: State, scope: Scope): Promise<Outcome[]> {
    const word = await withContent(value, this);
    const [text, origin] = [word.text, originOf([word])];
    const entered = stateOnEntry(text, state, scope, 1);
    if (entered === undefined) return mayFail(state);
    // An unknown value keeps its own source, so reading it still finds the parts that are known.
    if (origin) this.#unreadable(origin, scope);
    const script = parseScript(text, (size) => this.spend(size));
    return await this.run(script, entered, { ...scope, active: [...scope.active, { code: text, state }] });
  }

  async run(node: Syntax.SyntaxNode, state: State, outer: Scope): Promise<Outcome[]> {
    this.spend(ITEM_COST + state.args.length);
    const isLevel = node.type === "Script" || node.type === "CompoundList";
    const scope = isLevel ? this.enter(outer) : outer;
    const context = { state, scope, reader: this };
    switch (node.type) {
      case "Script":
        if (node.errors?.length) {
          this.#unreadable(
            node.source ?? scope.active.map(({ code }) =>
              code
            ).findLast((code) => typeof code === "string") ?? "",
            scope,
          );
        }
        return await runList(node, context);
      case "CompoundList":
      case "AndOr":
        return await runList(node, context);
      case "Statement":
        if (node.background) return await runSubshell(node.command, context);
        return await this.run(node.command, state, scope);
      case "Command":
        checkLimit("steps", ++this.#steps);
        return await testOutcome(node, context) ?? await runSimpleCommand(node, context);
      case "Pipeline":
        return await runPipeline(node, context);
      case "Redirected":
        return await runRedirected(node, context);
      case "BraceGroup":
        return await this.run(node.body, state, scope);
      case "Subshell":
      case "Coproc":
        return await runSubshell(node.body, context);
      case "If":
        return await runIf(node, context);
      case "Case":
        return await runCase(node, context);
      case "While":
        return await runWhile(node, context);
      case "For":
      case "Select":
        return await runFor(node, context);
      case "ArithmeticFor":
        return await runArithmeticFor(node, context);
      case "Function":
        return succeeds(withFunction(state, node.name.value, node.body));
      default: {
        const defaults = new Map<string, Word>();
        await runNested(node, { ...context, defaults });
        const after = withDefaults(state, defaults);
        if (node.type === "TestCommand") return await testOutcome(node, context) ?? mayFail(after);
        return mayFail(node.type === "ArithmeticCommand" ? forget(after, node.body) : after);
      }
    }
  }
}

/** Where a command starts: an absolute directory, and the inherited variables that the caller knows. */
export interface Start {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
}

/**
 * Tells an observer of every command that `command` could run, and returns the observers: one for each way
 * that the shell may see its directory. Throws `TooComplex` past a limit.
 */
export async function readShell<T extends Observer>(
  command: string,
  { cwd, env }: Start,
  observe: () => T,
): Promise<T[]> {
  const startedAt = Date.now();
  let variables = new PersistentMap<Word>();
  for (const [name, value] of Object.entries(env)) variables = variables.with(name, literal(value));
  // The shell may or may not know that it came in through a symlink, which matters only to `..`.
  const dirs = command.includes("..") ? [literal(cwd), physical(literal(cwd))] : [literal(cwd)];
  const observers = dirs.map(observe);
  for (const [index, dir] of dirs.entries()) {
    const shell = newShell(dir, variables, [literal("sh")]);
    const reader = new ShellReader(observers[index], startedAt);
    await reader.runText(literal(command), shell, { via: [], depth: 0, active: [] }).catch((error) => {
      // The parser recurses without a limit in a few places, such as `f() g() h() …`.
      if (error instanceof RangeError && error.message.includes("call stack")) checkLimit("depth", Infinity);
      throw error;
    });
  }
  return observers;
}
