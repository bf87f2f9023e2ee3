import type { Syntax } from "./syntax.ts";
import { literal, oneOf, unknown, type Word } from "./word.ts";

export interface Variable {
  /** One value, an array's several, or none once it is unset. */
  readonly values: readonly Word[];
  readonly exported: boolean;
}

export type Environment = ReadonlyMap<string, Word>;

/** One way that a shell may be at some point in a script. States are copied, never changed, which suits subshells. */
export interface State {
  readonly cwd: Word;
  /** The stack of `pushd`, below the current directory. */
  readonly dirs: readonly Word[];
  /** A name that is missing here was inherited, and is unknown. */
  readonly variables: ReadonlyMap<string, Variable>;
  readonly functions: ReadonlyMap<string, Syntax.SyntaxNode>;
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
  const variables = new Map([...env].map(([name, value]) => [name, { values: [value], exported: true }]));
  return { cwd, dirs: [], variables, functions: new Map(), args };
}

export function assign(state: State, name: string, values: readonly Word[], exported?: boolean): State {
  exported ??= state.exportsAll || (state.variables.get(name)?.exported ?? false);
  return { ...state, variables: new Map(state.variables).set(name, { values, exported }) };
}

export function valuesOf(state: State, name: string): readonly Word[] {
  if (name === "@" || name === "*") return state.args.slice(1);
  if (/^\d+$/.test(name)) {
    // An unknown argument may be any number of words, which moves those after it.
    const shifty = state.args.slice(1, Number(name)).filter(({ known, quoted }) => !known && !quoted);
    return shifty.length > 0
      ? [unknown(`$${name}`, ...state.args)]
      : state.args.slice(Number(name), Number(name) + 1);
  }
  if (name === "#" && state.args.slice(1).every(({ known }) => known)) {
    return [literal(String(state.args.length - 1))];
  }
  if (name === "PWD") return [state.cwd];
  if (name === "BASH_SOURCE") return state.args.slice(0, 1);
  return state.variables.get(name)?.values ?? [unknown(`\${${name}}`)];
}

const environments = new WeakMap<object, Environment>();

/** The variables that a command would be handed, as far as the script has set them. */
export function environmentOf({ variables }: State): Environment {
  if (!environments.has(variables)) {
    const exported = [...variables].filter(([, { exported, values }]) => exported && values.length > 0);
    environments.set(variables, new Map(exported.map(([name, { values }]) => [name, values[0]])));
  }
  return environments.get(variables)!;
}

const MAX_STATES = 16;
const keys = new WeakMap<State, string>();

function keyOf(state: State): string {
  if (!keys.has(state)) {
    const functions = [...state.functions].map(([name, { pos, end }]) => [name, pos, end]);
    keys.set(state, JSON.stringify({ ...state, variables: [...state.variables], functions }));
  }
  return keys.get(state)!;
}

/** One state that covers all of these, in which whatever they disagree on is unknown. */
export function widen(states: readonly State[]): State {
  const common = (lists: (readonly Word[])[]): readonly Word[] =>
    lists.every(({ length }) => length === lists[0].length)
      ? lists[0].map((_, index) => oneOf(lists.map((list) => list[index])))
      : [unknown("$_", ...lists.flat())];
  const names = new Set(states.flatMap(({ variables }) => [...variables.keys()]));
  const args = common(states.map(({ args }) => args.slice(1)));
  return {
    // Where a directory came from is of no use, and would grow with every `cd`.
    cwd: { ...oneOf(states.map(({ cwd }) => cwd)), origin: undefined },
    dirs: common(states.map(({ dirs }) => dirs)),
    variables: new Map([...names].map((name) => [name, {
      values: common(states.map((state) => valuesOf(state, name))),
      exported: states.some(({ variables }) => variables.get(name)?.exported),
    }])),
    functions: new Map(states.flatMap(({ functions }) => [...functions])),
    args: [states[0].args[0], ...args],
    exportsAll: states.some(({ exportsAll }) => exportsAll),
    output: states[0].output && oneOf(states.map(({ output }) => output ?? literal(""))),
  };
}

/** The distinct states, or one that covers them if they are too many to follow apart. */
export function distinct(states: readonly State[]): State[] {
  const objects = [...new Set(states)];
  if (objects.length <= 1) return objects;
  const unique = [...new Map(objects.map((state) => [keyOf(state), state])).values()];
  return unique.length > MAX_STATES ? [widen(unique)] : unique;
}

export function statesOf(outcomes: readonly Outcome[], ...statuses: Outcome["status"][]): State[] {
  return distinct(outcomes.filter(({ status }) => statuses.includes(status)).map(({ state }) => state));
}

export function distinctOutcomes(outcomes: readonly Outcome[]): Outcome[] {
  const statuses = new Set(outcomes.map(({ status }) => status));
  return [...statuses].flatMap((status) => statesOf(outcomes, status).map((state) => ({ state, status })));
}
