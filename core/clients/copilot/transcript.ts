import { fieldsOf, type JsonObject, parsedIfJson, textOf } from "../../lib/json.ts";
import {
  allText,
  blocksOf,
  type Entry,
  promptIn,
  replyIn,
  type TranscriptFormat,
} from "../lib/transcript.ts";

function entries({ type, data, agentId }: JsonObject): Entry[] {
  const { content, toolCallId: id, toolName, arguments: input, result, error, success } = fieldsOf(data);
  if (type === "tool.execution_start") return [{ kind: "call", id, tool: String(toolName), input }];
  if (type === "tool.execution_complete") {
    const text = allText([fieldsOf(result).content, fieldsOf(error).message]);
    return [{ kind: "result", id, text, isError: success === false }];
  }
  // A sub-agent's prompt is the agent's own writing, and its reply is not for the user.
  if (agentId !== undefined) return [];
  if (type === "user.message") return promptIn(blocksOf(content));
  return type === "assistant.message" ? replyIn(blocksOf(content)) : [];
}

const timeOf = (timestamp: unknown): number => new Date(timestamp as string | number).getTime() || 0;

/** Copilot writes a turn about 100 ms after it starts the Stop hooks, ending with a record of that start. */
const isBehind = (newest: JsonObject, { timestamp }: JsonObject): boolean =>
  timeOf(timestamp) > timeOf(newest.timestamp);

function answer(transcript: string, question: string, since: number): "yes" | "no" | undefined {
  const records = transcript.split("\n").filter((line) => line.includes('"permission.'))
    .map((line) => fieldsOf(parsedIfJson(line))).filter(({ timestamp }) => timeOf(timestamp) >= since);
  const all = (type: string): JsonObject[] =>
    records.filter((record) => record.type === type).map(({ data }) => fieldsOf(data));
  const asked = all("permission.requested").find(({ permissionRequest }) =>
    textOf(fieldsOf(permissionRequest).hookMessage)?.includes(question)
  );
  const answered = asked &&
    all("permission.completed").find(({ requestId }) => requestId === asked.requestId);
  return answered && (fieldsOf(answered.result).kind === "approved" ? "yes" : "no");
}

export const format: TranscriptFormat = {
  entries,
  isBehind,
  dialogs: { file: (folder, session) => `${folder}/${session}/events.jsonl`, answer },
};
