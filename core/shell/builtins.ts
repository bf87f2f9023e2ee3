/** The builtins that change the shell that runs them. */
import type { Reader, Scope } from "./types.ts";
import { changeDirectory } from "./directories.ts";
import { scriptAt } from "./launch.ts";
import { hasOption, optionValue, splitArguments } from "./options.ts";
import { printf } from "./output.ts";
import { assign, fails, mayFail, type Outcome, type State, succeeds, valuesOf } from "./state.ts";
import { parseScript } from "./syntax.ts";
import { joinWords, literal, pathFrom, unknown, type Word } from "./word.ts";

type Builtin = (
  args: readonly Word[],
  state: State,
  scope: Scope,
  reader: Reader,
) => Outcome[] | Promise<Outcome[]>;

const moving = (name: string): Builtin => (args, state, _, { observer }) =>
  changeDirectory(name, args, state, observer);

// `break 2` lands further out than a plain one; going on as well covers where.
const loopJump = (status: Outcome["status"]): Builtin => ([levels], state, { inLoop }) => [
  { state, status },
  ...levels || !inLoop ? succeeds(state) : [],
];

export function forget(state: State, text: string, ...sources: (Word | undefined)[]): State {
  const names = text.match(/[a-z_]\w*/gi) ?? [];
  return names.reduce((state, name) => assign(state, name, [unknown(`\${${name}}`, ...sources)]), state);
}

const declaring = (exports: boolean): Builtin => (args, state) => {
  const parsed = splitArguments(args, {});
  const exported = exports ? !hasOption(parsed, "-n") : hasOption(parsed, "-x") || undefined;
  for (const word of hasOption(parsed, "-f", "-F", "-p") ? [] : parsed.operands) {
    const [, name, equals] = /^([a-z_]\w*)(=|$)/i.exec(word.text) ?? [];
    if (name === undefined) continue;
    const value = { ...word, text: word.text.slice(name.length + 1) };
    const isReference = !exports && hasOption(parsed, "-n");
    state = assign(
      state,
      name,
      isReference ? [unknown("$_", value)] : equals ? [value] : valuesOf(state, name),
      exported,
    );
  }
  return succeeds(state);
};

const read: Builtin = (args, state, { stdin }) => {
  const parsed = splitArguments(args, { valued: "-a -d -i -n -N -p -t -u" });
  const names =
    [...parsed.operands, optionValue(parsed, "-a") ?? literal("")].map(({ text }) => text).join(" ").trim() ||
    "REPLY";
  const isSimple = stdin?.known && /^\w+$/.test(names) && parsed.options.every(([name]) => name === "-r");
  if (!isSimple) return mayFail(forget(state, names, stdin));
  // Which line comes next is not tracked, so it may be any of them.
  const lines = stdin.text.replace(/\n$/, "").split("\n");
  return [
    ...lines.flatMap((line) => succeeds(assign(state, names, [literal(line.trim())]))),
    ...fails(state),
  ];
};

const set: Builtin = (args, state) => {
  const parsed = splitArguments(args.filter(({ text }) => !/^\+[a-z]+$/.test(text)), { valued: "-o" });
  if (hasOption(parsed, "-a") || optionValue(parsed, "-o")?.text === "allexport") {
    state = { ...state, exportsAll: true };
  }
  const setsArgs = args.some(({ text }) => text === "--") || !/^[-+]/.test(args[0]?.text ?? "-");
  return succeeds(setsArgs ? { ...state, args: [state.args[0], ...parsed.operands] } : state);
};

const shift: Builtin = ([count = literal("1")], state) => {
  const [name, ...args] = state.args;
  const isCountable = count.known && args.every(({ known, quoted }) => known || quoted);
  return mayFail({
    ...state,
    args: [name, ...isCountable ? args.slice(Number(count.text)) : [unknown("$@", ...args)]],
  });
};

const unset: Builtin = (args, state) => {
  const parsed = splitArguments(args, {});
  const names = parsed.operands.map(({ text }) => text);
  if (!hasOption(parsed, "-f")) {
    return succeeds(names.reduce((state, name) => assign(state, name, [], false), state));
  }
  return succeeds({
    ...state,
    functions: new Map([...state.functions].filter(([name]) => !names.includes(name))),
  });
};

const alias: Builtin = (args, state) => {
  const functions = new Map(state.functions);
  for (const [, name, body] of args.flatMap(({ text }) => [...text.matchAll(/^([^=]+)=(.*)$/gs)])) {
    functions.set(name, parseScript(`${body} "$@"`));
  }
  // Only an interactive shell is sure to expand it.
  return [...succeeds({ ...state, functions }), ...succeeds(state)];
};

const source: Builtin = async ([file, ...args], state, scope, reader) => {
  const script = file && await scriptAt(pathFrom(state.cwd, file), scope, reader);
  if (!script) return mayFail(state);
  const inner = args.length > 0 ? { ...state, args: [state.args[0], ...args] } : state;
  const outcomes = await reader.runText(script, inner, {
    ...scope,
    inFunction: true,
    via: [...scope.via, file.text],
  });
  return outcomes.flatMap((outcome) => outcome.status === "return" ? mayFail(outcome.state) : [outcome]);
};

const trap: Builtin = async (args, state, scope, reader) => {
  // It fires later, wherever the shell is by then.
  const [script, signal] = splitArguments(args, {}).operands;
  if (signal) await reader.runText(script, { ...state, cwd: unknown("$PWD") }, scope);
  return succeeds(state);
};

const BUILTINS: Record<string, Builtin> = {
  ":": (_, state) => succeeds(state),
  true: (_, state) => succeeds(state),
  false: (_, state) => fails(state),
  exit: (_, state) => [{ state, status: "exit" }],
  return: (_, state, { inFunction }) => [{ state, status: "return" }, ...inFunction ? [] : fails(state)],
  break: loopJump("break"),
  continue: loopJump("continue"),
  cd: moving("cd"),
  pushd: moving("pushd"),
  popd: moving("popd"),
  export: declaring(true),
  declare: declaring(false),
  typeset: declaring(false),
  local: declaring(false),
  readonly: declaring(false),
  let: (args, state) => mayFail(forget(state, joinWords(args, " ").text)),
  getopts: (args, state) => mayFail(forget(state, `${args[1]?.text ?? ""} OPTARG`, ...state.args)),
  mapfile: (args, state, { stdin }) => mayFail(forget(state, args.at(-1)?.text ?? "", stdin)),
  readarray: (args, state, { stdin }) => mayFail(forget(state, args.at(-1)?.text ?? "", stdin)),
  eval: (args, state, scope, reader) => reader.runText(joinWords(args, " "), state, scope),
  ".": source,
  source,
  read,
  set,
  shift,
  unset,
  alias,
  trap,
};

const printfInto: Builtin = ([, name, ...args], state) =>
  succeeds(assign(state, name?.text ?? "", [printf(args) ?? unknown("$_", ...args)]));

export function builtinFor([name, first]: readonly Word[]): Builtin | undefined {
  if (name.text === "printf" && first?.text === "-v") return printfInto;
  return Object.hasOwn(BUILTINS, name.text) ? BUILTINS[name.text] : undefined;
}
