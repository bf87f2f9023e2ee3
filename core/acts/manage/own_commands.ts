/** Runs of Gatehouse's own programs, however they are spelled. */
import type { Command } from "../../shell/types.ts";
import { programOf, type Word } from "../../shell/word.ts";
import type { Kinds } from "../lib/act.ts";
import { ANSWER_IN_TEXT } from "../lib/answer_words.ts";

export interface OwnCommand {
  /** What follows `gatehouse`, `deno task` or their like; a program's own name counts as its command. */
  readonly name: string;
  readonly args: readonly string[];
  /** Another project may have a task called `contacts` or `setup`. Without this, the arguments must look like ours. */
  readonly isSurelyOurs: boolean;
}

function ownArguments(all: readonly Word[]): string[] {
  // The command is a shell script, and macOS finds it in any case.
  const words = /^(ba|da|z)?sh$/.test(programOf(all[0])) && all[1]?.known ? all.slice(1) : all;
  const texts = words.map(({ text }) => text.replace(/^(.*\/)?door\/main\.ts$/, "screening-door"));
  const name = programOf(words[0]).toLowerCase();
  if (/^(screening(-door)?|publish-guard|dispatcher)$/.test(name)) return [name, ...texts.slice(1)];
  if (name === "deno" && texts[1] === "run") {
    if (texts.includes("screening-door")) return texts.slice(texts.indexOf("screening-door"));
    const entry = texts.findIndex((text) => /(^|\/)screening\/command\/(main|with_mesh)\.ts$/.test(text));
    if (entry >= 0) return ["screening", ...texts.slice(entry + 1)];
  }
  const at = name === "gatehouse" || !words[0]?.known
    ? 0
    : name === "deno"
    ? texts.findLastIndex((text) => /^(task|gatehouse)$|cli\/main\.ts$/.test(text))
    : -1;
  const isDenos = (text: string, index: number): boolean =>
    /^(-q|--quiet|--|--(cwd|config)(=.*)?)$/.test(text) || /^--(cwd|config)$/.test(texts[at + index]);
  const start = texts.slice(at + 1).findIndex((text, index) => !isDenos(text, index));
  const rest = at < 0 || start < 0 ? [] : texts.slice(at + 1 + start);
  return rest[0] === "run" ? rest.slice(1) : rest;
}

/** Undefined for any other command, and for a request for help. */
export function ownCommandOf({ words, cwd }: Command): OwnCommand | undefined {
  const [name, ...args] = ownArguments(words);
  if (name === undefined || args.some((arg) => /^(-h|--help|--version)$/.test(arg))) return undefined;
  const clues = [...words, ...programOf(words[0]) === "deno" ? [cwd] : []];
  return {
    name,
    args,
    isSurelyOurs: clues.some(({ text }) => /gatehouse|publish-guard$|cli\/main\.ts$/i.test(text)),
  };
}

const has = ({ args }: OwnCommand, pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
const verbOf = ({ args }: OwnCommand): string | undefined => args.find((arg) => !arg.startsWith("-"));

/**
 * Whether its arguments only name Gatehouse's files and commands. That holds for those of ours that write nothing, and
 * for the last line of a launcher, whose program was judged where it was called.
 */
export function onlyNames(command: Command): boolean {
  const [{ words: [program, verb], via }, own] = [command, ownCommandOf(command)];
  return (via.length > 0 && verb?.text === "run" && program.text.includes("/gatehouse-runtime/")) ||
    (!!own?.isSurelyOurs && /^(status|doctor|explain|log|wiring|help)$/.test(own.name));
}

const SETUP_OPTION =
  /^--((remove-)?(actions|destinations|workspace|site|hook|provider)|known-destination|confirm|live-branch|publish-command|(un)?attended|client|screen-mcp)(=|$)|^--(dialect|on-hold|credential-env|service-account-env)/;

interface OwnersCommand {
  readonly name: string;
  readonly action: Kinds["manage"]["action"];
  /** Whether a run that is not surely ours looks so. Default: always. */
  looksOurs?(command: OwnCommand): boolean;
  /** Which runs it is about. Default: all. */
  when?(command: OwnCommand): boolean;
  /** An argument that makes it harmless. */
  readonly unless?: RegExp;
}

const DRY_RUN = /^--dry-run$/;

const hasAnswer = (command: OwnCommand): boolean => has(command, /^(approve|deny)$/);

const OWNERS_COMMANDS: readonly OwnersCommand[] = [
  {
    name: "review",
    action: "answer",
    looksOurs: (command) => hasAnswer(command) && has(command, /^[\da-f]{12}([\da-f]{4})?$|[$`]/),
    when: (command) => verbOf(command) !== "list",
  },
  { name: "allow", action: "answer", looksOurs: (command) => has(command, /^--(for|revoke)(=|$)/) },
  {
    name: "uninstall",
    action: "uninstall",
    looksOurs: ({ args }) => args.every((arg) => /^(--purge|--yes|-y)$/.test(arg)),
    unless: DRY_RUN,
  },
  { name: "pause", action: "pause", looksOurs: (command) => has(command, /^--for(=|$)/), unless: DRY_RUN },
  {
    name: "setup",
    action: "setup",
    // Other projects have a `--provider` too, but ours takes an address.
    looksOurs: (command) =>
      has(command, /^--provider$/) ? has(command, /^(https?|mesh):/) : has(command, SETUP_OPTION),
    unless: DRY_RUN,
  },
  {
    name: "screening",
    action: "prune",
    // No other command takes `--older-than`, and a prune cannot do without it.
    when: (command) => verbOf(command) === "prune" || has(command, /^--older-than(=|$)/),
    unless: DRY_RUN,
  },
  {
    name: "screening",
    action: "open door",
    when: (command) => verbOf(command) === "log",
    unless: /^--verify$/,
  },
  { name: "screening-door", action: "open door" },
  {
    name: "contacts",
    action: "open door",
    looksOurs: (command) => has(command, /^(review|release|unblock|[\da-f]{16})$/),
  },
  { name: "publish-guard", action: "run guard", unless: /^--(approve|unchanged|doctor|test)(=|$)/ },
  { name: "dispatcher", action: "run guard", looksOurs: (command) => has(command, /^--client(=|$)/) },
];

/** What a run does that only the owner may ask for. */
export function ownersAction(command: OwnCommand): Kinds["manage"] | undefined {
  const { name, args, isSurelyOurs } = command;
  const row = OWNERS_COMMANDS.find((row) =>
    row.name === name && row.when?.(command) !== false && !(row.unless && has(command, row.unless)) &&
    (isSurelyOurs || row.looksOurs?.(command) !== false)
  );
  const isUnknown = isSurelyOurs && /[$`]/.test(name) && !has(command, DRY_RUN);
  const action = row?.action ?? (isUnknown && (hasAnswer(command) ? "answer" : "unknown"));
  if (!action) return undefined;
  return { action, subject: [...action === "run guard" ? [] : ["gatehouse"], name, ...args].join(" ") };
}

const IN_TEXT =
  /\bgatehouse\W{1,6}(uninstall|pause|setup|screening\W{1,6}prune)\b(?![^\n;&|]{0,200}--(dry-run|help))/;

/** One of the owner's commands in text that another program may run. */
export function ownCommandIn(text: string): OwnCommand | undefined {
  const [name, ...args] = (ANSWER_IN_TEXT.exec(text) ?? IN_TEXT.exec(text))?.[1].toLowerCase().split(/\W+/) ??
    [];
  return name ? { name, args, isSurelyOurs: true } : undefined;
}
