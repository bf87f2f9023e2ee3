import { fieldsOf, type JsonObject } from "../../lib/json.ts";
import {
  allText,
  blocksOf,
  type Entry,
  promptIn,
  replyIn,
  type TranscriptFormat,
} from "../lib/transcript.ts";

/** A background task's result comes in the user's role. */
function userEntries(blocks: readonly JsonObject[]): Entry[] {
  const reports = blocks.filter(({ text }) =>
    typeof text === "string" && /^\s*<task-notification/.test(text)
  );
  return [
    ...reports.map(({ text }): Entry => ({ kind: "result", text: allText(text) })),
    ...promptIn(blocks),
  ];
}

/** What the client adds to a prompt, such as a file named with `@`, and a prompt that was typed mid-turn. */
function attachedEntries({ type, prompt, content }: JsonObject): Entry[] {
  if (type === "queued_command") return userEntries(blocksOf(prompt));
  return ["file", "mcp_resource", "selected_lines_in_ide", "nested_memory"].includes(type as string)
    ? [{ kind: "result", text: allText(content) }]
    : [];
}

function entries(
  { type, message, attachment, isMeta, isCompactSummary, isSidechain }: JsonObject,
): Entry[] {
  if (type === "attachment") return attachedEntries(fieldsOf(attachment));
  const blocks = blocksOf(fieldsOf(message).content);
  const typed = (name: string): JsonObject[] => blocks.filter(({ type }) => type === name);
  if (type === "assistant") {
    const calls = typed("tool_use").map(({ id, name, input }): Entry => (
      { kind: "call", id, tool: String(name), input }
    ));
    return [...isSidechain ? [] : replyIn(blocks), ...calls];
  }
  if (type !== "user" || isMeta || isCompactSummary) return [];
  const results = typed("tool_result").map(({ tool_use_id, content, is_error }): Entry => (
    { kind: "result", id: tool_use_id, text: allText(content), isError: is_error === true }
  ));
  // A sub-agent's prompt is the agent's own writing.
  return [...results, ...isSidechain ? [] : userEntries(blocks)];
}

export const format: TranscriptFormat = { entries };
