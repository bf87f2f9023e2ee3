/** Lists, pipelines, conditionals and loops: each takes one state to every state that it may end in. */
import { forget } from "./builtins.ts";
import { expandFields, outputOf, runNested } from "./expand.ts";
import { inOrder } from "./sequence.ts";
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

function fromEach(node: Syntax.SyntaxNode, states: readonly State[], context: Context): Promise<Outcome[]> {
  return inOrder(states, (state) => context.reader.run(node, state, context.scope));
}

function negated(outcome: Outcome): Outcome {
  return goesOn(outcome) ? { ...outcome, status: outcome.status === "ok" ? "failed" : "ok" } : outcome;
}

/** Commands in a row, with `&&` or `||` between them or with neither. */
export async function runList(
  { commands, operators = [] }: { commands: readonly Syntax.SyntaxNode[]; operators?: readonly string[] },
  context: Context,
): Promise<Outcome[]> {
  const { state, scope, reader } = context;
  if (commands.length === 1) return distinctOutcomes(await reader.run(commands[0], state, scope));
  // Outcomes that skip a command are not looked at until one takes them up.
  const [ok, failed, jumped]: Outcome[][] = [succeeds(state), [], []];
  for (const [index, node] of commands.entries()) {
    const taken = { "&&": [ok], "||": [failed] }[operators[index - 1]] ?? [ok, failed];
    const states = distinct(taken.flatMap((outcomes) => statesOf(outcomes.splice(0), "ok", "failed")));
    for (const outcome of await fromEach(node, states, context)) {
      if (goesOn(outcome)) (outcome.status === "ok" ? ok : failed).push(outcome);
      else jumped.push(outcome);
    }
  }
  return distinctOutcomes([...ok, ...failed, ...jumped]);
}

/** Nothing leaves a subshell but its output and its status. */
export async function runSubshell(
  node: Syntax.SyntaxNode,
  { state, scope, reader }: Context,
): Promise<Outcome[]> {
  return (await reader.run(node, state, { ...scope, inLoop: false })).flatMap((outcome) => {
    const back = state.output ? { ...state, output: outcome.state.output } : state;
    return goesOn(outcome) ? [{ ...outcome, state: back }] : mayFail(back);
  });
}

export async function runPipeline(
  { commands, prefixes }: Syntax.Pipeline,
  context: Context,
): Promise<Outcome[]> {
  const { state, reader } = context;
  let { scope } = context;
  for (const node of commands.slice(0, -1)) {
    scope = { ...scope, stdin: await outputOf(node, { ...context, scope }) };
  }
  const last = commands.at(-1);
  if (last === undefined) return mayFail(state);
  // Under `pipefail`, any member may decide the status.
  if (commands.length > 1) {
    return statesOf(await runSubshell(last, { ...context, scope }), "ok", "failed").flatMap(mayFail);
  }
  const outcomes = await reader.run(last, state, scope);
  const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return isNegated ? outcomes.map(negated) : outcomes;
}

export async function runIf(node: Syntax.If, context: Context): Promise<Outcome[]> {
  let undecided = [context.state];
  const outcomes = await inOrder([node, ...node.elif], async ({ clause, then }) => {
    const tested = await fromEach(clause, undecided, context);
    undecided = statesOf(tested, "failed");
    const jumped = tested.filter((outcome) => !goesOn(outcome));
    return jumped.concat(await fromEach(then, statesOf(tested, "ok"), context));
  });
  return outcomes.concat(
    node.else ? await fromEach(node.else, undecided, context) : undecided.flatMap(succeeds),
  );
}

