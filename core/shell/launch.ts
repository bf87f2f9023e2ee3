/** Other programs: each is shown to the observer, then followed into whatever it starts. */
import type { Invocation, Launch, Scope, Walker } from "./types.ts";
import { physical } from "./directories.ts";
import { printedBy } from "./output.ts";
import { contentOf } from "./redirects.ts";
import { newShell, type State } from "./state.ts";
import { joinWords, literal, oneOf, pathFrom, programOf, unknown, type Word } from "./word.ts";
import { launchesOf } from "./wrappers.ts";

const FOREIGN_SHEBANG = /^#!(?!.*\b(sh|bash|dash|zsh|ksh)\b)/;

/** A value with the content of the file that it stands for, where the observer will read that. */
export async function withContent(value: Word, { observer }: Walker): Promise<Word> {
  const text = value.file === undefined ? undefined : await observer.readScript?.(literal(value.file));
  return text === undefined ? value : literal(text);
}

export async function scriptAt(path: Word, { stdin }: Scope, walker: Walker): Promise<Word | undefined> {
  if (path.text === "/dev/stdin") return stdin;
  if (path.known) return await withContent(contentOf(path, walker), walker);
  const text = await walker.observer.readScript?.(path);
  return text === undefined ? undefined : literal(text);
}

async function follow(
  launch: Launch,
  parent: Invocation,
  caller: State,
  scope: Scope,
  walker: Walker,
): Promise<Word> {
  const cwd = launch.cwd ? physical(pathFrom(parent.cwd, launch.cwd)) : parent.cwd;
  const env = launch.env ?? parent.env;
  const label = launch.via ?? ("file" in launch ? launch.file.text : undefined);
  const inner = {
    ...walker.enter(scope),
    inLoop: false,
    inFunction: false,
    via: label ? [...scope.via, label] : scope.via,
  };
  if ("words" in launch) {
    return await runProgram(
      { ...parent, words: launch.words, cwd, env, writes: [], via: inner.via },
      caller,
      inner,
      walker,
    );
  }
  const isFile = "file" in launch;
  const script = isFile ? await scriptAt(pathFrom(cwd, launch.file), scope, walker) : launch.script;
  if (!script || (isFile && launch.needsShebang && FOREIGN_SHEBANG.test(script.text))) return unknown("$_");
  const args = isFile ? [launch.file, ...launch.args ?? []] : launch.args ?? [literal("sh")];
  // Exported functions reach a child; taking all of them errs towards reading more.
  const shell = {
    ...newShell(cwd, env, args),
    functions: caller.functions,
    output: caller.output && literal(""),
  };
  const endings = await walker.runText(
    script,
    shell,
    script === scope.stdin ? { ...inner, stdin: undefined } : inner,
  );
  return oneOf(endings.map(({ state }) => state.output ?? literal("")));
}

/** Reads one run of a program, and gives what it prints if the caller is listening. */
export async function runProgram(
  invocation: Invocation,
  caller: State,
  scope: Scope,
  walker: Walker,
): Promise<Word> {
  const insight = await walker.observer.command(invocation);
  const launches = [...insight?.launches ?? [], ...launchesOf(invocation)];
  const outputs: Word[] = [];
  for (const launch of launches) outputs.push(await follow(launch, invocation, caller, scope, walker));
  if (insight?.output) return insight.output;
  if (!caller.output && programOf(invocation.words[0]) !== "tee") return literal("");
  const wraps = launches.length === 1 && !("file" in launches[0]) &&
    programOf(invocation.words[0]) !== "find";
  return wraps ? joinWords(outputs) : printedBy(invocation, walker);
}
