/** Lists, pipelines, conditionals and loops: each takes one state to every state that it may end in. */
import { forget } from "./builtins.ts";
import type { Scope, Walker } from "./types.ts";
import { expandFields, outputOf, runNested, type Site } from "./expand.ts";
import {
  assign,
  distinct,
  distinctEndings,
  type Ending,
  goesOn,
  mayFail,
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
  walker: Walker,
): Promise<Ending[]> {
  const endings: Ending[] = [];
  for (const state of states) endings.push(...await walker.run(node, state, scope));
  return endings;
}

/** Runs `node` after the endings with one of these statuses; the others skip it. */
async function after(
  endings: Ending[],
  statuses: Ending["status"][],
  node: Syntax.SyntaxNode,
  { scope, walker }: Site,
): Promise<Ending[]> {
  const skipped = endings.filter(({ status }) => !statuses.includes(status));
  return distinctEndings([
    ...skipped,
    ...await fromEach(node, statesOf(endings, ...statuses), scope, walker),
  ]);
}

export async function runList(nodes: readonly Syntax.SyntaxNode[], site: Site): Promise<Ending[]> {
  let endings = succeeds(site.state);
  for (const node of nodes) endings = await after(endings, ["ok", "failed"], node, site);
  return endings;
}

export async function runAndOr({ commands, operators }: Syntax.AndOr, site: Site): Promise<Ending[]> {
  let endings = succeeds(site.state);
  for (const [index, node] of commands.entries()) {
    endings = await after(endings, [operators[index - 1] === "||" ? "failed" : "ok"], node, site);
  }
  return endings;
}

/** Nothing leaves a subshell but its output and its status. */
export async function runSubshell(
  node: Syntax.SyntaxNode,
  { state, scope, walker }: Site,
): Promise<Ending[]> {
  return (await walker.run(node, state, { ...scope, inLoop: false })).flatMap((ending) => {
    const back = state.output ? { ...state, output: ending.state.output } : state;
    return goesOn(ending) ? [{ ...ending, state: back }] : mayFail(back);
  });
}

export async function runPipeline({ commands, prefixes }: Syntax.Pipeline, site: Site): Promise<Ending[]> {
  const { state, walker } = site;
  let { scope } = site;
  for (const node of commands.slice(0, -1)) {
    scope = { ...scope, stdin: await outputOf(node, { ...site, scope }) };
  }
  const last = commands.at(-1);
  if (last === undefined) return mayFail(state);
  // Under `pipefail`, any member may decide the status.
  if (commands.length > 1) {
    return statesOf(await runSubshell(last, { ...site, scope }), "ok", "failed").flatMap(mayFail);
  }
  const endings = await walker.run(last, state, scope);
  if (prefixes.filter(({ type }) => type === "Negation").length % 2 === 0) return endings;
  return endings.map((ending) =>
    goesOn(ending) ? { ...ending, status: ending.status === "ok" ? "failed" : "ok" } : ending
  );
}

export async function runIf(node: Syntax.If, { state, scope, walker }: Site): Promise<Ending[]> {
  const endings: Ending[] = [];
  let undecided = [state];
  for (const { clause, then } of [node, ...node.elif]) {
    const tested = await fromEach(clause, undecided, scope, walker);
    endings.push(
      ...tested.filter((ending) => !goesOn(ending)),
      ...await fromEach(then, statesOf(tested, "ok"), scope, walker),
    );
    undecided = statesOf(tested, "failed");
  }
  return [
    ...endings,
    ...node.else ? await fromEach(node.else, undecided, scope, walker) : undecided.flatMap(succeeds),
  ];
}

