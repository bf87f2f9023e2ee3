import { builtinFor } from "./builtins.ts";
import type { Invocation, Reader, Scope } from "./types.ts";
import { type Context, expandFields, expandValue } from "./expand.ts";
import { runProgram } from "./launch.ts";
import { openRedirects, redirected } from "./redirects.ts";
import { assign, environmentOf, mayFail, type Outcome, type State, succeeds, valuesOf } from "./state.ts";
import type { Syntax } from "./syntax.ts";
import { joinWords, literal, unknown, type Word } from "./word.ts";

async function assigned(
  { name, value, append, index }: Syntax.Assignment,
  context: Context,
): Promise<readonly Word[]> {
  const before = valuesOf(context.state, name);
  if (value.type === "Word") {
    const word = { ...await expandValue(value, context), quoted: false };
    if (index) return [unknown("$_", ...before, word)];
    return [append ? joinWords([...before.slice(0, 1), word]) : word];
  }
  const values = append ? [...before] : [];
  for (const element of value.elements) values.push(...await expandFields(element, context));
  return values;
}

/** Puts back the variables that were set for one command or one call only. */
function restored(after: State, before: State, names: readonly string[]): State {
  if (names.length === 0) return after;
  const variables = new Map(after.variables);
  for (const name of names) {
    const old = before.variables.get(name);
    if (old) variables.set(name, old);
    else variables.delete(name);
  }
  return { ...after, variables };
}

function localsIn(body: Syntax.SyntaxNode): string[] {
  const statements = body.type === "BraceGroup" ? body.body.commands : [];
  return statements.flatMap(({ command }) =>
    command.type === "Command" && command.name?.text === "local"
      ? command.args.map(({ text }) => text.split("=")[0])
      : []
  );
}

async function callFunction(
  body: Syntax.SyntaxNode,
  args: readonly Word[],
  { state, scope, reader }: Context,
): Promise<Outcome[]> {
  // A second level shows what recursion does to the directory and the arguments; more would add nothing.
  if (scope.active.filter((node) => node === body).length >= 2) return mayFail(state);
  const outcomes = await reader.run(body, { ...state, args: [state.args[0], ...args] }, {
    ...scope,
    inLoop: false,
    inFunction: true,
    active: [...scope.active, body],
  });
  return outcomes.flatMap(({ state: after, status }) => {
    const back = { ...restored(after, state, localsIn(body)), args: state.args };
    return status === "return" ? mayFail(back) : [{ state: back, status }];
  });
}

async function dispatch(
  invocation: Invocation,
  context: Context,
  seesFunctions: boolean = true,
): Promise<Outcome[]> {
  const { words } = invocation;
  const { state, scope, reader } = context;
  const [name, ...args] = words;
  const body = seesFunctions ? state.functions.get(name.text) : undefined;
  if (body) return await callFunction(body, args, context);
  if ((name.text === "command" || name.text === "builtin") && args.length > 0 && builtinFor(args)) {
    return await dispatch({ ...invocation, words: args }, context, false);
  }
  const builtin = builtinFor(words);
  if (builtin) return await builtin(args, state, scope, reader);
  const printed = await runProgram(invocation, state, scope, reader);
  const after = state.output ? { ...state, output: joinWords([state.output, printed]) } : state;
  return name.text === "echo" ? succeeds(after) : mayFail(after);
}

export async function runSimpleCommand(
  node: Syntax.Command,
  state: State,
  scope: Scope,
  reader: Reader,
): Promise<Outcome[]> {
  const words: Word[] = [];
  for (const word of [...node.name ? [node.name] : [], ...node.args]) {
    const context = { state, scope, reader };
    if (word.type === "Word") words.push(...await expandFields(word, context));
    else {
      // An argument of `export` or its kin, which takes it as NAME=value unless it is an array.
      const values = await assigned(word, context);
      if (word.value.type === "Word") words.push(joinWords([literal(`${word.name}=`), ...values]));
      else state = assign(state, word.name, values);
    }
  }
  const redirects = await openRedirects(node.redirects, { state, scope, reader });
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  let inner = state;
  for (const part of assignments) {
    inner = assign(
      inner,
      part.name,
      await assigned(part, { state: inner, scope, reader }),
      words.length > 0 || undefined,
    );
  }
  const seen = { cwd: state.cwd, env: environmentOf(inner), stdin: redirects.scope.stdin, via: scope.via };
  if (redirects.writes.length > 0) {
    await reader.observer.command({ ...seen, words: [], writes: redirects.writes });
  }
  if (words.length === 0) return mayFail(inner);
  const outcomes = await redirected(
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
