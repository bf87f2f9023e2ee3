import { entriesIn } from "../../lib/files.ts";
import { fieldsOf, type JsonObject, parsedIfJson, textOf, tryParseJson } from "../../lib/json.ts";
import { linesFrom, openIfFile } from "../../lib/lines.ts";
import {
  allText,
  asideIn,
  blocksOf,
  type CallEntry,
  diffEdit,
  type Edit,
  type Entry,
  type Membership,
  promptIn,
  replyIn,
  resultText,
  type TranscriptFormat,
} from "../lib/transcript.ts";

const SHELL_TOOLS = ["exec_command", "shell", "shell_command"];
const MAX_FIRST_LINE_BYTES = 1024 * 1024;

/** A `%` that starts no character stays as it is. */
function unescapedPath(url: string): string {
  const path = url.slice("file://".length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** What a hook is told of a command, which is the same whichever tool runs it. */
function shellPayload(given: unknown, folder: unknown): JsonObject {
  const [shell, option, script, more] = Array.isArray(given) ? given : [];
  const isWrapped = /(^|\/)(ba|z)?sh$/.test(allText(shell)) && /^-l?c$/.test(allText(option)) && !more;
  const place = textOf(folder);
  const cwd = place?.startsWith("file://") ? unescapedPath(place) : place;
  return { tool_name: "Bash", tool_input: { command: isWrapped ? script : given }, cwd };
}

function callEntry({ name, namespace, call_id: id, input: text, arguments: args }: JsonObject): CallEntry {
  const [tool, input] = [String(name), text ?? parsedIfJson(args)];
  const call = { kind: "call", id, tool, input } as const;
  const { cmd, command, workdir } = fieldsOf(input);
  const [own, group] = [tool.replace(/^functions\./, ""), textOf(namespace) ?? "functions"];
  if (group.startsWith("mcp__")) {
    return { ...call, payload: { tool_name: `${group.replace(/__$/, "")}__${own}` } };
  }
  if (group !== "functions") return { ...call, payload: { tool_name: group + own } };
  if (SHELL_TOOLS.includes(own)) return { ...call, payload: shellPayload(cmd ?? command, workdir) };
  if (own === "apply_patch") {
    return { ...call, payload: { tool_name: own, tool_input: { command: allText(input) } } };
  }
  return own === "exec" ? { ...call, isScript: true, spelled: onlyCallIn(allText(input), id) } : call;
}

/** Reads arguments that are JSON, with or without quotes round the keys. */
function onlyCallIn(script: string, id: unknown): CallEntry | undefined {
  const [, after, ...more] = script.split(/\btools\.(?=\w+\()/);
  if (after === undefined || more.length > 0) return undefined;
  const [name, rest] = after.split(/\((.*)/s);
  let json = "";
  for (const [token, key] of rest.matchAll(/"(?:[^"\\]|\\.)*"?|(\w+)(?=\s*:)|\w+|./gs)) {
    if (token === ")") break;
    json += key ? `"${key}"` : token;
  }
  const input = tryParseJson(json);
  return input === undefined || name === "exec" ? undefined : callEntry({ name, call_id: id, input });
}

function responseEntries(item: JsonObject): Entry[] {
  const { type, role, content, call_id: id, output } = item;
  if (type === "function_call" || type === "custom_tool_call") return [callEntry(item)];
  if (/^(function_call|custom_tool_call)_output$/.test(String(type))) {
    const text = resultText(output);
    const code = /^(?:Process exited with code|Exit code:) (\d+)$/m.exec(text.slice(0, 200))?.[1];
    const isRefusal = /^(Command|Tool call) blocked by PreToolUse hook/m.test(text.slice(0, 200));
    return [{ kind: "result", id, text, exitCode: Number(code ?? 0), isRefusal, isError: isRefusal }];
  }
  if (type === "agent_message") return asideIn(blocksOf(content));
  if (type !== "message") return [];
  if (role === "assistant") return replyIn(blocksOf(content));
  const { content_item_metadata: sources } = fieldsOf(item.internal_chat_message_metadata_passthrough);
  const isTyped = blocksOf(sources).every(({ provenance }) =>
    (fieldsOf(provenance).type ?? "user") === "user"
  );
  return role === "user" ? (isTyped ? promptIn : asideIn)(blocksOf(content)) : [];
}

function changeOf([path, change]: [string, unknown]): Edit {
  const { type, content, unified_diff, move_path } = fieldsOf(change);
  if (type === "update") return diffEdit(String(move_path ?? path), allText(unified_diff));
  const text = allText(content);
  return type === "delete" ? { path, removed: text, added: "" } : { path, removed: "", added: text };
}

/** A change as a section of the patch that made it. */
function sectionOf([path, change]: [string, unknown]): string {
  const { type, content, unified_diff, move_path } = fieldsOf(change);
  if (type === "delete") return `*** Delete File: ${path}`;
  if (type === "add") {
    return `*** Add File: ${path}\n+${allText(content).replace(/\n$/, "").replaceAll("\n", "\n+")}`;
  }
  const move = textOf(move_path) ? `*** Move to: ${move_path}\n` : "";
  return `*** Update File: ${path}\n${move}${allText(unified_diff).trimEnd()}`;
}

/** The call that an item records, and what it printed. */
function callOf(item: JsonObject): [Omit<CallEntry, "kind">, unknown] | undefined {
  const { type, status, command, cwd } = item;
  if (type === "CommandExecution") {
    return [{ tool: "Bash", input: command, payload: shellPayload(command, cwd) }, item.aggregated_output];
  }
  if (type === "McpToolCall") {
    const { content, ...rest } = fieldsOf(item.result);
    const text = resultText(content) || JSON.stringify(rest.structuredContent ?? item.error ?? rest);
    const tool = `mcp__${item.server}__${item.tool}`;
    return [{ tool, input: item.arguments, payload: { tool_name: tool.replace(/\W/g, "_") } }, text];
  }
  if (type !== "FileChange") return undefined;
  const changes = Object.entries(fieldsOf(item.changes));
  const patch = ["*** Begin Patch", ...changes.map(sectionOf), "*** End Patch"].join("\n");
  const edits = status === "completed" ? changes.map(changeOf) : [];
  return [
    { tool: "apply_patch", input: {}, edits, payload: { tool_input: { command: patch } } },
    item.stdout,
  ];
}

/** In code mode a script makes the calls, and only these items show which. */
function itemEntries(item: JsonObject, started: unknown): Entry[] {
  const { type, id, content, status } = item;
  if (type === "UserMessage") return promptIn(blocksOf(content));
  if (type === "AgentMessage") return replyIn(blocksOf(content));
  const [call, output] = callOf(item) ?? [];
  if (!call) return [];
  const outcome = type === "CommandExecution" && typeof item.exit_code === "number"
    ? { exitCode: item.exit_code }
    : { isError: (status ?? "completed") !== "completed" };
  return [
    { kind: "call", id, ...call, time: typeof started === "number" ? started : undefined, mayRepeat: true },
    { kind: "result", id, tool: call.tool, text: allText(output), isFinal: true, ...outcome },
  ];
}

function entries({ type, payload }: JsonObject): Entry[] {
  const fields = fieldsOf(payload);
  if (type === "response_item") return responseEntries(fields);
  const isItem = type === "event_msg" && fields.type === "item_completed";
  return isItem ? itemEntries(fieldsOf(fields.item), fields.started_at_ms) : [];
}

/** Only its first record tells whose a file is. */
function membership(path: string): Membership | undefined {
  const file = /\/rollout-[^/]*$/.test(path) ? openIfFile(path) : undefined;
  if (!file) return undefined;
  try {
    const [first] = linesFrom(file, 0, MAX_FIRST_LINE_BYTES);
    const meta = fieldsOf(fieldsOf(parsedIfJson(first?.text)).payload);
    const ownFrom = Number(meta.subagent_history_start_ordinal);
    return {
      session: textOf(meta.session_id ?? meta.parent_thread_id ?? meta.id) ?? path,
      // With no such record, nothing shows that the owner wrote its prompts.
      isSubagent: meta.id === undefined || meta.parent_thread_id !== undefined ||
        "subagent" in fieldsOf(meta.source),
      isInherited: ({ ordinal }) => Number(ordinal) < ownFrom,
    };
  } finally {
    file.close();
  }
}

/** Codex files its sessions by date, so names in falling order give the newest first. */
function* rollouts(dir: string): Generator<string> {
  for (const { name, isDirectory } of entriesIn(dir).sort((a, b) => a.name < b.name ? 1 : -1)) {
    if (isDirectory) yield* rollouts(`${dir}/${name}`);
    else if (/^rollout-.*\.jsonl$/.test(name)) yield `${dir}/${name}`;
  }
}

const isFileOf = (session: string, path: string): boolean => path.includes(session, path.lastIndexOf("/"));

/** A sub-agent starts no earlier than the day of its session. */
function relatives(path: string): string[] {
  const [folder, session] = [/^(.*)\/\d{4}\/\d\d\/\d\d\/[^/]*$/.exec(path)?.[1], membership(path)?.session];
  const found: string[] = [];
  let day: string | undefined;
  for (const one of folder && session ? rollouts(folder) : []) {
    if (day && !one.startsWith(day)) break;
    if (isFileOf(session!, one)) day = one.slice(0, one.lastIndexOf("/"));
    found.push(one);
  }
  return found;
}

export const format: TranscriptFormat = {
  entries,
  membership,
  relatives,
  find: (folder, session) => rollouts(folder).find((path) => isFileOf(session, path)),
  folder: { line: /"(session_meta|turn_context)"/, of: ({ payload }) => fieldsOf(payload).cwd },
};
