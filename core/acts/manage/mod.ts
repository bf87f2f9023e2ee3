/** The commands that act on Gatehouse itself, or on what makes a client or git run it. */
import type { Client } from "../../clients/lib/client.ts";
import { CLIENTS } from "../../clients/mod.ts";
import type { Host, UserEnv } from "../../lib/host.ts";
import { foreignCode, leavesOperandsAlone, onlyReads } from "../../shell/programs.ts";
import { READERS } from "../../shell/read_only.ts";
import type { Command, Invocation } from "../../shell/types.ts";
import { programOf } from "../../shell/word.ts";
import { writesOf } from "../../shell/writes.ts";
import type { Found, Kinds } from "../lib/act.ts";
import type { Machine } from "../lib/machine.ts";
import { gitSetting } from "./git_settings.ts";
import { onlyNames, ownCommandIn, ownCommandOf, ownersAction } from "./own_commands.ts";

const lineOf = (words: Command["words"]): string => words.map(({ text }) => text).join(" ");

function recordsApproval(command: Command): boolean {
  const { words } = command;
  const has = (pattern: RegExp, from: number = 0): boolean =>
    words.some(({ text }, index) => index >= from && pattern.test(text));
  if (has(/^(--help|-h)$/) && !has(/^--(summary|quote)/)) return false;
  const follows = (argument: RegExp, program: RegExp): boolean => {
    const at = words.findIndex((word) => !word.known || program.test(programOf(word)));
    return at >= 0 && has(argument, at + 1);
  };
  return (follows(/^--approve(=|$)/, /^publish[-_]guard/) || follows(/^approve$/, /^(gatehouse|deno)/)) &&
    !leavesOperandsAlone(command);
}

/** Also behind a runner, as in `npx @scope/NAME@latest`, or when the program is a variable. */
function sendsPrompt({ words }: Command): boolean {
  if (READERS.has(programOf(words[0]))) return false;
  return CLIENTS.some(({ name, promptCommand }) => {
    const at = promptCommand ? words.findIndex(({ text }) => text === promptCommand) : -1;
    return at > 0 &&
      (!words[0].known || words.slice(0, at).some((word) => programOf(word).split(/[@.]/)[0] === name));
  });
}

/** Whether a line's variables give a client a settings file that setup has not wired. */
function hasOtherSettings({ settings }: Client, env: Invocation["env"], host: Host): boolean {
  const pathBy = (value: UserEnv["env"]): string =>
    settings.path({ ...host, home: value("HOME") ?? host.home, env: value });
  const path = pathBy((name) => env.get(name)?.text.replace(/^(?=[^/~])/, "/") || undefined);
  return !host.ownFiles?.settings[path] && path !== pathBy((name) => host.ownFiles?.variables[name]);
}

function clientWithoutHooks(
  { words: [program, ...args], env }: Invocation,
  { host }: Machine,
): Kinds["manage"] | undefined {
  const client = CLIENTS.find(({ name }) => name === programOf(program));
  const overrides = client?.settings.overrides;
  const isSet = (name: string): boolean =>
    (env.get(name)?.text ?? "") !== (host.ownFiles?.variables[name] ?? "");
  // A prompt may mention an option, so only a word's start counts as one.
  const line = args.map(({ text }) => text.replaceAll(" ", "\0")).join(" ");
  const isOff = overrides &&
    (overrides.arguments.test(line) || overrides.variables?.some(isSet) ||
      hasOtherSettings(client!, env, host));
  return isOff ? { action: "stop hooks", subject: client!.title } : undefined;
}

/** One of the owner's commands among the arguments of a program that is not understood, or in its code. */
function handedOn(command: Command): Kinds["manage"] | undefined {
  const own = ownCommandIn(foreignCode(command) || lineOf(command.words));
  return own && !onlyReads(command) && !writesOf(command) ? ownersAction(own) : undefined;
}

export function manageActs(invocation: Invocation, machine: Machine): Found[] {
  if (invocation.words.length === 0 || onlyNames(invocation)) return [];
  const own = ownCommandOf(invocation);
  const managed = (own && ownersAction(own)) ?? clientWithoutHooks(invocation, machine) ??
    gitSetting(invocation, machine) ?? handedOn(invocation);
  return [
    ...managed ? [{ kind: "manage", ...managed } as const] : [],
    ...recordsApproval(invocation) ? [{ kind: "approve" } as const] : [],
    ...sendsPrompt(invocation) ? [{ kind: "prompt" } as const] : [],
  ];
}