export async function runCase({ word, items }: Syntax.Case, site: Site): Promise<Ending[]> {
  const subject = await expandFields(word, site);
  const isPlain = ({ parts }: Syntax.Word): boolean => parts === undefined;
  const endings: Ending[] = [];
  let carried: State[] = [];
  let isMatched = false;
  for (const { pattern, body, terminator } of items) {
    for (const one of pattern) await runNested(one, site);
    const matches = subject.length === 1 && subject[0].known && pattern.every(isPlain)
      ? pattern.some(({ value }) => value === subject[0].text)
      : undefined;
    const entering = [...matches === false || isMatched ? [] : [site.state], ...carried];
    const ended = await fromEach(body, distinct(entering), site.scope, site.walker);
    const fallsThrough = terminator === ";&" || terminator === ";;&";
    isMatched ||= matches === true && !fallsThrough;
    carried = fallsThrough ? statesOf(ended, "ok", "failed") : [];
    endings.push(...ended);
  }
  return isMatched ? endings : [...endings, ...succeeds(site.state)];
}

/** One pass through a loop's body: the states that go round again. Those that leave are added to `left`. */
async function oneRound(
  body: Syntax.SyntaxNode,
  states: readonly State[],
  left: Ending[],
  { scope, walker }: Site,
): Promise<State[]> {
  const endings = await fromEach(body, states, { ...scope, inLoop: true }, walker);
  left.push(
    ...statesOf(endings, "break").flatMap(succeeds),
    ...endings.filter(({ status }) => status === "exit" || status === "return"),
  );
  return statesOf(endings, "ok", "failed", "continue");
}

/** A loop of unknown length: exact rounds, then one in which whatever kept changing is unknown. */
async function runOpenLoop(
  test: (states: readonly State[]) => Promise<Ending[]>,
  body: Syntax.SyntaxNode,
  site: Site,
): Promise<Ending[]> {
  const left: Ending[] = [];
  let seen = [site.state];
  let states = seen;
  for (let round = 0; round <= EXACT_ROUNDS; round++) {
    const tested = await test(states);
    left.push(...statesOf(tested, "failed").flatMap(mayFail), ...tested.filter((ending) => !goesOn(ending)));
    states = await oneRound(body, statesOf(tested, "ok"), left, site);
    const all = distinct([...seen, ...states]);
    // Even a settled loop is read twice, since its end comes before its start.
    if (round > 0 && all.length === seen.length) break;
    seen = all;
    if (round === EXACT_ROUNDS - 1) states = [widen(seen)];
  }
  return left;
}

export function runWhile({ kind, clause, body }: Syntax.While, site: Site): Promise<Ending[]> {
  const flip = (ending: Ending): Ending =>
    kind === "until" && goesOn(ending)
      ? { ...ending, status: ending.status === "ok" ? "failed" : "ok" }
      : ending;
  return runOpenLoop(
    async (states) => (await fromEach(clause, states, site.scope, site.walker)).map(flip),
    body,
    site,
  );
}

export async function runArithmeticFor(node: Syntax.ArithmeticFor, site: Site): Promise<Ending[]> {
  let { state } = site;
  for (const part of [node.initialize, node.test, node.update]) {
    if (part) await runNested(part, site);
    if (part?.type === "ArithmeticBinary" && part.left.type === "ArithmeticWord") {
      state = forget(state, part.left.value);
    }
  }
  return await runOpenLoop((states) => Promise.resolve(states.flatMap(mayFail)), node.body, {
    ...site,
    state,
  });
}

export async function runFor(
  { type, name, wordlist, body }: Syntax.For | Syntax.Select,
  site: Site,
): Promise<Ending[]> {
  const items: Word[] = wordlist ? [] : site.state.args.slice(1);
  for (const word of wordlist ?? []) items.push(...await expandFields(word, site));
  const holding = (item: Word) => (state: State): State =>
    assign(state, name.value, [{ ...item, quoted: false }]);
  if (type === "Select" || items.length > MAX_ITEMS || items.some(({ known, quoted }) => !known && !quoted)) {
    const choices = items.length > MAX_ITEMS ? [unknown("$_", ...items)] : items;
    const test = (states: readonly State[]): Ending[] => [
      ...choices.flatMap((item) => states.map(holding(item)).flatMap(succeeds)),
      ...states.map((state) => ({ state, status: "failed" as const })),
    ];
    return await runOpenLoop((states) => Promise.resolve(test(states)), body, site);
  }
  const left: Ending[] = [];
  let states = [site.state];
  for (const item of items) states = await oneRound(body, states.map(holding(item)), left, site);
  return [...left, ...states.flatMap(mayFail)];
}
