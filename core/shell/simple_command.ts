import { builtinFor } from "./builtins.ts";
import type { Invocation, Scope, Walker } from "./types.ts";
import { expandFields, expandValue, type Site } from "./expand.ts";
import { runProgram } from "./launch.ts";
import { openRedirects, redirected } from "./redirects.ts";
import { assign, type Ending, environmentOf, mayFail, type State, succeeds, valuesOf } from "./state.ts";
import type { Syntax } from "./syntax.ts";
import { joinWords, literal, unknown, type Word } from "./word.ts";

async function assigned(
  { name, value, append, index }: Syntax.Assignment,
  site: Site,
): Promise<readonly Word[]> {
  const before = valuesOf(site.state, name);
  if (value.type === "Word") {
    const word = { ...await expandValue(value, site), quoted: false };
    if (index) return [unknown("$_", ...before, word)];
    return [append ? joinWords([...before.slice(0, 1), word]) : word];
  }
  const values = append ? [...before] : [];
  for (const element of value.elements) values.push(...await expandFields(element, site));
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
  { state, scope, walker }: Site,
): Promise<Ending[]> {
  // A second level shows what recursion does to the directory and the arguments; more would add nothing.
  if (scope.active.filter((node) => node === body).length >= 2) return mayFail(state);
  const endings = await walker.run(body, { ...state, args: [state.args[0], ...args] }, {
    ...scope,
    inLoop: false,
    inFunction: true,
    active: [...scope.active, body],
  });
  return endings.flatMap(({ state: after, status }) => {
    const back = { ...restored(after, state, localsIn(body)), args: state.args };
    return status === "return" ? mayFail(back) : [{ state: back, status }];
  });
}

async function dispatch(
  invocation: Invocation,
  site: Site,
  seesFunctions: boolean = true,
): Promise<Ending[]> {
  const { words } = invocation;
  const { state, scope, walker } = site;
  const [name, ...args] = words;
  const body = seesFunctions ? state.functions.get(name.text) : undefined;
  if (body) return await callFunction(body, args, site);
  if ((name.text === "command" || name.text === "builtin") && args.length > 0 && builtinFor(args)) {
    return await dispatch({ ...invocation, words: args }, site, false);
  }
  const builtin = builtinFor(words);
  if (builtin) return await builtin(args, state, scope, walker);
  const printed = await runProgram(invocation, state, scope, walker);
  const after = state.output ? { ...state, output: joinWords([state.output, printed]) } : state;
  return name.text === "echo" ? succeeds(after) : mayFail(after);
}

export async function runSimpleCommand(
  node: Syntax.Command,
  state: State,
  scope: Scope,
  walker: Walker,
): Promise<Ending[]> {
  const words: Word[] = [];
  for (const word of [...node.name ? [node.name] : [], ...node.args]) {
    const site = { state, scope, walker };
    if (word.type === "Word") words.push(...await expandFields(word, site));
    else {
      // An argument of `export` or its kin, which takes it as NAME=value unless it is an array.
      const values = await assigned(word, site);
      if (word.value.type === "Word") words.push(joinWords([literal(`${word.name}=`), ...values]));
      else state = assign(state, word.name, values);
    }
  }
  const redirects = await openRedirects(node.redirects, { state, scope, walker });
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  let inner = state;
  for (const part of assignments) {
    inner = assign(
      inner,
      part.name,
      await assigned(part, { state: inner, scope, walker }),
      words.length > 0 || undefined,
    );
  }
  const seen = { cwd: state.cwd, env: environmentOf(inner), stdin: redirects.scope.stdin, via: scope.via };
  if (redirects.writes.length > 0) {
    await walker.observer.command({ ...seen, words: [], writes: redirects.writes });
  }
  if (words.length === 0) return mayFail(inner);
  const endings = await redirected(
    redirects,
    { state: inner, scope, walker },
    (state) => dispatch({ ...seen, words, writes: [] }, { state, scope: redirects.scope, walker }),
  );
  const names = assignments.map(({ name }) => name);
  return endings.map(({ state: after, status }) => ({
    state: after === inner ? state : restored(after, state, names),
    status,
  }));
}
