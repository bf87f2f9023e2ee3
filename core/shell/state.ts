import { PersistentMap } from "./persistent_map.ts";
import type { Syntax } from "./syntax.ts";
import { literal, oneOf, sameWord, unknown, type Word } from "./word.ts";

export interface Variable {
  /** One value, an array's several, or none once it is unset. */
  readonly values: readonly Word[];
  readonly exported: boolean;
}

export type Environment = PersistentMap<Word>;

/** One way that a shell may be at some point in a script. States are copied, never changed, which suits subshells. */
export interface State {
  readonly cwd: Word;
  /** The stack of `pushd`, below the current directory. */
  readonly dirs: readonly Word[];
  /** What the shell started with. A name that is neither here nor among the variables is unknown. */
  readonly inherited: Environment;
  readonly variables: PersistentMap<Variable>;
  /** What a command would be handed, which follows from the two above. */
  readonly env: Environment;
  readonly functions: PersistentMap<Syntax.SyntaxNode>;
  /** `$0`, `$1` and so on. */
  readonly args: readonly Word[];
  readonly exportsAll?: boolean;
  /** What has been printed so far, while something is listening. */
  readonly output?: Word;
}

/** Where a command leaves the shell. The last four are jumps that have not landed yet. */
export interface Outcome {
  readonly state: State;
  readonly status: "ok" | "failed" | "exit" | "return" | "break" | "continue";
}

export const succeeds = (state: State): Outcome[] => [{ state, status: "ok" }];
export const fails = (state: State): Outcome[] => [{ state, status: "failed" }];
export const mayFail = (state: State): Outcome[] => [...succeeds(state), ...fails(state)];
export const goesOn = ({ status }: Outcome): boolean => status === "ok" || status === "failed";

export function newShell(cwd: Word, env: Environment, args: readonly Word[]): State {
  const [variables, functions] = [new PersistentMap<Variable>(), new PersistentMap<Syntax.SyntaxNode>()];
  return { cwd, dirs: [], inherited: env, variables, env, functions, args };
}

function inheritedVariable({ inherited }: State, name: string): Variable | undefined {
  const value = inherited.get(name);
  return value && { values: [value], exported: true };
}

export function variableOf(state: State, name: string): Variable | undefined {
  return state.variables.get(name) ?? inheritedVariable(state, name);
}

/** With no variable, the name is again as it was inherited. */
export function withVariable(state: State, name: string, variable: Variable | undefined): State {
  const visible = variable ?? inheritedVariable(state, name);
  const env = state.env.with(name, visible?.exported ? visible.values[0] : undefined);
  return { ...state, variables: state.variables.with(name, variable), env };
}

export function assign(state: State, name: string, values: readonly Word[], exported?: boolean): State {
  // Every shell inherits PATH, so it is exported already.
  exported ??= state.exportsAll || name === "PATH" || (variableOf(state, name)?.exported ?? false);
  return withVariable(state, name, { values, exported });
}

export function withDefaults(state: State, defaults: ReadonlyMap<string, Word>): State {
  for (const [name, value] of defaults) state = assign(state, name, [{ ...value, quoted: false }]);
  return state;
}

export function withFunction(state: State, name: string, body: Syntax.SyntaxNode | undefined): State {
  return { ...state, functions: state.functions.with(name, body) };
}

export function valuesOf(state: State, name: string): readonly Word[] {
  if (name === "@" || name === "*") return state.args.slice(1);
  if (/^\d+$/.test(name)) {
    // An unknown argument may be any number of words, which moves those after it.
    const unsplit = state.args.slice(1, Number(name)).filter(({ known, quoted }) => !known && !quoted);
    return unsplit.length > 0
      ? [unknown(`$${name}`, state.args)]
      : state.args.slice(Number(name), Number(name) + 1);
  }
  if (name === "#" && state.args.slice(1).every(({ known }) => known)) {
    return [literal(String(state.args.length - 1))];
  }
  if (name === "PWD") return [state.cwd];
  if (name === "BASH_SOURCE") return state.args.slice(0, 1);
  return variableOf(state, name)?.values ?? [unknown(`\${${name}}`)];
}

const MAX_STATES = 16;

