/** The builtins that change the shell that runs them. */
import { changeDirectory } from "./directories.ts";
import { scriptAt } from "./launch.ts";
import { ITEM_COST } from "./limits.ts";
import { hasOption, optionValue, splitArguments } from "./options.ts";
import { printf } from "./output.ts";
import {
  assign,
  fails,
  mayFail,
  type Outcome,
  type State,
  succeeds,
  valuesOf,
  withFunction,
} from "./state.ts";
import { parseScript } from "./syntax.ts";
import type { Context } from "./types.ts";
import { joinWords, literal, oneOf, pathFrom, unknown, type Word } from "./word.ts";

type Builtin = (args: readonly Word[], context: Context) => Outcome[];

const MAX_LINES = 64;

const moving = (name: string): Builtin => (args, context) => changeDirectory(name, args, context);

// `break 2` lands further out than a plain one; going on as well covers where.
const loopJump = (status: Outcome["status"]): Builtin => ([levels], { state, scope }) => [
  { state, status },
  ...levels || !scope.inLoop ? succeeds(state) : [],
];

export function forget(state: State, text: string, from: readonly (Word | undefined)[] = []): State {
  const [names, value] = [new Set(text.match(/[a-z_]\w*/gi)), unknown("", from)];
  return [...names].reduce((state, name) => assign(state, name, [{ ...value, text: `\${${name}}` }]), state);
}

const declaring = (exports: boolean): Builtin => (args, { state }) => {
  const parsed = splitArguments(args, {});
  const exported = exports ? !hasOption(parsed, "-n") : hasOption(parsed, "-x") || undefined;
  const isReference = !exports && hasOption(parsed, "-n");
  for (const word of hasOption(parsed, "-f", "-F", "-p") ? [] : parsed.operands) {
    const [, name, equals] = /^([a-z_]\w*)(=|$)/i.exec(word.text) ?? [];
    if (name === undefined) continue;
    const value = { ...word, text: word.text.slice(name.length + 1) };
    const values = equals ? [value] : valuesOf(state, name);
    state = assign(state, name, isReference ? [unknown("$_", [value])] : values, exported);
  }
  return succeeds(state);
};

const read: Builtin = (args, { state, scope: { stdin }, reader }) => {
  const parsed = splitArguments(args, { valued: "-a -d -i -n -N -p -t -u" });
  const names =
    [...parsed.operands, optionValue(parsed, "-a") ?? literal("")].map(({ text }) => text).join(" ").trim() ||
    "REPLY";
  const isSimple = stdin?.known && /^\w+$/.test(names) && parsed.options.every(([name]) => name === "-r");
  if (!isSimple) return mayFail(forget(state, names, [stdin]));
  // Which line comes next is not tracked, so it may be any of them.
  const lines = stdin.text.replace(/\n$/, "").split("\n");
  reader.spend(stdin.text.length + lines.length * ITEM_COST);
  const values = [...new Set(lines)].map((line) => literal(line.trim()));
  const choices = values.length > MAX_LINES ? [oneOf(values)] : values;
  return [...choices.flatMap((value) => succeeds(assign(state, names, [value]))), ...fails(state)];
};

const set: Builtin = (args, { state }) => {
  const parsed = splitArguments(args.filter(({ text }) => !/^\+[a-z]+$/.test(text)), { valued: "-o" });
  // zsh's way to fill an array.
  if (hasOption(parsed, "-A")) return succeeds(assign(state, args[1]?.text ?? "", args.slice(2)));
  if (hasOption(parsed, "-a") || optionValue(parsed, "-o")?.text === "allexport") {
    state = { ...state, exportsAll: true };
  }
  const setsArgs = args.some(({ text }) => text === "--") || !/^[-+]/.test(args[0]?.text ?? "-");
  return succeeds(setsArgs ? { ...state, args: [state.args[0], ...parsed.operands] } : state);
};

const shift: Builtin = ([count = literal("1")], { state }) => {
  const [name, ...args] = state.args;
  const isCountable = count.known && args.every(({ known, quoted }) => known || quoted);
  return mayFail({
    ...state,
    args: [name, ...isCountable ? args.slice(Number(count.text)) : [unknown("$@", args)]],
  });
};

const unset: Builtin = (args, { state }) => {
  const parsed = splitArguments(args, {});
  const isFunction = hasOption(parsed, "-f");
  for (const { text } of parsed.operands) {
    state = isFunction ? withFunction(state, text, undefined) : assign(state, text, [], false);
  }
  return succeeds(state);
};

const alias: Builtin = (args, { state }) => {
  let aliased = state;
  for (const [, name, body] of args.flatMap(({ text }) => [...text.matchAll(/^([^=]+)=(.*)$/gs)])) {
    aliased = withFunction(aliased, name, parseScript(`${body} "$@"`));
  }
  // Only an interactive shell is sure to expand it.
  return [...succeeds(aliased), ...succeeds(state)];
};

const source: Builtin = ([file, ...args], context) => {
  const { state, scope, reader } = context;
  const script = file && scriptAt(pathFrom(state.cwd, file), context);
  if (!script) return mayFail(state);
  const inner = args.length > 0 ? { ...state, args: [state.args[0], ...args] } : state;
  const via = [...scope.via, file.text];
  const outcomes = reader.runScript(script, inner, { ...scope, inFunction: true, via });
  return outcomes.flatMap((outcome) => outcome.status === "return" ? mayFail(outcome.state) : [outcome]);
};

const trap: Builtin = (args, { state, scope, reader }) => {
  // A trap fires later, wherever the shell is by then.
  const [script, signal] = splitArguments(args, {}).operands;
  if (signal) reader.runText(script, { ...state, cwd: unknown("$PWD") }, scope);
  return succeeds(state);
};

const mapfile: Builtin = (args, { state, scope }) =>
  mayFail(forget(state, args.at(-1)?.text ?? "", [scope.stdin]));

const BUILTINS: Record<string, Builtin> = {
  ":": (_, { state }) => succeeds(state),
  true: (_, { state }) => succeeds(state),
  false: (_, { state }) => fails(state),
  exit: (_, { state }) => [{ state, status: "exit" }],
  return: (_, { state, scope }) => [{ state, status: "return" }, ...scope.inFunction ? [] : fails(state)],
  break: loopJump("break"),
  continue: loopJump("continue"),
  cd: moving("cd"),
  // In zsh and dash it is `cd`; bash has no such command.
  chdir: (args, context) => [...changeDirectory("cd", args, context), ...fails(context.state)],
  pushd: moving("pushd"),
  popd: moving("popd"),
  export: declaring(true),
  declare: declaring(false),
  typeset: declaring(false),
  local: declaring(false),
  readonly: declaring(false),
  let: (args, { state }) => mayFail(forget(state, joinWords(args, " ").text)),
  getopts: (args, { state }) => mayFail(forget(state, `${args[1]?.text ?? ""} OPTARG`, state.args)),
  mapfile,
  readarray: mapfile,
  eval: (args, { state, scope, reader }) => reader.runText(joinWords(args, " "), state, scope),
  ".": source,
  source,
  read,
  set,
  shift,
  unset,
  alias,
  trap,
};

const printfInto: Builtin = ([, name, ...args], { state }) =>
  succeeds(assign(state, name?.text ?? "", [printf(args) ?? unknown("$_", args)]));

export function builtinFor([name, first]: readonly Word[]): Builtin | undefined {
  if (name.text === "printf" && first?.text === "-v") return printfInto;
  return Object.hasOwn(BUILTINS, name.text) ? BUILTINS[name.text] : undefined;
}
