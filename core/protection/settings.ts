/** Whether an edit of a client's own settings would keep the hooks from running. */
import { parse as parseToml } from "../deps/smol_toml.ts";
import type { Client, Settings } from "../clients/lib/client.ts";
import { handlersIn } from "../clients/lib/handlers.ts";
import { unreadSyntax } from "../clients/lib/syntax.ts";
import { parseJsonc } from "../config/jsonc.ts";
import { keyPath } from "../config/key_path.ts";
import { bareHost } from "../lib/host.ts";
import { fieldsOf, isObject, type JsonObject } from "../lib/json.ts";
import { basename } from "../lib/paths.ts";
import { quoted } from "../lib/text.ts";

const OWN_COMMAND = /\/\.gatehouse\/bin\//;

const isOurs = ({ command }: JsonObject): boolean => OWN_COMMAND.test(String(command));

/** The same for two values that differ only in the order of their keys. */
function canonical(value: unknown): string {
  return JSON.stringify(
    value,
    (_, item) =>
      isObject(item) ? Object.fromEntries(Object.keys(item).sort().map((key) => [key, item[key]])) : item,
  );
}

const isFileOf = (kind: Pick<Settings, "path"> | undefined, path: string): boolean =>
  kind !== undefined && basename(path) === basename(kind.path(bareHost("/")));

/** The parts of a file that must stay as they are, each with what its loss would mean. */
function neededParts(document: JsonObject, path: string, client: Client): Map<string, string> {
  const { settings, mcp: { servers } } = client;
  const wrapped = (servers?.tables(document) ?? [])
    .flatMap((at) => Object.entries(at.reduce((value, key) => fieldsOf(value[key]), document)))
    .flatMap(([name, entry]) => isOurs(fieldsOf(entry)) ? [[name, fieldsOf(entry).command]] : []);
  const hooks = handlersIn(document, client).filter(({ handler }) => isOurs(handler))
    .map((
      { event, group: { hooks: _, ...group }, handler, groupIndex, handlerIndex },
    ) => [event, group, handler, settings.trustsByPosition && [groupIndex, handlerIndex]]);
  const required = Object.keys(isFileOf(settings, path) && settings.required || {}).map((
    key,
  ) => [key, document[key]]);
  const switches = isFileOf(settings.switchFile, path) ? [settings.switchFile!.switches(document)] : [];
  const meaning = (parts: unknown[], effect: string): [string, string][] =>
    parts.map((part) => [canonical(part), effect]);
  return new Map([
    ...meaning([...hooks, ...required], "It removes, changes or moves one of Gatehouse's hooks."),
    ...meaning(wrapped, "It takes an MCP server out from behind screening."),
    ...meaning(switches, `It changes whether ${client.title} runs its hooks.`),
  ]);
}

/** The parts of a file of hooks that work against ours, each with what it does. */
function harmfulParts(text: string, document: JsonObject, client: Client): Map<string, string> {
  const handlers = handlersIn(document, client);
  const syntax = unreadSyntax(client, text.replace(/^\ufeff/, ""), text.startsWith("\ufeff"));
  const keys =
    client.settings.offSwitches?.(document, handlers.map(({ handler }) => handler).filter(isOurs)) ?? [];
  const answering = handlers.filter(({ event }) => event === client.settings.answeringEvent);
  return new Map([
    ...syntax ? [[syntax, `${client.title} loads no hooks from a file with ${syntax}.`] as const] : [],
    ...keys.map((key) => [key, `${quoted(key)} keeps ${client.title} from running the hooks.`] as const),
    ...answering.map((one) =>
      [
        canonical([one.group.matcher, one.handler]),
        `A ${one.event} hook can say yes in the owner's place.`,
      ] as const
    ),
  ]);
}

const typeOf = (value: unknown): string =>
  Array.isArray(value) ? "array" : value === null ? "null" : typeof value;

/** The first setting that is given another type. A client may drop the whole file for that. */
function retyped(old: unknown, next: unknown, at: readonly string[] = []): string | undefined {
  if (old == null || next === undefined) return undefined;
  if (typeOf(old) !== typeOf(next)) return keyPath(at);
  return Object.entries(fieldsOf(old)).map(([key, value]) =>
    retyped(value, fieldsOf(next)[key], [...at, key])
  )
    .find(Boolean);
}

function parsed(text: string, path: string): JsonObject | undefined {
  const bare = text.replace(/^\ufeff/, "");
  try {
    return path.endsWith(".toml") ? parseToml(bare) : fieldsOf(parseJsonc(bare.trim() || "{}"));
  } catch {
    return undefined;
  }
}

/** What a new text of one of a client's files would do to the hooks, if any harm. */
export function harmOfEdit(before: string, after: string, path: string, client: Client): string | undefined {
  if (client.parts.includes("plugin") && isFileOf(client.settings, path)) {
    return `That is the plugin that makes ${client.title} run Gatehouse.`;
  }
  const [old, next] = [parsed(before, path), parsed(after, path)];
  if (next === undefined) {
    return `${client.title} could not read the file afterwards, and would run no hooks.`;
  }
  // A broken file still shows which hooks its owner wants, so a repair must keep as many.
  if (old === undefined && after.split(OWN_COMMAND).length < before.split(OWN_COMMAND).length) {
    return "It removes one of Gatehouse's hooks.";
  }
  const needed = neededParts(next, path, client);
  const lost = [...neededParts(old ?? next, path, client)].find(([part]) => !needed.has(part));
  if (lost || !isFileOf(client.settings, path)) return lost?.[1];
  const known = harmfulParts(old ? before : "", old ?? {}, client);
  const key = retyped(old, next);
  return [...harmfulParts(after, next, client)].find(([part]) => !known.has(part))?.[1] ??
    (key && `It changes the type of ${quoted(key)}, for which ${client.title} may ignore the whole file.`);
}
