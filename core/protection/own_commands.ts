/** Runs of Gatehouse's own programs, however they are spelled. */
import { CLIENTS } from "../clients/mod.ts";
import { quoted } from "../lib/text.ts";
import { leavesOperandsAlone } from "../shell/possible_writes.ts";
import { READERS } from "../shell/read_only.ts";
import type { Command } from "../shell/types.ts";
import { programOf, type Word } from "../shell/word.ts";
import type { Change } from "./changes.ts";

export interface OwnCommand {
  /** What follows `gatehouse`, `deno task` or their like; a program's own name counts as its command. */
  readonly name?: string;
  readonly args: readonly string[];
  /** Another project may have a task called `contacts` or `setup`. Without this, the arguments must look like ours. */
  readonly isSurelyOurs: boolean;
}

function ownArguments(all: readonly Word[]): string[] {
  // The command is a shell script, and macOS finds it in any case.
  const words = /^(ba|da|z)?sh$/.test(programOf(all[0])) && all[1]?.known ? all.slice(1) : all;
  const texts = words.map(({ text }) => text.replace(/^(.*\/)?door\/main\.ts$/, "screening-door"));
  const name = programOf(words[0]).toLowerCase();
  if (/^(screening(-door)?|publish-guard)$/.test(name)) return [name, ...texts.slice(1)];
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

export function opensDoor(command: OwnCommand): boolean {
  const { name, args, isSurelyOurs } = command;
  if (name === "contacts") return isSurelyOurs || has(command, /^(review|release|unblock|[\da-f]{16})$/);
  if (name !== "screening") return name === "screening-door";
  return args.find((arg) => !arg.startsWith("-")) === "log" && !has(command, /^--verify$/);
}

/** No other command takes `--older-than`, and a prune cannot do without it. */
function prunesRecords(command: OwnCommand): boolean {
  const word = command.args.find((arg) => !arg.startsWith("-"));
  return command.name === "screening" && !has(command, /^--dry-run$/) &&
    (word === "prune" || has(command, /^--older-than(=|$)/));
}

function changesScreening(command: OwnCommand): boolean {
  const { name, isSurelyOurs } = command;
  if (has(command, /^--dry-run$/)) return false;
  if (name !== "setup") return name === "uninstall" && isSurelyOurs;
  return has(command, /^--(dialect|on-hold|credential-env|service-account-env)/) ||
    (has(command, /^--provider/) && (isSurelyOurs || has(command, /(^|=)(https?|mesh):/)));
}

/** Commands that write nothing, whatever they name. */
export const READING_COMMANDS = ["status", "doctor", "explain", "log", "wiring", "help"];

const SETUP_OPTION =
  /^--((remove-)?(workspace|site|hook|provider)|confirm|live-branch|publish-command|(un)?attended|client|screen-mcp|dialect|credential-env)(=|$)/;

const OWNERS_COMMANDS: Record<string, { effect: string; looksOurs(command: OwnCommand): boolean }> = {
  uninstall: {
    effect: "That removes every guard.",
    looksOurs: ({ args }) => args.every((arg) => /^(--purge|--yes|-y)$/.test(arg)),
  },
  pause: { effect: "That turns guards off for a time.", looksOurs: (command) => has(command, /^--for(=|$)/) },
  setup: {
    effect: "That can change what is guarded, and who approves.",
    looksOurs: (command) =>
      has(command, SETUP_OPTION) && !has(command, /^--provider$/) || changesScreening(command),
  },
  "publish-guard": {
    effect: "Run by hand on a made-up call, publish-guard could take the agent's word for the owner's.",
    looksOurs: () => true,
  },
};

/** A run that only the owner may ask for. The publication gate has its own rule for an approval. */
export function ownersCommand(command: OwnCommand): Change | undefined {
  const { name = "", args, isSurelyOurs } = command;
  if (prunesRecords(command)) {
    return {
      act: `run ${quoted(["gatehouse", name, ...args].join(" "), 160)}`,
      effect: "That removes screening's records for good.",
      instead: "With --dry-run it passes, and shows what would be removed.",
    };
  }
  const isFree = has(command, name === "publish-guard" ? /^--(approve|doctor|test)(=|$)/ : /^--dry-run$/);
  const isUnknown = isSurelyOurs && /[$`]/.test(name);
  const rule = Object.hasOwn(OWNERS_COMMANDS, name) ? OWNERS_COMMANDS[name] : undefined;
  if (isFree || !(rule ? isSurelyOurs || rule.looksOurs(command) : isUnknown)) return undefined;
  return {
    act: `run ${quoted([...name === "publish-guard" ? [] : ["gatehouse"], name, ...args].join(" "), 160)}`,
    effect: rule?.effect ?? "Which command that is will not be known until it runs.",
    instead: name === "setup" || name === "uninstall"
      ? "With --dry-run it passes, and shows what would change."
      : undefined,
  };
}

export function recordsApproval(invocation: Command): boolean {
  const { words } = invocation;
  if (READING_COMMANDS.includes(ownCommandOf(invocation)?.name ?? "") || leavesOperandsAlone(invocation)) {
    return false;
  }
  const has = (pattern: RegExp, from: number = 0): boolean =>
    words.some(({ text }, index) => index >= from && pattern.test(text));
  if (has(/^(--help|-h)$/) && !has(/^--(summary|quote)/)) return false;
  const follows = (argument: RegExp, program: RegExp): boolean => {
    const at = words.findIndex((word) => !word.known || program.test(programOf(word)));
    return at >= 0 && has(argument, at + 1);
  };
  return follows(/^--approve(=|$)/, /^publish[-_]guard/) || follows(/^approve$/, /^(gatehouse|deno)/);
}

/** Also behind a runner, as in `npx @scope/NAME@latest`, or when the program is a variable. */
export function sendsPrompt({ words }: Command): boolean {
  if (READERS.has(programOf(words[0]))) return false;
  return CLIENTS.some(({ name, promptCommand }) => {
    const at = promptCommand ? words.findIndex(({ text }) => text === promptCommand) : -1;
    return at > 0 &&
      (!words[0].known || words.slice(0, at).some((word) => programOf(word).split(/[@.]/)[0] === name));
  });
}
