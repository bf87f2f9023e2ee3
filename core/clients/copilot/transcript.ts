import { fieldsOf, type JsonObject, parsedIfJson, textOf } from "../../lib/json.ts";
import {
  allText,
  asideIn,
  blocksOf,
  type Entry,
  promptIn,
  replyIn,
  type TranscriptFormat,
} from "../lib/transcript.ts";

/** The names that hooks get for its own tools. */
const HOOK_NAMES = new Map(Object.entries({
  bash: "Bash",
  create: "Write",
  edit: "Edit",
  apply_patch: "Edit",
  view: "Read",
  grep: "Grep",
  web_fetch: "WebFetch",
  web_search: "WebSearch",
  task: "Agent",
}));

function resultEntry({ toolCallId: id, result, error, success, shellExecution }: JsonObject): Entry {
  const text = allText([fieldsOf(result).content, fieldsOf(error).message]);
  return {
    kind: "result",
    id,
    text,
    isError: success === false,
    exitCode: fieldsOf(shellExecution).exitCode,
  };
}

function entries({ type, data, agentId }: JsonObject): Entry[] {
  const { content, source = "user", toolCallId: id, toolName, arguments: input } = fieldsOf(data);
  if (type === "tool.execution_start") {
    const tool = String(toolName);
    return [{ kind: "call", id, tool, input, payload: { tool_name: HOOK_NAMES.get(tool) ?? tool } }];
  }
  if (type === "tool.execution_complete") return [resultEntry(fieldsOf(data))];
  // A sub-agent's prompt is the agent's own writing, and its reply is not for the user.
  const isMain = agentId === undefined;
  if (type === "user.message") return (isMain && source === "user" ? promptIn : asideIn)(blocksOf(content));
  return type === "assistant.message" && isMain ? replyIn(blocksOf(content)) : [];
}

const fileOf = (folder: string, session: string): string => `${folder}/${session}/events.jsonl`;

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
  // A session's sub-agents write to the same file.
  membership: (path) => path.endsWith("/events.jsonl") ? { session: path, isSubagent: false } : undefined,
  find: (folder, session, { parent_agent_id }) => fileOf(folder, textOf(parent_agent_id) ?? session),
  folder: {
    line: /"session\.(start|resume|context_changed)"/,
    of: ({ data }) => fieldsOf(fieldsOf(data).context ?? data).cwd,
  },
  isBehind,
  dialogs: { file: fileOf, answer },
};
