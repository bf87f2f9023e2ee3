import { UNATTENDED_FLAG } from "../../core/clients/asking.ts";
import { CAN_STOP_FLAG, STOP_CODE } from "../../core/clients/entry_flags.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import type { Host } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { dirname, isInside } from "../../core/lib/paths.ts";
import { shellLine, shellWord } from "../../core/lib/quote.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";
import { BEFORE_BINARY } from "../build/environment.ts";
import type { Form } from "../build/manifest.ts";
import { hostIn } from "../lib/machine.ts";

/** A built program, and where it is. */
export interface BuiltProgram {
  readonly program: Program;
  readonly path: string;
  readonly form: Form;
}

/** One element of a client's list of hooks for an event. */
export interface Group {
  readonly matcher?: string;
  readonly hooks: readonly JsonObject[];
}

export interface Entry {
  readonly program: Program;
  /** The client's name for the event. */
  readonly event: string;
  readonly group: Group;
  readonly failsClosed: boolean;
  readonly onlyListens?: boolean;
}

function matcherFor({ tools }: Subscription, { builtinTools, settings }: Client): string | undefined {
  const regex = tools && `^(${tools.flatMap((kind) => builtinTools[kind]).join("|")})$`;
  return regex && (settings.matcher?.(regex) ?? regex);
}

/** The dispatcher is named from `$HOME`, so that its entry is the same on every machine, and always has a launcher. */
function startOf({ program, path, form }: BuiltProgram, { home }: Pick<Host, "home">): string {
  if (!program.routes) return (form === "binary" ? BEFORE_BINARY : "") + shellWord(path);
  // Some clients put a variable's value into the line before the shell reads it.
  const isPlain = isInside(path, home) && !/["$`\\\n]/.test(path);
  return isPlain ? `"$HOME/${path.slice(home.length).replace(/^\//, "")}"` : shellWord(path);
}

const NOT_INSTALLED =
  "Gatehouse is not installed on this machine, but the settings here use it, so every call is blocked. " +
  "Ask the owner to install it and run gatehouse setup, or to take its hooks out of those settings.";

function commandFor(
  start: string,
  program: Program,
  { event, args = [], outputOnFailure, onlyListens, canStop }: Subscription,
  client: Client,
): string {
  const run = `${start} ${shellLine(["--client", client.name, ...args])}`;
  // 137 is the kill by its own watchdog.
  if (program.denies && client.settings.usesLoginShell) {
    return `${run} ${CAN_STOP_FLAG} || exit $(($? == ${STOP_CODE} || $? == 137 ? 2 : 1))`;
  }
  if (canStop) return `${run} ${CAN_STOP_FLAG} || exit $(($? == ${STOP_CODE} ? 2 : 1))`;
  if (program.denies) return `${run} || exit $(($? == 137 ? 2 : 1))`;
  // A client may take any code above 1, as from a missing program, for a block, which at a stop would never end.
  if (program.onFailure === "allow" || onlyListens) return `${run} || exit 1`;
  const { failClosed, readsOutputOnlyAtExit0 } = client.settings;
  if (outputOnFailure) {
    return `${run} || { echo ${shellWord(outputOnFailure)}; exit ${readsOutputOnlyAtExit0 ? 0 : 2}; }`;
  }
  const say = (message: string): string => {
    const { stdout } = client.answers.refuse(message);
    return stdout ? `echo ${shellWord(stdout)}` : `echo ${shellWord(message)} >&2`;
  };
  // The dispatcher's entry is the one that reaches another machine with synced settings.
  const mayBeAbsent = program.routes && event === "pre_tool";
  if (failClosed) {
    // With no braces, since the owner's login shell may not have them.
    return mayBeAbsent
      ? `${run} && exit 0; test -e ${start} || ${say(NOT_INSTALLED)}; exit 2`
      : `${run} || exit 2`;
  }
  // These clients ignore an exit 2 that comes with no text, as after a kill.
  const failed = say(`Gatehouse: ${program.name} failed to run. Ask the owner to run gatehouse doctor.`);
  const why = mayBeAbsent ? `if test -e ${start}; then ${failed}; else ${say(NOT_INSTALLED)}; fi` : failed;
  return `${run} || { [ $? = 2 ] || ${why}; exit 2; }`;
}

/** The hook entries that make `client` start a program. */
export function entriesFor(built: BuiltProgram, client: Client, host: Host): Entry[] {
  const { program } = built;
  // The dispatcher is told at its build.
  const isUnattended = program.asks && !program.routes && host.unattendedClients?.includes(client.name);
  const flags = isUnattended ? [UNATTENDED_FLAG] : [];
  const subscriptions = program.subscriptions?.(hostIn(dirname(built.path), host), client) ?? [];
  return subscriptions.map((subscription) => {
    const matcher = matcherFor(subscription, client);
    const args = [...subscription.args ?? [], ...flags];
    const failsClosed = program.onFailure === "block" && !subscription.onlyListens;
    const handler = {
      type: "command",
      command: commandFor(startOf(built, host), program, { ...subscription, args }, client),
      timeout: subscription.timeoutSeconds * client.settings.timeoutUnit,
      ...(client.settings.quietShell && { env: client.settings.quietShell }),
      ...(failsClosed && client.settings.failClosed),
    };
    const group = { ...(matcher && { matcher }), hooks: [handler] };
    return {
      program,
      event: subscription.eventName ?? client.events[subscription.event]!,
      group,
      failsClosed,
      onlyListens: subscription.onlyListens,
    };
  });
}

/** An entry as an element of the client's list for its event. */
export function asWritten({ group }: Entry, { settings }: Client): object {
  const { hooks: [handler], ...matcher } = group;
  return settings.isFlat ? { ...handler, ...matcher } : group;
}

/** A settings file that holds these entries and nothing else. */
export function settingsWith(entries: readonly Entry[], client: Client): JsonObject {
  const byEvent = Map.groupBy(entries, ({ event }) => event);
  const hooks = [...byEvent].map((
    [event, members],
  ) => [event, members.map((entry) => asWritten(entry, client))]);
  return { ...client.settings.required, hooks: Object.fromEntries(hooks) };
}
