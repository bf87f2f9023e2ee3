import type { JsonObject } from "../../core/json.ts";
import { allText, blocksOf, type Entry, fieldsOf, promptIn, replyIn } from "./entry.ts";

export function claudeEntries({ type, message, isMeta, isCompactSummary, isSidechain }: JsonObject): Entry[] {
  const blocks = blocksOf(fieldsOf(message).content);
  const typed = (name: string): JsonObject[] => blocks.filter(({ type }) => type === name);
  if (type === "assistant") {
    const calls = typed("tool_use").map(({ id, name, input }): Entry => ({
      kind: "call",
      id,
      tool: String(name),
      input,
    }));
    return [...isSidechain ? [] : replyIn(blocks), ...calls];
  }
  if (type !== "user" || isMeta || isCompactSummary) return [];
  const results = typed("tool_result").map(({ tool_use_id, content, is_error }): Entry => (
    { kind: "result", id: tool_use_id, text: allText(content), isError: is_error === true }
  ));
  // A sub-agent's prompt is the agent's own writing.
  return [...results, ...isSidechain ? [] : promptIn(blocks)];
}
