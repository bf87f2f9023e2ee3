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

function runRedirected(
  { command, redirects }: Syntax.Redirected,
  context: Context,
): Outcome[] {
  const { state: { cwd, env }, scope: { via, parent }, reader } = context;
  const opened = openRedirects(redirects, context);
  reader.observer.command({ words: [], cwd, env, writes: opened.writes, via, parent }, reader.written);
  return redirected(opened, context, (state) => reader.run(command, state, opened.scope));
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

  #unreadable(text: string, { via, parent }: Scope): void {
    this.spend(text.length);
    this.observer.unreadable(text, via, parent);
  }

  runText(value: Word, state: State, scope: Scope): Outcome[] {
    const word = withContent(value, this);
    const [text, origin] = [word.text, originOf([word])];
    const entered = stateOnEntry(text, state, scope, 1);
    if (entered === undefined) return mayFail(state);
    // An unknown value keeps its own source, so reading it still finds the parts that are known.
    if (origin) this.#unreadable(origin, scope);
    const script = parseScript(text, (size) => this.spend(size));
    return this.run(script, entered, { ...scope, active: [...scope.active, { code: text, state }] });
  }

  run(node: Syntax.SyntaxNode, state: State, outer: Scope): Outcome[] {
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
        return runList(node, context);
      case "CompoundList":
      case "AndOr":
        return runList(node, context);
      case "Statement":
        if (node.background) return runSubshell(node.command, context);
        return this.run(node.command, state, scope);
      case "Command":
        checkLimit("steps", ++this.#steps);
        return testOutcome(node, context) ?? runSimpleCommand(node, context);
      case "Pipeline":
        return runPipeline(node, context);
      case "Redirected":
        return runRedirected(node, context);
      case "BraceGroup":
        return this.run(node.body, state, scope);
      case "Subshell":
      case "Coproc":
        return runSubshell(node.body, context);
      case "If":
        return runIf(node, context);
      case "Case":
        return runCase(node, context);
      case "While":
        return runWhile(node, context);
      case "For":
      case "Select":
        return runFor(node, context);
      case "ArithmeticFor":
        return runArithmeticFor(node, context);
      case "Function":
        return succeeds(withFunction(state, node.name.value, node.body));
      default: {
        const defaults = new Map<string, Word>();
        runNested(node, { ...context, defaults });
        const after = withDefaults(state, defaults);
        if (node.type === "TestCommand") return testOutcome(node, context) ?? mayFail(after);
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
export function readShell<T extends Observer>(
  command: string,
  { cwd, env }: Start,
  observe: (index: number) => T,
): T[] {
  const startedAt = Date.now();
  let variables = new PersistentMap<Word>();
  for (const [name, value] of Object.entries(env)) variables = variables.with(name, literal(value));
  // The shell may or may not know that it came in through a symlink, which matters only to `..`.
  const dirs = command.includes("..") ? [literal(cwd), physical(literal(cwd))] : [literal(cwd)];
  const observers = dirs.map((_, index) => observe(index));
  for (const [index, dir] of dirs.entries()) {
    const shell = newShell(dir, variables, [literal("sh")]);
    const reader = new ShellReader(observers[index], startedAt);
    try {
      reader.runText(literal(command), shell, { via: [], depth: 0, active: [] });
    } catch (error) {
      // The parser recurses without a limit in a few places, such as `f() g() h() …`.
      if (error instanceof RangeError && error.message.includes("call stack")) checkLimit("depth", Infinity);
      throw error;
    }
  }
  return observers;
}
