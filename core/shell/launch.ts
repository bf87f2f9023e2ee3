/** Other programs: each is shown to the observer, then followed into whatever it starts. */
import { physical } from "./directories.ts";
import { ITEM_COST } from "./limits.ts";
import { printedBy } from "./output.ts";
import { contentOf } from "./redirects.ts";
import { newShell } from "./state.ts";
import type { Context, Invocation, Launch, Reader } from "./types.ts";
import { lengthOf, literal, oneOf, pathFrom, programOf, unknown, type Word } from "./word.ts";
import { launchesOf } from "./wrappers.ts";

const FOREIGN_SHEBANG = /^#!(?!.*\b(sh|bash|dash|zsh|ksh)\b)/;
const SH_SHEBANG = /^#!.*\b(sh|bash|dash)\b/;

/** A value with the content of the file that it stands for, where the observer will read that. */
export function withContent(value: Word, { observer }: Reader): Word {
  const text = value.file === undefined ? undefined : observer.readScript?.(literal(value.file));
  return text === undefined ? value : literal(text);
}

export function scriptAt(path: Word, { scope, reader }: Context): Word | undefined {
  if (path.text === "/dev/stdin") return scope.stdin;
  if (path.known) return withContent(contentOf(path, reader), reader);
  const text = reader.observer.readScript?.(path);
  return text === undefined ? undefined : literal(text);
}

function follow(launch: Launch, parent: Invocation, context: Context): Word {
  const { state: caller, scope, reader } = context;
  const cwd = launch.cwd ? physical(pathFrom(parent.cwd, launch.cwd)) : parent.cwd;
  const env = launch.env ?? parent.env;
  const label = launch.via ?? ("file" in launch ? launch.file.text : undefined);
  const via = label ? [...scope.via, label] : scope.via;
  const inner = { ...reader.enter(scope), inLoop: false, inFunction: false, via, parent };
  if ("words" in launch) {
    const invocation = { ...parent, words: launch.words, cwd, env, writes: [], via, parent };
    reader.spend((launch.words.length + 1) * ITEM_COST + lengthOf(launch.words));
    return runProgram(invocation, { ...context, scope: inner });
  }
  if ("foreign" in launch) {
    reader.spend(launch.foreign.length);
    reader.observer.unreadable(launch.foreign, via, parent, { isForeign: true });
    return unknown("$_");
  }
  const isFile = "file" in launch;
  const script = isFile ? scriptAt(pathFrom(cwd, launch.file), context) : launch.script;
  // With no first line to read, only its name tells a script from any other program.
  const isUnseen = !script?.known && isFile &&
    (!launch.needsShebang || /\.(ba|z)?sh$/.test(launch.file.text));
  if (isUnseen && reader.observer.isDenied?.(pathFrom(cwd, launch.file))) {
    reader.observer.unreadable("", via, parent, {
      limit: "that is in a folder of secrets, which no guard reads",
    });
  }
  if (!script || (isFile && launch.needsShebang && FOREIGN_SHEBANG.test(script.text))) return unknown("$_");
  const args = isFile ? [launch.file, ...launch.args ?? []] : launch.args ?? [literal("sh")];
  // Exported functions reach a child; taking all of them errs towards reading more.
  const shell = {
    ...newShell(cwd, env, args),
    functions: caller.functions,
    output: caller.output && literal(""),
  };
  const stdin = script === scope.stdin ? undefined : scope.stdin;
  const isSh = launch.isSh ?? SH_SHEBANG.test(script.text);
  const outcomes = reader[label ? "runScript" : "runText"](script, shell, { ...inner, stdin, isSh });
  return oneOf(outcomes.map(({ state }) => state.output ?? literal("")));
}

/** The scripts that a bare name may be, in the folders that the command has put on PATH. */
function scriptsOnPath({ words: [program, ...args], env }: Invocation, reader: Reader): Launch[] {
  const path = env.get("PATH");
  if (!path || !program?.known || program.text.includes("/")) return [];
  const folders = path.text.split(":").filter((folder) => !/^\$\{?(PATH|_)\}?$/.test(folder));
  reader.spend(path.text.length + folders.length * (ITEM_COST + program.text.length));
  return folders.map((folder) => {
    const text = `${folder || "."}/${program.text}`;
    return {
      file: path.known || !/[$`]/.test(folder) ? literal(text) : unknown(text),
      args,
      needsShebang: true,
    };
  });
}

/** Reads one run of a program, and gives what it prints if the caller is listening. */
export function runProgram(invocation: Invocation, context: Context): Word {
  const name = programOf(invocation.words[0]);
  const effects = context.reader.show(invocation, context.scope);
  const outputs: Word[] = [];
  let runsFile = false;
  for (const launches of [effects?.launches ?? [], launchesOf(invocation)]) {
    for (const launch of launches) {
      runsFile ||= "file" in launch;
      outputs.push(follow(launch, invocation, context));
    }
  }
  for (const launch of scriptsOnPath(invocation, context.reader)) follow(launch, invocation, context);
  if (effects?.output) return effects.output;
  if (!context.state.output && name !== "tee") return literal("");
  return outputs.length === 1 && !runsFile && name !== "find"
    ? outputs[0]
    : printedBy(invocation, context.reader);
}
