import { Refusal } from "../lib/errors.ts";
import { fieldsOf, isObject, type JsonObject, textOf, tryParseJson } from "../lib/json.ts";
import type { Client } from "./lib/client.ts";
import type { EventKind, HookEvent, ToolCall, ToolName } from "./lib/event.ts";
import { CLIENTS, sender } from "./mod.ts";

function kindOf(payload: JsonObject, unnamed: EventKind): HookEvent["kind"] {
  const name = payload.hook_event_name;
  for (const { events, failedToolEvent } of CLIENTS) {
    const known = Object.entries(events).find(([, spelling]) => spelling === name);
    if (known) return known[0] as EventKind;
    if (name !== undefined && name === failedToolEvent) return "other";
  }
  if (name === undefined) return unnamed;
  // Anything unfamiliar that names a tool may be about to run it.
  return typeof name === "string" && !("tool_name" in payload) ? "other" : "pre_tool";
}

/** Splits `mcp__<server>__<tool>`, the spelling of most clients. */
function readCommonName(tool: string, payload: JsonObject): ToolName {
  const split = tool.lastIndexOf("__");
  if (split < 0) return { name: tool };
  const server = textOf(fieldsOf(payload.mcp_server).name) ?? tool.slice(0, split).replace(/^mcp__/, "");
  return { server, name: tool.slice(split + 2) };
}

/** A tool such as `exec` is one client's shell, and may be anything in another. With a command, it is read as a shell. */
function isNamesake(tool: string, readings: readonly ToolName[], input: unknown, client: Client): boolean {
  const isOwn = client.builtinTools.shell.includes(tool) &&
    readings.every(({ server }) => server === undefined);
  return !isOwn && !/sh|command/i.test(tool) &&
    CLIENTS.some(({ builtinTools }) => builtinTools.shell.includes(tool)) &&
    isObject(input) && input.command === undefined && input.cmd === undefined;
}

export function callIn(payload: JsonObject, client: Client): ToolCall {
  const tool = textOf(payload.tool_name);
  if (tool === undefined) throw new Refusal("the payload has no tool_name");
  const cwd = payload.cwd ?? "";
  if (typeof cwd !== "string") throw new Refusal("the payload's cwd is not a string");
  // Where it can, the name picks the spelling: a hook wired for the wrong client still sees the tool.
  const readings = client.mcp.readOwn?.(tool) ??
    CLIENTS.map(({ mcp }) => mcp.read?.(tool, payload)).find(Boolean) ?? [readCommonName(tool, payload)];
  const isCut = tool.length >= (client.mcp.longestName ?? Infinity) + (client.mcp.hashLength ?? 0);
  const call = {
    tool,
    readings,
    ...isCut && { isCut },
    ...isNamesake(tool, readings, payload.tool_input, client) && { isNamesake: true },
    ...client.typesUnseen && client.builtinTools.shell.includes(tool) && { takesUnseenInput: true },
    input: payload.tool_input ?? {},
    cwd: cwd || undefined,
  };
  const { directoryArguments, builtinTools: { shell, edit } } = client;
  if (directoryArguments && shell.includes(tool)) return { ...call, directoryArguments };
  return directoryArguments && edit.includes(tool) ? { ...call, directoryArguments: [] } : call;
}

/**
 * Reads the tool call in a hook payload from any supported client.
 *
 * @example
 * ```ts
 * import { readToolCall } from "@gatehouse/gatehouse";
 *
 * const call = readToolCall({ tool_name: "mcp__mail__send_email", tool_input: {}, cwd: "/work/acme" });
 * console.assert(call.readings[0].server === "mail");
 * ```
 */
export function readToolCall(payload: Record<string, unknown>): ToolCall {
  const client = sender(undefined, payload);
  return callIn(client.inCommonForm?.(payload) ?? payload, client);
}

/** `unnamed` is the event that a payload is taken for if it names none, and `wired` the entry's `--client`. */
export function decodeEvent(
  text: string,
  unnamed: EventKind = "pre_tool",
  wired?: Client,
): HookEvent & { readonly client: Client } {
  if (text.trim() === "") throw new Refusal("standard input was empty; expected a hook's JSON payload");
  const sent = tryParseJson(text);
  if (sent === undefined) throw new Refusal("the payload is cut short or is not JSON");
  if (!isObject(sent)) throw new Refusal("the payload is not a JSON object");
  const client = sender(wired, sent);
  const payload = client.inCommonForm?.(sent) ?? sent;
  const kind = kindOf(payload, unnamed);
  const hasCall = kind === "pre_tool" || kind === "post_tool";
  return { kind, payload, client, call: hasCall ? callIn(payload, client) : undefined };
}
