/**
 * Reads a shell command as the commands that it could run. This is not an interpreter: every branch that
 * might be taken is followed, and a value is a literal or unknown.
 */
import { forget } from "./builtins.ts";
import { decided } from "./conditions.ts";
import type { Observer, Scope, Walker } from "./types.ts";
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
import { runNested, type Site } from "./expand.ts";
import { withContent } from "./launch.ts";
import { openRedirects, redirected } from "./redirects.ts";
import { runSimpleCommand } from "./simple_command.ts";
import { type Ending, environmentOf, mayFail, newShell, type State, succeeds } from "./state.ts";
import { LIMITS, parseScript, type Syntax, TooComplex, tooDeep } from "./syntax.ts";
import { literal, type Word } from "./word.ts";

async function runRedirected({ command, redirects }: Syntax.Redirected, site: Site): Promise<Ending[]> {
  const { state, scope, walker } = site;
  const opened = await openRedirects(redirects, site);
  await walker.observer.command({
    words: [],
    cwd: state.cwd,
    env: environmentOf(state),
    writes: opened.writes,
    via: scope.via,
  });
  return await redirected(opened, site, (state) => walker.run(command, state, opened.scope));
}

class Reading implements Walker {
  readonly written: Map<string, Word> = new Map();
  #steps = 0;
  // Reading never yields to the event loop, so no timer could stop it.
  readonly #deadline = Date.now() + LIMITS.seconds * 1000;

  constructor(readonly observer: Observer) {}

  enter(scope: Scope): Scope {
    if (scope.depth >= LIMITS.depth) throw tooDeep();
    return { ...scope, depth: scope.depth + 1 };
  }

  async runText(value: Word, state: State, scope: Scope): Promise<Ending[]> {
    const { text, origin } = await withContent(value, this);
    if (scope.active.includes(text)) return mayFail(state);
    // An unknown value keeps its own source, so reading it still finds the parts that are known.
    if (origin) this.observer.unreadable(origin, scope.via);
    const script = parseScript(text);
    if (script.errors?.length) this.observer.unreadable(text, scope.via);
    return await runList(script.commands, {
      state,
      scope: { ...this.enter(scope), active: [...scope.active, text] },
      walker: this,
    });
  }

  async run(node: Syntax.SyntaxNode, state: State, outer: Scope): Promise<Ending[]> {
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
    const site = { state, scope, walker: this };
    switch (node.type) {
      case "Script":
        if (node.errors?.length) {
          this.observer.unreadable(
            node.source ?? scope.active.findLast((one) => typeof one === "string") ?? "",
            scope.via,
          );
        }
        return await runList(node.commands, site);
      case "CompoundList":
        return await runList(node.commands, site);
      case "Statement":
        return await (node.background
          ? runSubshell(node.command, site)
          : this.run(node.command, state, scope));
      case "Command":
        return await decided(node, site) ?? await runSimpleCommand(node, state, scope, this);
      case "AndOr":
        return await runAndOr(node, site);
      case "Pipeline":
        return await runPipeline(node, site);
      case "Redirected":
        return await runRedirected(node, site);
      case "BraceGroup":
        return await this.run(node.body, state, scope);
      case "Subshell":
      case "Coproc":
        return await runSubshell(node.body, site);
      case "If":
        return await runIf(node, site);
      case "Case":
        return await runCase(node, site);
      case "While":
        return await runWhile(node, site);
      case "For":
      case "Select":
        return await runFor(node, site);
      case "ArithmeticFor":
        return await runArithmeticFor(node, site);
      case "Function":
        return succeeds({ ...state, functions: new Map(state.functions).set(node.name.value, node.body) });
      default:
        await runNested(node, site);
        if (node.type === "TestCommand") return await decided(node, site) ?? mayFail(state);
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
    await new Reading(observers[index]).runText(literal(command), shell, { via: [], depth: 0, active: [] });
  }
  return observers;
}
