/** Other programs: each is shown to the observer, then followed into whatever it starts. */
import type { Invocation, Launch, Reader, Scope } from "./types.ts";
import { physical } from "./directories.ts";
import { printedBy } from "./output.ts";
import { contentOf } from "./redirects.ts";
import { newShell, type State } from "./state.ts";
import { joinWords, literal, oneOf, pathFrom, programOf, unknown, type Word } from "./word.ts";
import { launchesOf } from "./wrappers.ts";

const FOREIGN_SHEBANG = /^#!(?!.*\b(sh|bash|dash|zsh|ksh)\b)/;

/** A value with the content of the file that it stands for, where the observer will read that. */
export async function withContent(value: Word, { observer }: Reader): Promise<Word> {
  const text = value.file === undefined ? undefined : await observer.readScript?.(literal(value.file));
  return text === undefined ? value : literal(text);
}

export async function scriptAt(path: Word, { stdin }: Scope, reader: Reader): Promise<Word | undefined> {
  if (path.text === "/dev/stdin") return stdin;
  if (path.known) return await withContent(contentOf(path, reader), reader);
  const text = await reader.observer.readScript?.(path);
  return text === undefined ? undefined : literal(text);
}

async function follow(
  launch: Launch,
  parent: Invocation,
  caller: State,
  scope: Scope,
  reader: Reader,
): Promise<Word> {
  const cwd = launch.cwd ? physical(pathFrom(parent.cwd, launch.cwd)) : parent.cwd;
  const env = launch.env ?? parent.env;
  const label = launch.via ?? ("file" in launch ? launch.file.text : undefined);
  const inner = {
    ...reader.enter(scope),
    inLoop: false,
    inFunction: false,
    via: label ? [...scope.via, label] : scope.via,
  };
  if ("words" in launch) {
    return await runProgram(
      { ...parent, words: launch.words, cwd, env, writes: [], via: inner.via },
      caller,
      inner,
      reader,
    );
  }
  const isFile = "file" in launch;
  const script = isFile ? await scriptAt(pathFrom(cwd, launch.file), scope, reader) : launch.script;
  if (!script || (isFile && launch.needsShebang && FOREIGN_SHEBANG.test(script.text))) return unknown("$_");
  const args = isFile ? [launch.file, ...launch.args ?? []] : launch.args ?? [literal("sh")];
  // Exported functions reach a child; taking all of them errs towards reading more.
  const shell = {
    ...newShell(cwd, env, args),
    functions: caller.functions,
    output: caller.output && literal(""),
  };
  const outcomes = await reader.runText(
    script,
    shell,
    script === scope.stdin ? { ...inner, stdin: undefined } : inner,
  );
  return oneOf(outcomes.map(({ state }) => state.output ?? literal("")));
}

/** Reads one run of a program, and gives what it prints if the caller is listening. */
export async function runProgram(
  invocation: Invocation,
  caller: State,
  scope: Scope,
  reader: Reader,
): Promise<Word> {
  const effects = await reader.observer.command(invocation);
  const launches = [...effects?.launches ?? [], ...launchesOf(invocation)];
  const outputs: Word[] = [];
  for (const launch of launches) outputs.push(await follow(launch, invocation, caller, scope, reader));
  if (effects?.output) return effects.output;
  if (!caller.output && programOf(invocation.words[0]) !== "tee") return literal("");
  const wraps = launches.length === 1 && !("file" in launches[0]) &&
    programOf(invocation.words[0]) !== "find";
  return wraps ? joinWords(outputs) : printedBy(invocation, reader);
}
