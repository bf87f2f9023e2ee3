import { fieldsOf, type JsonObject } from "../../lib/json.ts";
import {
  allText,
  blocksOf,
  type Entry,
  promptIn,
  replyIn,
  type TranscriptFormat,
} from "../lib/transcript.ts";

/** The model reaches most tools through `tool_call`. */
function callEntry({ id, name, args }: JsonObject): Entry {
  const { name: inner, arguments: input } = fieldsOf(args);
  return name === "tool_call"
    ? { kind: "call", id, tool: String(inner), input }
    : { kind: "call", id, tool: String(name), input: args };
}

function entries({ type, message, provenance = "real_user" }: JsonObject): Entry[] {
  const parts = blocksOf(fieldsOf(message).parts);
  const having = (key: string): JsonObject[] => blocksOf(parts.map((part) => part[key]));
  if (type === "assistant") return [...replyIn(parts), ...having("functionCall").map(callEntry)];
  if (type === "user" && provenance === "real_user") return promptIn(parts);
  // A background task's result comes in the user's role.
  const text = type === "user" ? allText(parts) : "";
  if (text.startsWith("<task-notification")) return [{ kind: "result", text }];
  if (type !== "tool_result") return [];
  return having("functionResponse").map(({ id, response }) => (
    { kind: "result", id, text: allText(response), isError: "error" in fieldsOf(response) }
  ));
}

export const format: TranscriptFormat = { entries };