function sameWords(a: readonly Word[], b: readonly Word[]): boolean {
  const same = (word: Word, other: Word): boolean =>
    sameWord(word, other) && word.quoted === other.quoted && word.file === other.file;
  return a === b || (a.length === b.length && a.every((word, index) => same(word, b[index])));
}

function sameState(a: State, b: State): boolean {
  return sameWord(a.cwd, b.cwd) && a.exportsAll === b.exportsAll &&
    (a.output && b.output ? sameWords([a.output], [b.output]) : a.output === b.output) &&
    sameWords(a.dirs, b.dirs) && sameWords(a.args, b.args) && a.functions.equals(b.functions, Object.is) &&
    a.variables.equals(b.variables, (x, y) => x.exported === y.exported && sameWords(x.values, y.values));
}

/** One list that covers all of these. */
function common(all: readonly (readonly Word[])[], from: number = 0): readonly Word[] {
  const lists = [...new Set(all)].map((list) => list.slice(from));
  return lists.every(({ length }) => length === lists[0].length)
    ? lists[0].map((_, index) => oneOf(lists.map((list) => list[index])))
    : [unknown("$_", lists.flat())];
}

/** One state that covers all of these, in which whatever they disagree on is unknown. */
export function widen(states: readonly State[]): State {
  let [state] = states;
  for (const [name, choices] of PersistentMap.differences(states.map(({ variables }) => variables))) {
    const variables = choices.map((variable) => variable ?? inheritedVariable(state, name));
    const values = common(variables.map((variable) => variable?.values ?? [unknown(`\${${name}}`)]));
    state = assign(state, name, values, variables.some((variable) => variable?.exported));
  }
  for (const [name, bodies] of PersistentMap.differences(states.map(({ functions }) => functions))) {
    state = withFunction(state, name, bodies.findLast(Boolean));
  }
  return {
    ...state,
    // Where a directory came from is of no use.
    cwd: states.every(({ cwd }) => sameWord(cwd, state.cwd)) ? state.cwd : unknown("$_"),
    dirs: common(states.map(({ dirs }) => dirs)),
    args: [state.args[0], ...common(states.map(({ args }) => args), 1)],
    exportsAll: states.some(({ exportsAll }) => exportsAll) || undefined,
    output: state.output && oneOf(states.map(({ output }) => output ?? literal(""))),
  };
}

/** Whether a widening of `state` has made unknown anything that was known in it. */
export function knowsLess(wider: State, state: State): boolean {
  const names = [...PersistentMap.differences([state.variables, wider.variables])].map(([name]) => name);
  const isLess = (now: readonly Word[], before: readonly Word[]): boolean =>
    before.length === 0 ? now.length > 0 : before.some(({ known }, at) => known && !now[at]?.known);
  return isLess(wider.dirs, state.dirs) ||
    ["PWD", "@", ...names].some((name) => isLess(valuesOf(wider, name), valuesOf(state, name)));
}

/** The distinct states, or one that covers them if they are too many to follow apart. */
export function distinct(states: readonly State[]): State[] {
  if (states.length <= 1) return [...states];
  const unique: State[] = [];
  for (const state of new Set(states)) {
    if (!unique.some((other) => sameState(other, state))) unique.push(state);
    if (unique.length > MAX_STATES) return [widen([...new Set(states)])];
  }
  return unique;
}

/** One state for each directory, for when following them apart has cost too much. */
export function merged(states: readonly State[]): State[] {
  const dirs = new Set(states.map(({ cwd }) => cwd.text));
  return [...dirs].map((dir) => widen(states.filter(({ cwd }) => cwd.text === dir)));
}

export function statesOf(outcomes: readonly Outcome[], ...statuses: Outcome["status"][]): State[] {
  return distinct(outcomes.filter(({ status }) => statuses.includes(status)).map(({ state }) => state));
}

export function distinctOutcomes(outcomes: readonly Outcome[]): Outcome[] {
  const statuses = new Set(outcomes.map(({ status }) => status));
  if (statuses.size === outcomes.length) return [...outcomes];
  return [...statuses].flatMap((status) => statesOf(outcomes, status).map((state) => ({ state, status })));
}