export async function runCase({ word, items }: Syntax.Case, outer: Context): Promise<Outcome[]> {
  const defaults = new Map<string, Word>();
  const subject = await expandFields(word, { ...outer, defaults });
  const context = { ...outer, state: withDefaults(outer.state, defaults) };
  const isPlain = ({ parts }: Syntax.Word): boolean => parts === undefined;
  let carried: State[] = [];
  let isMatched = false;
  const outcomes = await inOrder(items, async ({ pattern, body, terminator }) => {
    for (const one of pattern) await runNested(one, context);
    const matches = subject.length === 1 && subject[0].known && pattern.every(isPlain)
      ? pattern.some(({ value }) => value === subject[0].text)
      : undefined;
    const entering = [...matches === false || isMatched ? [] : [context.state], ...carried];
    const ended = await fromEach(body, distinct(entering), context);
    const fallsThrough = terminator === ";&" || terminator === ";;&";
    isMatched ||= matches === true && !fallsThrough;
    carried = fallsThrough ? statesOf(ended, "ok", "failed") : [];
    return ended;
  });
  return isMatched ? outcomes : [...outcomes, ...succeeds(context.state)];
}

/** One pass through a loop's body: the states that go round again. Those that leave are added to `left`. */
async function oneRound(
  body: Syntax.SyntaxNode,
  states: readonly State[],
  left: Outcome[],
  context: Context,
): Promise<State[]> {
  const scope = { ...context.scope, inLoop: true };
  const outcomes = distinctOutcomes(await fromEach(body, states, { ...context, scope }));
  left.push(
    ...statesOf(outcomes, "break").flatMap(succeeds),
    ...outcomes.filter(({ status }) => status === "exit" || status === "return"),
  );
  return statesOf(outcomes, "ok", "failed", "continue");
}

/** A loop of unknown length: exact rounds, then one in which whatever kept changing is unknown. */
async function runOpenLoop(
  body: Syntax.SyntaxNode,
  context: Context,
  test: (states: readonly State[]) => Outcome[] | Promise<Outcome[]>,
): Promise<Outcome[]> {
  const left: Outcome[] = [];
  let seen = [context.state];
  let states = seen;
  for (let round = 0; round <= EXACT_ROUNDS; round++) {
    const tested = await test(states);
    left.push(
      ...statesOf(tested, "failed").flatMap(mayFail),
      ...tested.filter((outcome) => !goesOn(outcome)),
    );
    states = await oneRound(body, statesOf(tested, "ok"), left, context);
    const all = distinct([...seen, ...states]);
    // Even a settled loop is read twice, since its end comes before its start.
    if (round > 0 && all.length === seen.length) break;
    seen = all;
    if (round === EXACT_ROUNDS - 1) states = [widen(seen)];
  }
  return left;
}

export function runWhile({ kind, clause, body }: Syntax.While, context: Context): Promise<Outcome[]> {
  return runOpenLoop(body, context, async (states) => {
    const tested = await fromEach(clause, states, context);
    return kind === "until" ? tested.map(negated) : tested;
  });
}

export async function runArithmeticFor(node: Syntax.ArithmeticFor, context: Context): Promise<Outcome[]> {
  let { state } = context;
  for (const part of [node.initialize, node.test, node.update]) {
    if (part) await runNested(part, context);
    if (part?.type === "ArithmeticBinary" && part.left.type === "ArithmeticWord") {
      state = forget(state, part.left.value);
    }
  }
  return await runOpenLoop(node.body, { ...context, state }, (states) => states.flatMap(mayFail));
}

export async function runFor(
  { type, name, wordlist, body }: Syntax.For | Syntax.Select,
  outer: Context,
): Promise<Outcome[]> {
  const defaults = new Map<string, Word>();
  const items = wordlist
    ? await inOrder(wordlist, (word) => expandFields(word, { ...outer, defaults }))
    : outer.state.args.slice(1);
  const context = { ...outer, state: withDefaults(outer.state, defaults) };
  const holding = (item: Word) => (state: State): State =>
    assign(state, name.value, [{ ...item, quoted: false }]);
  if (type === "Select" || items.length > MAX_ITEMS || items.some(({ known, quoted }) => !known && !quoted)) {
    const choices = items.length > MAX_ITEMS ? [unknown("$_", items)] : items;
    return await runOpenLoop(body, context, (states) => [
      ...choices.flatMap((item) => states.map(holding(item)).flatMap(succeeds)),
      ...states.flatMap(fails),
    ]);
  }
  const left: Outcome[] = [];
  let states = [context.state];
  for (const item of items) states = await oneRound(body, states.map(holding(item)), left, context);
  return [...left, ...states.flatMap(mayFail)];
}
