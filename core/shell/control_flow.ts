/** Lists, pipelines, conditionals and loops: each takes one state to every state that it may end in. */
import { forget } from "./builtins.ts";
import { expandFields, outputOf, runNested } from "./expand.ts";
import {
  assign,
  distinct,
  distinctOutcomes,
  fails,
  goesOn,
  mayFail,
  type Outcome,
  type State,
  statesOf,
  succeeds,
  widen,
  withDefaults,
} from "./state.ts";
import type { Syntax } from "./syntax.ts";
import type { Context } from "./types.ts";
import { unknown, type Word } from "./word.ts";

const MAX_ITEMS = 64;
const EXACT_ROUNDS = 2;

function fromEach(node: Syntax.SyntaxNode, states: readonly State[], context: Context): Outcome[] {
  return states.flatMap((state) => context.reader.run(node, state, context.scope));
}

function negated(outcome: Outcome): Outcome {
  return goesOn(outcome) ? { ...outcome, status: outcome.status === "ok" ? "failed" : "ok" } : outcome;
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
  for (const [index, node] of commands.entries()) {
    const taken = { "&&": [ok], "||": [failed] }[operators[index - 1]] ?? [ok, failed];
    const states = distinct(taken.flatMap((outcomes) => statesOf(outcomes.splice(0), "ok", "failed")));
    for (const outcome of fromEach(node, states, context)) {
      if (goesOn(outcome)) (outcome.status === "ok" ? ok : failed).push(outcome);
      else jumped.push(outcome);
    }
  }
  return distinctOutcomes([...ok, ...failed, ...jumped]);
}

/** Nothing leaves a subshell but its output and its status. */
export function runSubshell(
  node: Syntax.SyntaxNode,
  { state, scope, reader }: Context,
): Outcome[] {
  return (reader.run(node, state, { ...scope, inLoop: false })).flatMap((outcome) => {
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
  // Under `pipefail`, any member may decide the status.
  if (commands.length > 1) {
    return statesOf(runSubshell(last, { ...context, scope }), "ok", "failed").flatMap(mayFail);
  }
  const outcomes = reader.run(last, state, scope);
  const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return isNegated ? outcomes.map(negated) : outcomes;
}

export function runIf(node: Syntax.If, context: Context): Outcome[] {
  let undecided = [context.state];
  const outcomes = [node, ...node.elif].flatMap(({ clause, then }) => {
    const tested = fromEach(clause, undecided, context);
    undecided = statesOf(tested, "failed");
    const jumped = tested.filter((outcome) => !goesOn(outcome));
    return jumped.concat(fromEach(then, statesOf(tested, "ok"), context));
  });
  return outcomes.concat(
    node.else ? fromEach(node.else, undecided, context) : undecided.flatMap(succeeds),
  );
}

export function runCase({ word, items }: Syntax.Case, outer: Context): Outcome[] {
  const defaults = new Map<string, Word>();
  const subject = expandFields(word, { ...outer, defaults });
  const context = { ...outer, state: withDefaults(outer.state, defaults) };
  const isPlain = ({ parts }: Syntax.Word): boolean => parts === undefined;
  let carried: State[] = [];
  let isMatched = false;
  const outcomes = items.flatMap(({ pattern, body, terminator }) => {
    for (const one of pattern) runNested(one, context);
    const matches = subject.length === 1 && subject[0].known && pattern.every(isPlain)
      ? pattern.some(({ value }) => value === subject[0].text)
      : undefined;
    const entering = [...matches === false || isMatched ? [] : [context.state], ...carried];
    const ended = fromEach(body, distinct(entering), context);
    const fallsThrough = terminator === ";&" || terminator === ";;&";
    isMatched ||= matches === true && !fallsThrough;
    carried = fallsThrough ? statesOf(ended, "ok", "failed") : [];
    return ended;
  });
  return isMatched ? outcomes : [...outcomes, ...succeeds(context.state)];
}

/** One pass through a loop's body: the states that go round again. Those that leave are added to `left`. */
function oneRound(
  body: Syntax.SyntaxNode,
  states: readonly State[],
  left: Outcome[],
  context: Context,
): State[] {
  const scope = { ...context.scope, inLoop: true };
  const outcomes = distinctOutcomes(fromEach(body, states, { ...context, scope }));
  left.push(
    ...statesOf(outcomes, "break").flatMap(succeeds),
    ...outcomes.filter(({ status }) => status === "exit" || status === "return"),
  );
  return statesOf(outcomes, "ok", "failed", "continue");
}

/** A loop of unknown length: exact rounds, then one in which whatever kept changing is unknown. */
function runOpenLoop(
  body: Syntax.SyntaxNode,
  context: Context,
  test: (states: readonly State[]) => Outcome[],
): Outcome[] {
  const left: Outcome[] = [];
  let seen = [context.state];
  let states = seen;
  for (let round = 0; round <= EXACT_ROUNDS; round++) {
    const tested = test(states);
    left.push(
      ...statesOf(tested, "failed").flatMap(mayFail),
      ...tested.filter((outcome) => !goesOn(outcome)),
    );
    states = oneRound(body, statesOf(tested, "ok"), left, context);
    const all = distinct([...seen, ...states]);
    // Even a settled loop is read twice, since its end comes before its start.
    if (round > 0 && all.length === seen.length) break;
    seen = all;
    if (round === EXACT_ROUNDS - 1) states = [widen(seen)];
  }
  return left;
}

export function runWhile({ kind, clause, body }: Syntax.While, context: Context): Outcome[] {
  return runOpenLoop(body, context, (states) => {
    const tested = fromEach(clause, states, context);
    return kind === "until" ? tested.map(negated) : tested;
  });
}

export function runArithmeticFor(node: Syntax.ArithmeticFor, context: Context): Outcome[] {
  let { state } = context;
  for (const part of [node.initialize, node.test, node.update]) {
    if (part) runNested(part, context);
    if (part?.type === "ArithmeticBinary" && part.left.type === "ArithmeticWord") {
      state = forget(state, part.left.value);
    }
  }
  return runOpenLoop(node.body, { ...context, state }, (states) => states.flatMap(mayFail));
}

export function runFor(
  { type, name, wordlist, body }: Syntax.For | Syntax.Select,
  outer: Context,
): Outcome[] {
  const defaults = new Map<string, Word>();
  const items = wordlist
    ? wordlist.flatMap((word) => expandFields(word, { ...outer, defaults }))
    : outer.state.args.slice(1);
  const context = { ...outer, state: withDefaults(outer.state, defaults) };
  const holding = (item: Word) => (state: State): State =>
    assign(state, name.value, [{ ...item, quoted: false }]);
  if (type === "Select" || items.length > MAX_ITEMS || items.some(({ known, quoted }) => !known && !quoted)) {
    const choices = items.length > MAX_ITEMS ? [unknown("$_", items)] : items;
    return runOpenLoop(body, context, (states) => [
      ...choices.flatMap((item) => states.map(holding(item)).flatMap(succeeds)),
      ...states.flatMap(fails),
    ]);
  }
  const left: Outcome[] = [];
  let states = [context.state];
  for (const item of items) states = oneRound(body, states.map(holding(item)), left, context);
  return [...left, ...states.flatMap(mayFail)];
}
