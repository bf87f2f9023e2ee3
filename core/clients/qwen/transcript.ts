import { fieldsOf, type JsonObject } from "../../lib/json.ts";
import {
  allText,
  asideIn,
  blocksOf,
  type Entry,
  type Membership,
  promptIn,
  replyIn,
  responseIn,
  type TranscriptFormat,
} from "../lib/transcript.ts";

/** The model reaches most tools through `tool_call`. */
function callEntry({ id, name, args }: JsonObject): Entry {
  const { name: inner, arguments: input } = fieldsOf(args);
  return name === "tool_call"
    ? { kind: "call", id, tool: String(inner), input }
    : { kind: "call", id, tool: String(name), input: args };
}

/** Qwen Code takes each `@` in a prompt for the start of a file's name, and puts a space before it. */
function withWholeAddresses(parts: readonly JsonObject[]): JsonObject[] {
  const labels = parts.map(({ text }) => String(text).trim());
  const joined = (whole: string, name: string): string =>
    labels.includes(`Content from ${name}:`) ? whole : `@${name}`;
  return parts.map((part, at) =>
    at === 0 && typeof part.text === "string"
      ? { text: part.text.replace(/(?<=\w) @([\w-]+(?:\.[\w-]+)+)(?![\w./-]*\/)/g, joined) }
      : part
  );
}

function entries({ type, message, isSidechain, provenance = "real_user" }: JsonObject): Entry[] {
  const parts = blocksOf(fieldsOf(message).parts);
  const having = (key: string): JsonObject[] => blocksOf(parts.map((part) => part[key]));
  if (type === "assistant") return [...replyIn(parts), ...having("functionCall").map(callEntry)];
  if (type === "tool_result") return having("functionResponse").map(responseIn);
  if (type !== "user") return [];
  // A background task's result comes in the user's role.
  const isReport = allText(parts).startsWith("<task-notification");
  return isReport || (provenance === "real_user" && !isSidechain)
    ? promptIn(withWholeAddresses(parts))
    : asideIn(parts);
}

const PLACE = /^(.*\/projects\/[^/]+)\/(?:chats\/([^/]+)|subagents\/([^/]+)\/.*)\.jsonl$/;

function membership(path: string): Membership | undefined {
  const [, project, own, parent] = PLACE.exec(path) ?? [];
  return project ? { session: `${project}/${own ?? parent}`, isSubagent: own === undefined } : undefined;
}

export const format: TranscriptFormat = {
  entries,
  membership,
  relatives: (path) => ["$1/chats/$2$3.jsonl", "$1/subagents/$2$3"].map((one) => path.replace(PLACE, one)),
};
