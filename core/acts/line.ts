/** The shell commands in a call, whether of a client's own shell or of an MCP tool that runs commands or code. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, isKind } from "../clients/tools.ts";
import { fieldsOf, isObject, type JsonObject, textOf } from "../lib/json.ts";
import { shellLine, shellWord } from "../lib/quote.ts";
import { ANY_INTERPRETER, interpreterOf, OTHER_SHELLS } from "../shell/languages.ts";
import { wordsIn } from "./lib/words.ts";
import { callsIn } from "./tools/mod.ts";

const POSIX_SHELL = /^(shell|shellscript|(ba|z|da|k)?sh)$/;
const RUNS = /\b(run|exec(ute)?|eval(uate)?|start|spawn|launch|repl|interpreter)\b/;
const PROCESSES = /\b(shell|terminal|bash|tmux|pty)\b|\w process\b|^process$/;
/** A tool that is named for finding or keeping text only holds a command, unless it is named for running too. */
const HOLDS_TEXT =
  /\b(search|find|get|list|explain|check|lint|format|highlight|analy[sz]e|index|remember|snippet|note|memory|history|slash)\b/;
/** These verbs run a command only where they make something that runs. */
const MAKES = /\b(save|store|record|add|create|update)\b/;
const RUNNABLE = /\b(job|task|session|container|sandbox|run|start|launch)s?\b/;
/** A tool for mail or files may have a `command` that picks what it does. */
const IS_ONE_WORD = /^\w*$/;
const PART_FOLDERS = ["cwd", "workdir", "working_directory", "workingDirectory"];

/** What a tool's name says of its arguments. */
interface Purpose {
  /** Whether any text is typed into a shell. */
  readonly isForProcesses: boolean;
  readonly runs: boolean;
  /** The program for the language that it names. */
  readonly interpreter?: string;
}

/** Code in another language, as the command that would run it. */
const handedTo = (interpreter: string | undefined, code: string | undefined): string | undefined =>
  code && interpreter ? `${interpreter} <<< ${shellWord(code)}` : code;

const asShell = (program: string | undefined): string | undefined =>
  OTHER_SHELLS.find((one) => one === program);

function linesIn(
  fields: JsonObject,
  { isForProcesses, runs, interpreter }: Purpose,
  isPart = false,
): string[] {
  const { command, cmd, args, commands, language, shell, code, script, input, text, keys } = fields;
  const given = command ?? cmd ?? fields.cli_command;
  const isWords = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((word) => typeof word === "string");
  const line = isWords(given) ? shellLine(given) : textOf(given);
  const whole = line && isWords(args) && args.length > 0 ? `${line} ${shellLine(args)}` : line;
  const named = textOf(language ?? shell)?.toLowerCase().replace(/^.*[/\\]|\.exe$/gs, "");
  const isPosix = POSIX_SHELL.test(named ?? "");
  const program = named ? interpreterOf(named) : interpreter;
  const typed = [
    whole && (isForProcesses || !IS_ONE_WORD.test(whole)) ? whole : undefined,
    ...isForProcesses ? [input, text, keys].map(textOf) : [],
  ];
  const source = textOf(code ?? script);
  const lines = [
    ...typed.map((line) => handedTo(asShell(program), line)),
    ...Array.isArray(commands)
      ? commands.flatMap((one) =>
        linesIn(
          isObject(one) ? one : { command: one },
          { isForProcesses: true, runs, interpreter: program },
          true,
        )
      )
      : [],
    isPosix || (isForProcesses && !named && !program)
      ? source
      : runs || isForProcesses
      ? handedTo(program ?? ANY_INTERPRETER, source)
      : undefined,
  ].filter((one) => one !== undefined);
  // The call's own folder is where reading starts.
  const folder = isPart && PART_FOLDERS.map((key) => textOf(fields[key])).find(Boolean);
  if (!folder) return lines;
  const path = folder.startsWith("~/") ? `~/${shellWord(folder.slice(2))}` : shellWord(folder);
  return lines.map((line) => `(cd ${path} && eval ${shellWord(line)})`);
}

function ownLines(call: ToolCall, isInner: boolean): string[] {
  if (isKind(call, "shell")) return [commandOf(call)];
  if (isKind(call, "edit")) return [];
  // A server may be named for a terminal, and still have tools that only search it.
  const own = call.readings.map(({ name }) => wordsIn(name).join(" ")).join(" ");
  const runs = RUNS.test(own);
  if (!runs && (HOLDS_TEXT.test(own) || (MAKES.test(own) && !RUNNABLE.test(own) && !PROCESSES.test(own)))) {
    return [];
  }
  const words = wordsIn(
    call.tool.replace(/PowerShell|AppleScript|JavaScript/g, (name) => `_${name.toLowerCase()}_`),
  );
  const interpreter = words.filter((word) => !/^(batch|cmd|node|expect)$/.test(word)).map(interpreterOf)
    .findLast(Boolean);
  const isForProcesses = PROCESSES.test(own) || asShell(interpreter) !== undefined ||
    call.readings.some(({ server = "" }) => PROCESSES.test(wordsIn(server).join(" ")));
  return linesIn(fieldsOf(call.input), {
    isForProcesses,
    runs: runs || interpreter !== undefined,
    interpreter,
  }, isInner);
}

/** Each text that a call gives a shell. */
export const linesOf = (call: ToolCall): string[] =>
  callsIn(call).flatMap((one) => ownLines(one, one !== call));

/** All of that as one text, if there is any. */
export function lineIn(call: ToolCall): string | undefined {
  const lines = linesOf(call);
  return lines.length > 0 ? lines.join("\n") : undefined;
}
