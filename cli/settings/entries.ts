import { UNATTENDED_FLAG } from "../../core/clients/asking.ts";
import { CAN_STOP_FLAG, STOP_CODE } from "../../core/clients/entry_flags.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import type { Host } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import { shellLine, shellWord } from "../../core/lib/quote.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";
import { BEFORE_BINARY } from "../build/environment.ts";
import type { Form } from "../build/manifest.ts";
import { hostIn } from "../lib/machine.ts";
import { narrowed } from "./conditions.ts";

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

export function matcherFor({ tools, matcher }: Subscription, client: Client): string | undefined {
  if (tools === undefined) return matcher;
  const spelled = (names: readonly string[] = []): string[] =>
    names.map((name) => name.replaceAll("_", "[-_.]"));
  const own = (tools.builtin ?? []).flatMap((kind) => client.builtinTools[kind]);
  const anyOf = (prefix: string, names: string[]): string[] =>
    names.length > 0 ? [`${prefix}(${names.join("|")})$`] : [];
  return [
    ...anyOf("^", own),
    ...anyOf(client.mcp.beforeName, spelled(tools.mcp)),
    ...(tools.onServers ?? []).flatMap(({ server, names }) => anyOf(`(${server})(.*[-_.])?`, spelled(names))),
    ...tools.patterns ?? [],
  ].join("|");
}

function commandFor(
  { program, path, form }: BuiltProgram,
  { args = [], outputOnFailure, onlyListens, canStop }: Subscription,
  client: Client,
): string {
  const run = (form === "binary" ? BEFORE_BINARY : "") + shellLine([path, "--client", client.name, ...args]);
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
  if (failClosed) return `${run} || exit 2`;
  // These clients ignore an exit 2 that comes with no text, as after a kill.
  const message = `Gatehouse: ${program.name} failed to run. Ask the owner to run gatehouse doctor.`;
  const { stdout } = client.answers.refuse(message);
  return `${run} || { [ $? = 2 ] || echo ${
    stdout ? shellWord(stdout) : `${shellWord(message)} >&2`
  }; exit 2; }`;
}

/** The hook entries that make `client` start a program. */
export function entriesFor(built: BuiltProgram, client: Client, host: Host): Entry[] {
  const { program } = built;
  const flags = program.asks && host.unattendedClients?.includes(client.name) ? [UNATTENDED_FLAG] : [];
  const subscriptions = program.subscriptions?.(hostIn(dirname(built.path), host), client) ?? [];
  return subscriptions.flatMap((one) => narrowed(one, program, client)).map((subscription) => {
    const regex = matcherFor(subscription, client);
    const matcher = regex && (client.settings.matcher?.(regex) ?? regex);
    const failsClosed = program.onFailure === "block" && !subscription.onlyListens;
    const handler = {
      type: "command",
      ...subscription.condition,
      command: commandFor(built, { ...subscription, args: [...subscription.args ?? [], ...flags] }, client),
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
