import { fieldsOf, type JsonObject } from "../../lib/json.ts";
import {
  allText,
  blocksOf,
  type Entry,
  promptIn,
  replyIn,
  type TranscriptFormat,
} from "../lib/transcript.ts";

/** A record is written again whenever one of its calls moves on, so an entry may come more than once. */
function entries({ type, content, toolCalls }: JsonObject): Entry[] {
  const blocks = blocksOf(content);
  if (type === "gemini") {
    const calls = blocksOf(toolCalls).map(({ id, name, args }): Entry => (
      { kind: "call", id, tool: String(name), input: args }
    ));
    return [...replyIn(blocks), ...calls];
  }
  if (type !== "user") return [];
  const results = blocks.filter((block) => block.functionResponse).map(({ functionResponse }): Entry => {
    const { id, name, response } = fieldsOf(functionResponse);
    const isError = "error" in fieldsOf(response);
    return { kind: "result", id, tool: String(name), text: allText(response), isError };
  });
  return results.length > 0 ? results : promptIn(blocks);
}

export const format: TranscriptFormat = { entries };
