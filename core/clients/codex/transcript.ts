import { entriesIn } from "../../lib/files.ts";
import { fieldsOf, type JsonObject, parsedIfJson } from "../../lib/json.ts";
import {
  allText,
  blocksOf,
  diffEdit,
  type Edit,
  type Entry,
  promptIn,
  replyIn,
  type TranscriptFormat,
} from "../lib/transcript.ts";

function responseEntries(item: JsonObject): Entry[] {
  const { type, role, content, name, call_id: id, input, arguments: args, output } = item;
  if (type === "function_call" || type === "custom_tool_call") {
    return [{ kind: "call", id, tool: String(name), input: input ?? parsedIfJson(args) }];
  }
  if (/^(function_call|custom_tool_call)_output$/.test(String(type))) {
    return [{ kind: "result", id, text: allText(output) }];
  }
  if (type !== "message") return [];
  if (role === "assistant") return replyIn(blocksOf(content));
  const { content_item_metadata: sources } = fieldsOf(item.internal_chat_message_metadata_passthrough);
  const isHarness = blocksOf(sources).some(({ provenance }) => fieldsOf(provenance).type === "harness");
  return role === "user" && !isHarness ? promptIn(blocksOf(content)) : [];
}

function changeOf([path, change]: [string, unknown]): Edit {
  const { type, content, unified_diff, move_path } = fieldsOf(change);
  if (type === "update") return diffEdit(String(move_path ?? path), allText(unified_diff));
  const text = allText(content);
  return type === "delete" ? { path, removed: text, added: "" } : { path, removed: "", added: text };
}

/** In code mode a script makes the calls, and only these items show which. */
function itemEntries(item: JsonObject): Entry[] {
  const { type, content, status } = item;
  if (type === "UserMessage") return promptIn(blocksOf(content));
  if (type === "AgentMessage") return replyIn(blocksOf(content));
  if (type === "FileChange" && status === "completed") {
    const edits = Object.entries(fieldsOf(item.changes)).map(changeOf);
    return [{ kind: "call", tool: "apply_patch", input: {}, edits }];
  }
  if (type === "CommandExecution") {
    const text = allText(item.aggregated_output);
    return [{ kind: "call", tool: "Bash", input: item.command }, { kind: "result", tool: "Bash", text }];
  }
  if (type !== "McpToolCall") return [];
  const tool = `mcp__${item.server}__${item.tool}`;
  return [
    { kind: "call", tool, input: item.arguments },
    { kind: "result", tool, text: allText(item.result), isError: status !== "completed" },
  ];
}

function entries({ type, payload }: JsonObject): Entry[] {
  const fields = fieldsOf(payload);
  if (type === "response_item") return responseEntries(fields);
  return type === "event_msg" && fields.type === "item_completed" ? itemEntries(fieldsOf(fields.item)) : [];
}

/** Codex files its sessions by date, so names in falling order give the newest first. */
function newestRollout(dir: string, session: string): string | undefined {
  const entries = entriesIn(dir).sort((a, b) => a.name < b.name ? 1 : -1);
  for (const { name, isDirectory } of entries) {
    const found = isDirectory
      ? newestRollout(`${dir}/${name}`, session)
      : /^rollout-.*\.jsonl$/.test(name) && name.includes(session) && `${dir}/${name}`;
    if (found) return found;
  }
}

export const format: TranscriptFormat = { entries, find: newestRollout };
