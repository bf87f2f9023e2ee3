/** What can be said of a command whose writes its arguments do not spell out. */
import { READERS } from "./read_only.ts";
import type { Command } from "./types.ts";
import { programOf, traceOf } from "./word.ts";
import { isWrapper } from "./wrappers.ts";
import { writesOf } from "./writes.ts";

const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php|osascript|awk)$/;
const NAMES_WITHOUT_WRITING = ["gh", "awk", "sort", "uniq"];

/** Programs that only read, unless their arguments match. */
const READS_UNLESS = new Map(Object.entries({
  awk: /inplace|>|system\s*\(/,
  sort: /(^| )(-\w*o|--o)/,
  uniq: /(^| )[^-\d]\S* [^-]/,
  yq: /(^| )(-\w*i|--in)/,
  xxd: /(^| )-r|(^| )[^-\d]\S* [^-]/,
  tar: /^-?[a-z]*x|(^| )(-[a-z]*x|--extract|--get|--remove-files)|f \S*\/\.(gatehouse|synthesis)\//,
}));

const argumentsOf = ({ words }: Command): string => words.slice(1).map(({ text }) => text).join(" ");

/** Whether a command's operands are only data to it, or are the business of the command that it starts. */
export function leavesOperandsAlone(command: Command): boolean {
  const name = programOf(command.words[0]);
  if (name === "git") return writesOf(command) === undefined;
  return READERS.has(name) || NAMES_WITHOUT_WRITING.includes(name) || (isWrapper(name) && name !== "find") ||
    /^-m json\.tool (--\S+ )*\S+$/.test(argumentsOf(command));
}

export function onlyReads(command: Command): boolean {
  const writing = READS_UNLESS.get(programOf(command.words[0]));
  return writing ? !writing.test(argumentsOf(command)) : leavesOperandsAlone(command);
}

/** What an interpreter is handed. */
export function foreignCode({ words: [program, ...args], stdin }: Command): string {
  return INTERPRETER.test(programOf(program)) ? traceOf([...args, stdin]) : "";
}
