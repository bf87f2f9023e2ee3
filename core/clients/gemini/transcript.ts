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
    return [
      ...replyIn(blocks),
      ...blocksOf(toolCalls).map(({ id, name, args }): Entry => ({
        kind: "call",
        id,
        tool: String(name),
        input: args,
      })),
    ];
  }
  if (type !== "user") return [];
  const results = blocks.filter((block) => block.functionResponse).map(({ functionResponse }): Entry => {
    const { id, name, response } = fieldsOf(functionResponse);
    return {
      kind: "result",
      id,
      tool: String(name),
      text: allText(response),
      isError: "error" in fieldsOf(response),
    };
  });
  return results.length > 0 ? results : promptIn(blocks);
}

export const format: TranscriptFormat = { entries };
