/**
 * Reads a shell command as the commands that it could run. This is not an interpreter: every branch that
 * might be taken is followed, and a value is a literal or unknown.
 */
import { countWork } from "../lib/deadline.ts";
import { PersistentMap } from "./persistent_map.ts";
import { forget } from "./builtins.ts";
import { testOutcome } from "./conditions.ts";
import { runCase, runIf, runList, runPipeline, runSubshell } from "./control_flow.ts";
import { physical } from "./directories.ts";
import { runNested } from "./expand.ts";
import { runProgram, withContent } from "./launch.ts";
import { checkLimit, ITEM_COST, TooComplex } from "./limits.ts";
import { runArithmeticFor, runFor, runWhile } from "./loops.ts";
import { stateOnEntry } from "./recursion.ts";
import { openRedirects, redirected } from "./redirects.ts";
import { runSimpleCommand } from "./simple_command.ts";
import { skim } from "./skim.ts";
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
import type { Context, Effects, Invocation, Launch, Observer, Reader, Scope } from "./types.ts";
import { literal, originOf, unknown, type Word } from "./word.ts";
import { writesOf } from "./writes.ts";
import { parseAsZsh } from "./zsh.ts";

const COSTLY_ROUNDS = 128;
const COSTLY_WORK = 1024 * 1024;

function runRedirected(
  { command, redirects }: Syntax.Redirected,
  context: Context,
): Outcome[] {
  const { state: { cwd, env }, scope: { via, parent }, reader } = context;
  const opened = openRedirects(redirects, context);
  const { writes, stdout } = opened;
  const replaces = stdout?.appends === false
    ? { path: stdout.path, by: [literal("{")], hasOwnInput: false }
    : undefined;
  reader.show(
    { words: [], cwd, env, writes, appends: stdout?.appends, via, parent, replaces },
    context.scope,
  );
  return redirected(opened, context, (state) => reader.run(command, state, opened.scope));
}

/** What is being read, and what it has used up. The scripts that it runs count for themselves. */
interface Budget {
  readonly of: "line" | "script" | "skim";
  steps: number;
  work: number;
  paths: number;
}

const budgetOf = (of: Budget["of"]): Budget => ({ of, steps: 0, work: 0, paths: 0 });

class ShellReader implements Reader {
  readonly written: Map<string, Word> = new Map();
  /** Whether the line has anything that zsh and bash read differently. */
  differsInZsh = false;
  forks = 0;
  #budget = budgetOf("line");
  #workOfScripts = 0;
  readonly #skimmed = new Set<string>();

  constructor(readonly observer: Observer, private readonly asZsh: boolean) {}

  isZsh({ isSh }: Scope): boolean {
    this.differsInZsh ||= !isSh;
    return this.asZsh && !isSh;
  }

  isCostly({ loops }: Scope): boolean {
    return (loops?.rounds ?? 0) > COSTLY_ROUNDS ||
      (this.#budget.of !== "line" && this.#workOfScripts > COSTLY_WORK);
  }

  spend(size: number): void {
    const { of } = this.#budget;
    countWork(size);
    checkLimit(of === "script" ? "script" : "work", this.#budget.work += size);
    if (of !== "line") checkLimit(of === "script" ? "scripts" : "skimmed", this.#workOfScripts += size);
  }

  show(invocation: Invocation, { loops }: Scope): Effects | undefined {
    if (loops) loops.writes ||= writesOf(invocation)?.some(({ path }) => !path.text.startsWith("/dev/"));
    // Any word may be a path from its directory, so a long directory counts once for each.
    checkLimit("paths", this.#budget.paths += invocation.words.length * invocation.cwd.text.length);
    return this.observer.command(invocation, this.written);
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
    this.spend(text.length);
    const script = parseScript(text);
    const parsed = script.errors?.length && parseAsZsh(text, { reader: this }) || script;
    return this.run(parsed, entered, { ...scope, active: [...scope.active, { code: text, state }] });
  }

  #within(of: Budget["of"], read: () => Outcome[]): Outcome[] | TooComplex {
    const outer = this.#budget;
    this.#budget = budgetOf(of);
    try {
      return read();
    } catch (error) {
      if (error instanceof TooComplex) return error;
      throw error;
    } finally {
      this.#budget = outer;
    }
  }

  runScript(script: Word, state: State, scope: Scope): Outcome[] {
    const key = [state.cwd, ...state.args, script].map(({ text }) => text).join("\0");
    this.spend(key.length + state.args.length * ITEM_COST);
    if (this.#skimmed.has(key)) return mayFail(state);
    const followed = this.#within("script", () => this.runText(script, state, scope));
    if (Array.isArray(followed)) return followed;
    this.#skimmed.add(key);
    const skimmed = this.#within("skim", () => skim(script.text, { state, scope, reader: this }));
    if (Array.isArray(skimmed)) return skimmed;
    this.observer.unreadable(script.text, scope.via, scope.parent, { limit: skimmed.message });
    return mayFail(state);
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
        checkLimit("steps", ++this.#budget.steps);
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
  /** Whether the directory's path is known to have no symlink. */
  isReal?(): boolean;
}

/**
 * Tells an observer of every command that `command` could run. Each way to read it has an observer of its own:
 * as bash and as zsh, and through a symlink or not. Throws `TooComplex` past a limit.
 */
export function readShell(command: string, { cwd, env, isReal }: Start, observe: () => Observer): void {
  let variables = new PersistentMap<Word>();
  for (const [name, value] of Object.entries(env)) variables = variables.with(name, literal(value));
  const read = (dir: Word, asZsh: boolean): ShellReader => {
    const reader = new ShellReader(observe(), asZsh);
    try {
      reader.runText(literal(command), newShell(dir, variables, [literal("sh")]), {
        via: [],
        depth: 0,
        active: [],
      });
    } catch (error) {
      // The parser recurses without a limit in a few places, such as `f() g() h() …`.
      if (error instanceof RangeError && error.message.includes("call stack")) checkLimit("depth", Infinity);
      throw error;
    }
    return reader;
  };
  // The shell may or may not know that it came in through a symlink, which matters only to `..`.
  const mayDiffer = /(?<![\w.])\.\.(?![\w.])/.test(command) && !isReal?.();
  for (const dir of mayDiffer ? [literal(cwd), physical(literal(cwd))] : [literal(cwd)]) {
    if (read(dir, false).differsInZsh) read(dir, true);
  }
}

/** Tells an observer of every command that `launch` could run on another machine, where only its input is known. */
export function readElsewhere(
  launch: Launch,
  { stdin, via }: Pick<Invocation, "stdin" | "via">,
  depth: number,
  observer: Observer,
): void {
  const { cwd = unknown("$PWD"), env = new PersistentMap<Word>() } = launch;
  const reader = new ShellReader(observer, false);
  const scope = reader.enter({ stdin, via, depth, active: [], isSh: true });
  const state = newShell(cwd, env, [literal("sh")]);
  if ("script" in launch) reader.runText(launch.script, state, scope);
  if ("words" in launch) {
    runProgram({ words: launch.words, cwd, env, stdin, writes: [], via }, { reader, state, scope });
  }
}
