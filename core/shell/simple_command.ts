import { builtinFor } from "./builtins.ts";
import { expandFields, expandValue } from "./expand.ts";
import { runProgram } from "./launch.ts";
import { stateOnEntry } from "./recursion.ts";
import { openRedirects, readingsOf, redirected } from "./redirects.ts";
import {
  assign,
  mayFail,
  type Outcome,
  type State,
  succeeds,
  valuesOf,
  withDefaults,
  withVariable,
} from "./state.ts";
import type { Syntax } from "./syntax.ts";
import type { Context, Invocation } from "./types.ts";
import { joinWords, lengthOf, literal, unknown, type Word } from "./word.ts";

function assigned(
  { name, value, append, index }: Syntax.Assignment,
  context: Context,
): readonly Word[] {
  const before = valuesOf(context.state, name);
  context.reader.spend(append || index ? before.length : 0);
  if (value.type === "Word") {
    const word = { ...expandValue(value, context), quoted: false };
    if (index) return [unknown("$_", [...before, word])];
    return [append ? joinWords([...before.slice(0, 1), word]) : word];
  }
  const values = value.elements.flatMap((element) => expandFields(element, context));
  return append ? before.concat(values) : values;
}

/** Puts back the variables that were set for one command or one call only. */
function restored(after: State, before: State, names: readonly string[]): State {
  return names.reduce((state, name) => withVariable(state, name, before.variables.get(name)), after);
}

function localsIn(body: Syntax.SyntaxNode): string[] {
  const statements = body.type === "BraceGroup" ? body.body.commands : [];
  return statements.flatMap(({ command }) =>
    command.type === "Command" && command.name?.text === "local"
      ? command.args.map(({ text }) => text.split("=")[0])
      : []
  );
}

function callFunction(
  body: Syntax.SyntaxNode,
  args: readonly Word[],
  { state, scope, reader }: Context,
): Outcome[] {
  const called = { ...state, args: [state.args[0], ...args] };
  // A second level shows what recursion does to the variables.
  const entered = stateOnEntry(body, called, scope, 2);
  if (entered === undefined) return mayFail(state);
  const outcomes = reader.run(body, entered, {
    ...scope,
    inLoop: false,
    inFunction: true,
    active: [...scope.active, { code: body, state: called }],
  });
  const locals = localsIn(body);
  return outcomes.flatMap(({ state: after, status }) => {
    const back = { ...restored(after, state, locals), args: state.args };
    return status === "return" ? mayFail(back) : [{ state: back, status }];
  });
}

function dispatch(
  invocation: Invocation,
  context: Context,
  seesFunctions: boolean = true,
): Outcome[] {
  const { words } = invocation;
  const { state } = context;
  const [name, ...args] = words;
  context.reader.spend(words.length + lengthOf(words));
  const body = seesFunctions ? state.functions.get(name.text) : undefined;
  if (body) return callFunction(body, args, context);
  if (/^(command|builtin|noglob|nocorrect)$/.test(name.text) && args.length > 0 && builtinFor(args)) {
    return dispatch({ ...invocation, words: args }, context, false);
  }
  const builtin = builtinFor(words);
  if (builtin) return builtin(args, context);
  const printed = runProgram(invocation, context);
  const after = state.output ? { ...state, output: joinWords([state.output, printed]) } : state;
  return name.text === "echo" ? succeeds(after) : mayFail(after);
}

function runReading(node: Syntax.Command, context: Context): Outcome[] {
  const { scope, reader } = context;
  let { state } = context;
  const defaults = new Map<string, Word>();
  const words = (node.name ? [node.name, ...node.args] : node.args).flatMap((word) => {
    if (word.type === "Word") return expandFields(word, { state, scope, reader, defaults });
    // An argument of `export` or its kin, which takes it as NAME=value unless it is an array.
    const values = assigned(word, { state, scope, reader, defaults });
    if (word.value.type === "Word") return [joinWords([literal(`${word.name}=`), ...values])];
    state = assign(state, word.name, values);
    return [];
  });
  const redirects = openRedirects(node.redirects, { state, scope, reader, defaults });
  state = withDefaults(state, defaults);
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  let inner = state;
  for (const part of assignments) {
    defaults.clear();
    const values = assigned(part, { state: inner, scope, reader, defaults });
    inner = assign(withDefaults(inner, defaults), part.name, values, words.length > 0 || undefined);
  }
  const seen = {
    cwd: state.cwd,
    env: inner.env,
    stdin: redirects.scope.stdin,
    via: scope.via,
    parent: scope.parent,
    branches: scope.branches,
  };
  const { writes, stdout } = redirects;
  if (writes.length > 0) {
    const hasOwnInput = seen.stdin !== scope.stdin;
    reader.show({
      ...seen,
      words: [],
      writes,
      appends: stdout?.appends,
      replaces: stdout && !stdout.appends ? { path: stdout.path, by: words, hasOwnInput } : undefined,
    }, scope);
  }
  if (words.length === 0) {
    // `$(<FILE)` is the file's content.
    const shows = inner.output && seen.stdin && seen.stdin !== scope.stdin && assignments.length === 0;
    return mayFail(shows ? { ...inner, output: joinWords([inner.output!, seen.stdin!]) } : inner);
  }
  const outcomes = redirected(
    redirects,
    { state: inner, scope, reader },
    (state) => dispatch({ ...seen, words, writes: [] }, { state, scope: redirects.scope, reader }),
  );
  const names = assignments.map(({ name }) => name);
  return outcomes.map(({ state: after, status }) => ({
    state: after === inner ? state : restored(after, state, names),
    status,
  }));
}

export function runSimpleCommand(node: Syntax.Command, context: Context): Outcome[] {
  return readingsOf(node).flatMap((reading) => runReading(reading, context));
}
