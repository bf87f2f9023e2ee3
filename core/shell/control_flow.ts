/** Lists, pipelines and conditionals: each takes one state to every state that it may end in. */
import { expandFields, outputOf, runNested } from "./expand.ts";
import {
  distinct,
  distinctOutcomes,
  goesOn,
  mayFail,
  merged,
  type Outcome,
  type State,
  statesOf,
  succeeds,
  withDefaults,
} from "./state.ts";
import type { Syntax } from "./syntax.ts";
import type { Context } from "./types.ts";
import type { Word } from "./word.ts";

export function fromEach(
  node: Syntax.SyntaxNode,
  states: readonly State[],
  { reader, scope }: Context,
): Outcome[] {
  return (states.length > 1 && reader.isCostly(scope) ? merged(states) : states).flatMap((state) =>
    reader.run(node, state, scope)
  );
}

export function negated(outcome: Outcome): Outcome {
  return goesOn(outcome) ? { ...outcome, status: outcome.status === "ok" ? "failed" : "ok" } : outcome;
}

/** Gives the context for each part of a chain or a conditional. */
function forked(context: Context): (at: number, since?: number) => Context {
  const { scope, reader } = context;
  const of = reader.forks++;
  return (at, since = at) => (
    { ...context, scope: { ...scope, branches: [...scope.branches ?? [], { of, at, since }] } }
  );
}

/** Commands in a row, with `&&` or `||` between them or with neither. */
export function runList(
  { commands, operators = [] }: { commands: readonly Syntax.SyntaxNode[]; operators?: readonly string[] },
  context: Context,
): Outcome[] {
  const { state, scope, reader } = context;
  if (commands.length === 1) return distinctOutcomes(reader.run(commands[0], state, scope));
  // Outcomes that skip a command are not looked at until one takes them up.
  const [ok, failed, jumped]: Outcome[][] = [succeeds(state), [], []];
  const part = operators.length > 0 ? forked(context) : () => context;
  let since = 0;
  for (const [index, node] of commands.entries()) {
    if (operators[index - 1] === "||" || operators[index - 2] === "||") since = index;
    const taken = { "&&": [ok], "||": [failed] }[operators[index - 1]] ?? [ok, failed];
    const states = distinct(taken.flatMap((outcomes) => statesOf(outcomes.splice(0), "ok", "failed")));
    for (const outcome of fromEach(node, states, part(index, since))) {
      if (goesOn(outcome)) (outcome.status === "ok" ? ok : failed).push(outcome);
      else jumped.push(outcome);
    }
  }
  return distinctOutcomes([...ok, ...failed, ...jumped]);
}

/** Nothing leaves a subshell but its output and its status. */
export function runSubshell(node: Syntax.SyntaxNode, { state, scope, reader }: Context): Outcome[] {
  return backIn(state, reader.run(node, state, { ...scope, inLoop: false }));
}

function backIn(state: State, outcomes: readonly Outcome[]): Outcome[] {
  return outcomes.flatMap((outcome) => {
    const back = state.output ? { ...state, output: outcome.state.output } : state;
    return goesOn(outcome) ? [{ ...outcome, state: back }] : mayFail(back);
  });
}

export function runPipeline(
  { commands, prefixes }: Syntax.Pipeline,
  context: Context,
): Outcome[] {
  const { state, reader } = context;
  let { scope } = context;
  for (const node of commands.slice(0, -1)) {
    scope = { ...scope, stdin: outputOf(node, { ...context, scope }) };
  }
  const last = commands.at(-1);
  if (last === undefined) return mayFail(state);
  if (commands.length > 1) {
    const ended = reader.run(last, state, { ...scope, inLoop: false });
    // zsh runs the last stage in the shell itself. Under `pipefail`, any stage may decide the status.
    return statesOf([...backIn(state, ended), ...scope.isSh ? [] : ended], "ok", "failed").flatMap(mayFail);
  }
  const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  // What follows a negated command may follow its failure.
  return isNegated
    ? reader.run(last, state, forked(context)(1).scope).map(negated)
    : reader.run(last, state, scope);
}

export function runIf(node: Syntax.If, context: Context): Outcome[] {
  let undecided = [context.state];
  const part = forked(context);
  const outcomes = [node, ...node.elif].flatMap(({ clause, then }, index) => {
    const tested = fromEach(clause, undecided, part(2 * index));
    undecided = statesOf(tested, "failed");
    const jumped = tested.filter((outcome) => !goesOn(outcome));
    return jumped.concat(fromEach(then, statesOf(tested, "ok"), part(2 * index + 1, 2 * index)));
  });
  return outcomes.concat(
    node.else ? fromEach(node.else, undecided, part(2 * node.elif.length + 2)) : undecided.flatMap(succeeds),
  );
}

export function runCase({ word, items }: Syntax.Case, outer: Context): Outcome[] {
  const defaults = new Map<string, Word>();
  const subject = expandFields(word, { ...outer, defaults });
  const context = { ...outer, state: withDefaults(outer.state, defaults) };
  const isPlain = ({ parts }: Syntax.Word): boolean => parts === undefined;
  let fallenThrough: State[] = [];
  let isMatched = false;
  const part = forked(context);
  const outcomes = items.flatMap(({ pattern, body, terminator }, index) => {
    for (const one of pattern) runNested(one, context);
    const matches = subject.length === 1 && subject[0].known && pattern.every(isPlain)
      ? pattern.some(({ value }) => value === subject[0].text)
      : undefined;
    const entering = [...matches === false || isMatched ? [] : [context.state], ...fallenThrough];
    const ended = fromEach(body, distinct(entering), part(index + 1));
    const fallsThrough = terminator === ";&" || terminator === ";;&";
    isMatched ||= matches === true && !fallsThrough;
    fallenThrough = fallsThrough ? statesOf(ended, "ok", "failed") : [];
    return ended;
  });
  return isMatched ? outcomes : [...outcomes, ...succeeds(context.state)];
}
