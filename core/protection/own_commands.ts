/** Runs of Gatehouse's own programs, however they are spelled. */
import type { Invocation } from "../shell/types.ts";
import { programOf, type Word } from "../shell/word.ts";

export interface OwnCommand {
  /** What follows `gatehouse`, `deno task` or their like; a program's own name counts as its command. */
  readonly name?: string;
  readonly args: readonly string[];
  /** Another project may have a task called `contacts` or `setup`. Without this, the arguments must look like ours. */
  readonly isSurelyOurs: boolean;
}

function ownArguments(words: readonly Word[]): string[] {
  const texts = words.map(({ text }) => text.replace(/^(.*\/)?door\/main\.ts$/, "screening-door"));
  const name = programOf(words[0]);
  if (/^screening(-door)?$/.test(name)) return [name, ...texts.slice(1)];
  if (name === "deno" && texts[1] === "run" && texts.includes("screening-door")) {
    return texts.slice(texts.indexOf("screening-door"));
  }
  const at = name === "gatehouse" || !words[0]?.known
    ? 0
    : name === "deno"
    ? texts.findLastIndex((text) => /^(task|gatehouse)$|cli\/main\.ts$/.test(text))
    : -1;
  const rest = at < 0 ? [] : texts.slice(at + 1).filter((text) => !/^(-q|--quiet)$/.test(text));
  return rest[0] === "run" ? rest.slice(1) : rest;
}

/** Undefined for any other command, and for a request for help. */
export function ownCommandOf({ words, cwd }: Invocation): OwnCommand | undefined {
  const [name, ...args] = ownArguments(words);
  if (name === undefined || args.some((arg) => /^(-h|--help|--version)$/.test(arg))) return undefined;
  const clues = [...words, ...programOf(words[0]) === "deno" ? [cwd] : []];
  return { name, args, isSurelyOurs: clues.some(({ text }) => /gatehouse/i.test(text)) };
}

const has = ({ args }: OwnCommand, pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));

export function opensDoor(command: OwnCommand): boolean {
  const { name, args, isSurelyOurs } = command;
  if (name === "contacts") return isSurelyOurs || has(command, /^(review|release|unblock|[\da-f]{16})$/);
  if (name !== "screening") return name === "screening-door";
  return args.find((arg) => !arg.startsWith("-")) === "log" && !has(command, /^--verify$/);
}

export function changesScreening(command: OwnCommand): boolean {
  const { name, isSurelyOurs } = command;
  if (has(command, /^--dry-run$/)) return false;
  if (name !== "setup") return name === "uninstall" && isSurelyOurs;
  return has(command, /^--(dialect|credential-env|service-account-env)/) ||
    (has(command, /^--provider/) && (isSurelyOurs || has(command, /(^|=)(https?|mesh):/)));
}

export function recordsApproval({ words }: Invocation): boolean {
  const has = (pattern: RegExp, from: number = 0): boolean =>
    words.some(({ text }, index) => index >= from && pattern.test(text));
  if (has(/^(--help|-h)$/) && !has(/^--(summary|quote)/)) return false;
  const follows = (argument: RegExp, program: RegExp): boolean => {
    const at = words.findIndex((word) => !word.known || program.test(programOf(word)));
    return at >= 0 && has(argument, at + 1);
  };
  return follows(/^--approve(=|$)/, /^publish[-_]guard/) || follows(/^approve$/, /^(gatehouse|deno)/);
}
