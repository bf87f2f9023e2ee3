/** Loops. Nested ones multiply, so past a number of rounds each costs only about what its text does. */
import { forget } from "./builtins.ts";
import { fromEach, negated } from "./control_flow.ts";
import { expandFields, runNested } from "./expand.ts";
import {
  assign,
  distinct,
  distinctOutcomes,
  fails,
  goesOn,
  knowsLess,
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
import { oneOf, unknown, type Word } from "./word.ts";

const MAX_ITEMS = 64;
const EXACT_ROUNDS = 2;
/**
 * After this many rounds of a loop and those in it, the items that a loop has had before count as one unknown item.
 * Loops that write files get more, since a path may be made of several items.
 */
const [MAX_ROUNDS, MAX_WRITING_ROUNDS] = [256, 2048];

const counted = (context: Context): Context => ({
  ...context,
  scope: { ...context.scope, loops: context.scope.loops ?? { rounds: 0, items: new Set() } },
});
const isSpent = ({ scope: { loops } }: Context): boolean =>
  loops!.rounds > (loops!.writes ? MAX_WRITING_ROUNDS : MAX_ROUNDS);

/** One pass through a loop's body: the states that go round again. Those that leave are added to `left`. */
function oneRound(
  body: Syntax.SyntaxNode,
  states: readonly State[],
  left: Outcome[],
  context: Context,
): State[] {
  const scope = { ...context.scope, inLoop: true };
  scope.loops!.rounds += context.reader.isCostly(scope) ? 1 : states.length;
  const outcomes = distinctOutcomes(fromEach(body, states, { ...context, scope }));
  left.push(
    ...statesOf(outcomes, "break").flatMap(succeeds),
    ...outcomes.filter(({ status }) => status === "exit" || status === "return"),
  );
  return statesOf(outcomes, "ok", "failed", "continue");
}

/**
 * One state that covers any number of rounds from these. Whatever changes is unknown in it, and a round may hand
 * that on to another variable, so they go on until one makes nothing more unknown.
 */
function afterAnyRounds(from: readonly State[], round: (state: State) => State[]): State {
  for (let state = widen(from);;) {
    const wider = widen([state, ...round(state)]);
    if (!knowsLess(wider, state)) return wider;
    state = wider;
  }
}

/** A loop of unknown length: exact rounds, and then any number. */
function runOpenLoop(
  body: Syntax.SyntaxNode,
  context: Context,
  test: (states: readonly State[]) => Outcome[],
): Outcome[] {
  const left: Outcome[] = [];
  const roundFrom = (states: readonly State[]): State[] => {
    const tested = test(states);
    left.push(
      ...statesOf(tested, "failed").flatMap(mayFail),
      ...tested.filter((outcome) => !goesOn(outcome)),
    );
    return oneRound(body, statesOf(tested, "ok"), left, context);
  };
  let seen = [context.state];
  let states = seen;
  const exactRounds = isSpent(context) ? 1 : EXACT_ROUNDS;
  for (let round = 0; round < exactRounds; round++) {
    states = roundFrom(states);
    const all = distinct([...seen, ...states]);
    // Even a settled loop is read twice, since its end comes before its start.
    if ((round > 0 || isSpent(context)) && all.every((state) => seen.includes(state))) return left;
    seen = all;
  }
  afterAnyRounds(seen, (state) => roundFrom([state]));
  return left;
}

export function runWhile({ kind, clause, body }: Syntax.While, outer: Context): Outcome[] {
  const context = counted(outer);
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
  return runOpenLoop(node.body, counted({ ...context, state }), (states) => states.flatMap(mayFail));
}

/** The items that a loop must still be read for. Each is read as itself at least once. */
function itemsToRead(items: readonly Word[], name: Syntax.Word, context: Context): readonly Word[] {
  const had = context.scope.loops!.items;
  const keyOf = ({ text }: Word): string => `${name.pos} ${name.text} ${text}`;
  const old = isSpent(context) ? items.filter((item) => had.has(keyOf(item))) : [];
  for (const item of items) had.add(keyOf(item));
  return old.length > 1 ? [...items.filter((item) => !old.includes(item)), oneOf(old)] : items;
}

export function runFor(
  { type, name, wordlist, body }: Syntax.For | Syntax.Select,
  outer: Context,
): Outcome[] {
  const defaults = new Map<string, Word>();
  const items = wordlist
    ? wordlist.flatMap((word) => expandFields(word, { ...outer, defaults }))
    : outer.state.args.slice(1);
  const context = counted({ ...outer, state: withDefaults(outer.state, defaults) });
  const holding = (item: Word) => (state: State): State =>
    assign(state, name.value, [{ ...item, quoted: false }]);
  const choices = items.length > MAX_ITEMS ? [unknown("$_", items)] : itemsToRead(items, name, context);
  if (type === "Select" || items.length > MAX_ITEMS || items.some(({ known, quoted }) => !known && !quoted)) {
    return runOpenLoop(body, context, (states) => [
      ...choices.flatMap((item) => states.map(holding(item)).flatMap(succeeds)),
      ...states.flatMap(fails),
    ]);
  }
  const left: Outcome[] = [];
  const round = (states: State[], item: Word): State[] =>
    oneRound(body, states.map(holding(item)), left, context);
  // One item that stands for several does so for their rounds too.
  const states = choices === items
    ? items.reduce(round, [context.state])
    : [afterAnyRounds([context.state], (state) => choices.flatMap((item) => round([state], item)))];
  return [...left, ...states.flatMap(mayFail)];
}
