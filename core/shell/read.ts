/**
 * Reads a shell command as the commands that it could run. This is not an interpreter: every branch that
 * might be taken is followed, and a value is a literal or unknown.
 */
import { forget } from "./builtins.ts";
import { testOutcome } from "./conditions.ts";
import type { Observer, Reader, Scope } from "./types.ts";
import {
  runAndOr,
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
import { type Context, runNested } from "./expand.ts";
import { withContent } from "./launch.ts";
import { openRedirects, redirected } from "./redirects.ts";
import { runSimpleCommand } from "./simple_command.ts";
import { environmentOf, mayFail, newShell, type Outcome, type State, succeeds } from "./state.ts";
import { LIMITS, parseScript, type Syntax, TooComplex, tooDeep } from "./syntax.ts";
import { literal, type Word } from "./word.ts";

async function runRedirected(
  { command, redirects }: Syntax.Redirected,
  context: Context,
): Promise<Outcome[]> {
  const { state, scope, reader } = context;
  const opened = await openRedirects(redirects, context);
  await reader.observer.command({
    words: [],
    cwd: state.cwd,
    env: environmentOf(state),
    writes: opened.writes,
    via: scope.via,
  });
  return await redirected(opened, context, (state) => reader.run(command, state, opened.scope));
}

class ShellReader implements Reader {
  readonly written: Map<string, Word> = new Map();
  #steps = 0;
  // Reading never yields to the event loop, so no timer could stop it.
  readonly #deadline = Date.now() + LIMITS.seconds * 1000;

  constructor(readonly observer: Observer) {}

  enter(scope: Scope): Scope {
    if (scope.depth >= LIMITS.depth) throw tooDeep();
    return { ...scope, depth: scope.depth + 1 };
  }

  async runText(value: Word, state: State, scope: Scope): Promise<Outcome[]> {
    const { text, origin } = await withContent(value, this);
    if (scope.active.includes(text)) return mayFail(state);
    // An unknown value keeps its own source, so reading it still finds the parts that are known.
    if (origin) this.observer.unreadable(origin, scope.via);
    const script = parseScript(text);
    if (script.errors?.length) this.observer.unreadable(text, scope.via);
    return await runList(script.commands, {
      state,
      scope: { ...this.enter(scope), active: [...scope.active, text] },
      reader: this,
    });
  }

  async run(node: Syntax.SyntaxNode, state: State, outer: Scope): Promise<Outcome[]> {
    if (node.type === "Command" && ++this.#steps > LIMITS.steps) {
      throw new TooComplex(`the command has more steps than the limit of ${LIMITS.steps}; split it up`);
    }
    if (Date.now() > this.#deadline) {
      throw new TooComplex(
        `the command takes longer to read than the limit of ${LIMITS.seconds} seconds; split it up`,
      );
    }
    const isLevel = node.type === "Script" || node.type === "CompoundList";
    const scope = isLevel ? this.enter(outer) : outer;
    const context = { state, scope, reader: this };
    switch (node.type) {
      case "Script":
        if (node.errors?.length) {
          this.observer.unreadable(
            node.source ?? scope.active.findLast((one) => typeof one === "string") ?? "",
            scope.via,
          );
        }
        return await runList(node.commands, context);
      case "CompoundList":
        return await runList(node.commands, context);
      case "Statement":
        return await (node.background
          ? runSubshell(node.command, context)
          : this.run(node.command, state, scope));
      case "Command":
        return await testOutcome(node, context) ?? await runSimpleCommand(node, state, scope, this);
      case "AndOr":
        return await runAndOr(node, context);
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
        return succeeds({ ...state, functions: new Map(state.functions).set(node.name.value, node.body) });
      default:
        await runNested(node, context);
        if (node.type === "TestCommand") return await testOutcome(node, context) ?? mayFail(state);
        return mayFail(node.type === "ArithmeticCommand" ? forget(state, node.body) : state);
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
 * that the shell may see its directory. Throws {@link TooComplex} past a limit.
 */
export async function readShell<T extends Observer>(
  command: string,
  { cwd, env }: Start,
  observe: () => T,
): Promise<T[]> {
  const variables = new Map(Object.entries(env).map(([name, value]) => [name, literal(value)]));
  // The shell may or may not know that it came in through a symlink, which matters only to `..`.
  const dirs = command.includes("..") ? [literal(cwd), physical(literal(cwd))] : [literal(cwd)];
  const observers = dirs.map(observe);
  for (const [index, dir] of dirs.entries()) {
    const shell = newShell(dir, variables, [literal("sh")]);
    await new ShellReader(observers[index]).runText(literal(command), shell, {
      via: [],
      depth: 0,
      active: [],
    });
  }
  return observers;
}
