/** Lists, pipelines, conditionals and loops: each takes one state to every state that it may end in. */
import { forget } from "./builtins.ts";
import type { Reader, Scope } from "./types.ts";
import { type Context, expandFields, outputOf, runNested } from "./expand.ts";
import {
  assign,
  distinct,
  distinctOutcomes,
  goesOn,
  mayFail,
  type Outcome,
  type State,
  statesOf,
  succeeds,
  widen,
} from "./state.ts";
import type { Syntax } from "./syntax.ts";
import { unknown, type Word } from "./word.ts";

const MAX_ITEMS = 64;
const EXACT_ROUNDS = 2;

async function fromEach(
  node: Syntax.SyntaxNode,
  states: readonly State[],
  scope: Scope,
  reader: Reader,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const state of states) outcomes.push(...await reader.run(node, state, scope));
  return outcomes;
}

/** Runs `node` after the outcomes with one of these statuses; the others skip it. */
async function after(
  outcomes: Outcome[],
  statuses: Outcome["status"][],
  node: Syntax.SyntaxNode,
  { scope, reader }: Context,
): Promise<Outcome[]> {
  const skipped = outcomes.filter(({ status }) => !statuses.includes(status));
  return distinctOutcomes([
    ...skipped,
    ...await fromEach(node, statesOf(outcomes, ...statuses), scope, reader),
  ]);
}

export async function runList(nodes: readonly Syntax.SyntaxNode[], context: Context): Promise<Outcome[]> {
  let outcomes = succeeds(context.state);
  for (const node of nodes) outcomes = await after(outcomes, ["ok", "failed"], node, context);
  return outcomes;
}

export async function runAndOr({ commands, operators }: Syntax.AndOr, context: Context): Promise<Outcome[]> {
  let outcomes = succeeds(context.state);
  for (const [index, node] of commands.entries()) {
    outcomes = await after(outcomes, [operators[index - 1] === "||" ? "failed" : "ok"], node, context);
  }
  return outcomes;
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
  if (prefixes.filter(({ type }) => type === "Negation").length % 2 === 0) return outcomes;
  return outcomes.map((outcome) =>
    goesOn(outcome) ? { ...outcome, status: outcome.status === "ok" ? "failed" : "ok" } : outcome
  );
}

export async function runIf(node: Syntax.If, { state, scope, reader }: Context): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  let undecided = [state];
  for (const { clause, then } of [node, ...node.elif]) {
    const tested = await fromEach(clause, undecided, scope, reader);
    outcomes.push(
      ...tested.filter((outcome) => !goesOn(outcome)),
      ...await fromEach(then, statesOf(tested, "ok"), scope, reader),
    );
    undecided = statesOf(tested, "failed");
  }
  return [
    ...outcomes,
    ...node.else ? await fromEach(node.else, undecided, scope, reader) : undecided.flatMap(succeeds),
  ];
}

export async function runCase({ word, items }: Syntax.Case, context: Context): Promise<Outcome[]> {
  const subject = await expandFields(word, context);
  const isPlain = ({ parts }: Syntax.Word): boolean => parts === undefined;
  const outcomes: Outcome[] = [];
  let carried: State[] = [];
  let isMatched = false;
  for (const { pattern, body, terminator } of items) {
    for (const one of pattern) await runNested(one, context);
    const matches = subject.length === 1 && subject[0].known && pattern.every(isPlain)
      ? pattern.some(({ value }) => value === subject[0].text)
      : undefined;
    const entering = [...matches === false || isMatched ? [] : [context.state], ...carried];
    const ended = await fromEach(body, distinct(entering), context.scope, context.reader);
    const fallsThrough = terminator === ";&" || terminator === ";;&";
    isMatched ||= matches === true && !fallsThrough;
    carried = fallsThrough ? statesOf(ended, "ok", "failed") : [];
    outcomes.push(...ended);
  }
  return isMatched ? outcomes : [...outcomes, ...succeeds(context.state)];
}

/** One pass through a loop's body: the states that go round again. Those that leave are added to `left`. */
async function oneRound(
  body: Syntax.SyntaxNode,
  states: readonly State[],
  left: Outcome[],
  { scope, reader }: Context,
): Promise<State[]> {
  const outcomes = await fromEach(body, states, { ...scope, inLoop: true }, reader);
  left.push(
    ...statesOf(outcomes, "break").flatMap(succeeds),
    ...outcomes.filter(({ status }) => status === "exit" || status === "return"),
  );
  return statesOf(outcomes, "ok", "failed", "continue");
}

/** A loop of unknown length: exact rounds, then one in which whatever kept changing is unknown. */
async function runOpenLoop(
  test: (states: readonly State[]) => Promise<Outcome[]>,
  body: Syntax.SyntaxNode,
  context: Context,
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
  const flip = (outcome: Outcome): Outcome =>
    kind === "until" && goesOn(outcome)
      ? { ...outcome, status: outcome.status === "ok" ? "failed" : "ok" }
      : outcome;
  return runOpenLoop(
    async (states) => (await fromEach(clause, states, context.scope, context.reader)).map(flip),
    body,
    context,
  );
}

export async function runArithmeticFor(node: Syntax.ArithmeticFor, context: Context): Promise<Outcome[]> {
  let { state } = context;
  for (const part of [node.initialize, node.test, node.update]) {
    if (part) await runNested(part, context);
    if (part?.type === "ArithmeticBinary" && part.left.type === "ArithmeticWord") {
      state = forget(state, part.left.value);
    }
  }
  return await runOpenLoop((states) => Promise.resolve(states.flatMap(mayFail)), node.body, {
    ...context,
    state,
  });
}

export async function runFor(
  { type, name, wordlist, body }: Syntax.For | Syntax.Select,
  context: Context,
): Promise<Outcome[]> {
  const items: Word[] = wordlist ? [] : context.state.args.slice(1);
  for (const word of wordlist ?? []) items.push(...await expandFields(word, context));
  const holding = (item: Word) => (state: State): State =>
    assign(state, name.value, [{ ...item, quoted: false }]);
  if (type === "Select" || items.length > MAX_ITEMS || items.some(({ known, quoted }) => !known && !quoted)) {
    const choices = items.length > MAX_ITEMS ? [unknown("$_", ...items)] : items;
    const test = (states: readonly State[]): Outcome[] => [
      ...choices.flatMap((item) => states.map(holding(item)).flatMap(succeeds)),
      ...states.map((state) => ({ state, status: "failed" as const })),
    ];
    return await runOpenLoop((states) => Promise.resolve(test(states)), body, context);
  }
  const left: Outcome[] = [];
  let states = [context.state];
  for (const item of items) states = await oneRound(body, states.map(holding(item)), left, context);
  return [...left, ...states.flatMap(mayFail)];
}
