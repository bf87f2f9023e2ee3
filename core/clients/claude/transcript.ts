import { fieldsOf, type JsonObject } from "../../lib/json.ts";
import {
  allText,
  asideIn,
  blocksOf,
  type Entry,
  type Membership,
  promptIn,
  replyIn,
  resultText,
  type TranscriptFormat,
} from "../lib/transcript.ts";

/** A sub-agent's prompt is the agent's own writing, and another session or a server can send one too. */
function userEntries(blocks: readonly JsonObject[], { isSidechain, origin }: JsonObject): Entry[] {
  const isTyped = !isSidechain && (fieldsOf(origin).kind ?? "human") === "human";
  return promptIn(blocks).map((entry) =>
    entry.kind === "prompt" && !isTyped ? { kind: "aside", text: entry.text } : entry
  );
}

/** What the client adds to a prompt, such as a file named with `@`, and a prompt that was typed mid-turn. */
function attachedEntries(attachment: JsonObject): Entry[] {
  const { type, prompt, content } = attachment;
  if (type === "queued_command") return userEntries(blocksOf(prompt), attachment);
  return ["file", "mcp_resource", "selected_lines_in_ide", "nested_memory"].includes(type as string)
    ? [{ kind: "result", text: allText(content) }]
    : [];
}

/** A sub-agent's record says only in words whether a file is new. */
function resultEntry({ tool_use_id: id, content, is_error }: JsonObject): Entry {
  const text = resultText(content);
  const wrote = /^(File created|The file .{1,4096} has been updated)/.exec(text)?.[1];
  const isNewFile = wrote ? wrote === "File created" : undefined;
  const exitCode = is_error ? Number(/^Exit code (\d+)/.exec(text)?.[1] ?? 0) : 0;
  return { kind: "result", id, text, isError: is_error === true, exitCode, isNewFile };
}

function entries(record: JsonObject): Entry[] {
  const { type, message, attachment, isMeta, isCompactSummary, isSidechain } = record;
  if (type === "attachment") return attachedEntries(fieldsOf(attachment));
  const blocks = blocksOf(fieldsOf(message).content);
  const typed = (name: string): JsonObject[] => blocks.filter(({ type }) => type === name);
  if (type === "assistant") {
    const calls = typed("tool_use").map(({ id, name, input }): Entry => (
      { kind: "call", id, tool: String(name), input }
    ));
    return [...isSidechain ? [] : replyIn(blocks), ...calls];
  }
  if (type !== "user") return [];
  if (isMeta || isCompactSummary) return asideIn(blocks);
  const results = typed("tool_result").map(resultEntry);
  return [...results, ...userEntries(blocks, record)];
}

const stemOf = (path: string): string => path.replace(/(\/subagents\/.*)?\.jsonl$/, "");

function membership(path: string): Membership {
  const session = stemOf(path);
  return { session, isSubagent: path.startsWith(`${session}/`) };
}

export const format: TranscriptFormat = {
  entries,
  membership,
  relatives: (path) => [`${stemOf(path)}.jsonl`, `${stemOf(path)}/subagents`],
  writesCallsLate: true,
};
