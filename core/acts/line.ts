/** The shell commands in a call, whether of a client's own shell or of an MCP tool that runs them. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, isKind } from "../clients/tools.ts";
import { fieldsOf, isObject, type JsonObject, textOf } from "../lib/json.ts";
import { shellLine } from "../lib/quote.ts";
import { wordsIn } from "./lib/words.ts";

const SHELL_LANGUAGE = /^(shell|(ba|z|da|k)?sh)$/i;
const RUNNING_WORDS = /^(shell|terminal|process|bash|tmux|pty)$/;
/** A tool that is named for keeping or finding text only holds a command, unless it is named for running too. */
const KEEPING_WORDS =
  /^(save|store|remember|record|add|create|update|search|find|get|list|explain|check|lint)$/;
const STARTING_WORDS = /^(run|exec(ute)?|start|spawn|launch|job|task|session|container|sandbox)s?$/;
/** A tool for mail or files may have a `command` that picks what it does. */
const IS_ONE_WORD = /^\w*$/;

function linesIn(fields: JsonObject, isForProcesses: boolean): string[] {
  const { command, cmd, args, commands, language, code, script, input, text, keys } = fields;
  const given = command ?? cmd;
  const isWords = (value: unknown): value is string[] =>
    Array.isArray(value) && value.every((word) => typeof word === "string");
  const line = isWords(given) ? shellLine(given) : textOf(given);
  const whole = line && isWords(args) && args.length > 0 ? `${line} ${shellLine(args)}` : line;
  return [
    whole && (isForProcesses || !IS_ONE_WORD.test(whole)) ? whole : undefined,
    ...Array.isArray(commands)
      ? commands.flatMap((one) => isObject(one) ? linesIn(one, true) : textOf(one))
      : [],
    SHELL_LANGUAGE.test(String(language)) ? textOf(code ?? script) : undefined,
    ...isForProcesses ? [script, input, text, keys].map(textOf) : [],
  ].filter((one) => one !== undefined);
}

/** The text that a call gives a shell, if it gives one any. */
export function lineIn(call: ToolCall): string | undefined {
  if (isKind(call, "shell")) return commandOf(call);
  if (isKind(call, "edit")) return undefined;
  const words = wordsIn(call.tool);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  const isForProcesses = has(RUNNING_WORDS);
  if (has(KEEPING_WORDS) && !isForProcesses && !has(STARTING_WORDS)) return undefined;
  const lines = linesIn(fieldsOf(call.input), isForProcesses);
  return lines.length > 0 ? lines.join("\n") : undefined;
}
