import { unlessAbsent } from "../../lib/errors.ts";
import { fieldsOf, type JsonObject } from "../../lib/json.ts";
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

function argumentsOf(text: unknown): unknown {
  try {
    return JSON.parse(text as string);
  } catch {
    return text;
  }
}

function responseEntries(
  {
    type,
    role,
    content,
    name,
    call_id: id,
    input,
    arguments: args,
    output,
    internal_chat_message_metadata_passthrough: about,
  }: JsonObject,
): Entry[] {
  if (type === "function_call" || type === "custom_tool_call") {
    return [{ kind: "call", id, tool: String(name), input: input ?? argumentsOf(args) }];
  }
  if (/^(function_call|custom_tool_call)_output$/.test(String(type))) {
    return [{ kind: "result", id, text: allText(output) }];
  }
  if (type !== "message") return [];
  const isHarness = blocksOf(fieldsOf(about).content_item_metadata).some(({ provenance }) =>
    fieldsOf(provenance).type === "harness"
  );
  return role === "assistant"
    ? replyIn(blocksOf(content))
    : role === "user" && !isHarness
    ? promptIn(blocksOf(content))
    : [];
}

function changeOf([path, change]: [string, unknown]): Edit {
  const { type, content, unified_diff, move_path } = fieldsOf(change);
  if (type === "update") return diffEdit(String(move_path ?? path), allText(unified_diff));
  return {
    path,
    removed: type === "delete" ? allText(content) : "",
    added: type === "delete" ? "" : allText(content),
  };
}

/** In code mode a script makes the calls, and only these items show which. */
function itemEntries(
  { type, content, server, tool, arguments: input, result, status, changes }: JsonObject,
): Entry[] {
  if (type === "UserMessage") return promptIn(blocksOf(content));
  if (type === "AgentMessage") return replyIn(blocksOf(content));
  if (type === "FileChange" && status === "completed") {
    return [{
      kind: "call",
      tool: "apply_patch",
      input: {},
      edits: Object.entries(fieldsOf(changes)).map(changeOf),
    }];
  }
  if (type !== "McpToolCall") return [];
  const name = `mcp__${server}__${tool}`;
  return [{ kind: "call", tool: name, input }, {
    kind: "result",
    tool: name,
    text: allText(result),
    isError: status !== "completed",
  }];
}

function entries({ type, payload }: JsonObject): Entry[] {
  const fields = fieldsOf(payload);
  if (type === "response_item") return responseEntries(fields);
  if (type !== "event_msg" || fields.type !== "item_completed") return [];
  const item = fieldsOf(fields.item);
  if (item.type !== "CommandExecution") return itemEntries(item);
  return [{ kind: "call", tool: "Bash", input: item.command }, {
    kind: "result",
    tool: "Bash",
    text: allText(item.aggregated_output),
  }];
}

/** Codex files its sessions by date, so names in falling order give the newest first. */
function newestRollout(dir: string, session: string): string | undefined {
  const entries = (unlessAbsent(() => [...Deno.readDirSync(dir)]) ?? []).sort((a, b) =>
    a.name < b.name ? 1 : -1
  );
  for (const { name, isDirectory } of entries) {
    const found = isDirectory
      ? newestRollout(`${dir}/${name}`, session)
      : /^rollout-.*\.jsonl$/.test(name) && name.includes(session) && `${dir}/${name}`;
    if (found) return found;
  }
}

export const format: TranscriptFormat = { entries, find: newestRollout };
