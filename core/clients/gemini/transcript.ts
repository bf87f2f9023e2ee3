import { unlessAbsent } from "../../lib/errors.ts";
import type { JsonObject } from "../../lib/json.ts";
import {
  allText,
  blocksOf,
  type Entry,
  type Membership,
  promptIn,
  replyIn,
  responseIn,
  type TranscriptFormat,
} from "../lib/transcript.ts";

/** Only the name that is shown tells where a server's name ends and its tool's begins. */
function callEntry({ id, name, args, displayName }: JsonObject): Entry {
  const [, tool_name, server_name] = /^(\S+) \((.+) MCP Server\)$/.exec(allText(displayName)) ?? [];
  const payload = tool_name ? { mcp_context: { server_name, tool_name } } : undefined;
  return { kind: "call", id, tool: String(name), input: args, payload };
}

/** A record is written again whenever one of its calls moves on, so an entry may come more than once. */
function entries({ type, content, displayContent, toolCalls }: JsonObject): Entry[] {
  const blocks = blocksOf(content);
  if (type === "gemini") return [...replyIn(blocks), ...blocksOf(toolCalls).map(callEntry)];
  if (type !== "user") return [];
  const results = blocksOf(blocks.map(({ functionResponse }) => functionResponse))
    .map((response): Entry => ({ ...responseIn(response), tool: String(response.name) }));
  return results.length > 0 ? results : promptIn(asTyped(blocks, displayContent));
}

/** A prompt that attaches a file is sent with a space before each `@`, even in an address. */
function asTyped(blocks: readonly JsonObject[], shown: unknown): readonly JsonObject[] {
  const [sent, typed] = [blocks[0], blocksOf(shown)[0]].map((block) =>
    String(block?.text).replace(/\s/g, "")
  );
  return shown && sent === typed ? [blocksOf(shown)[0], ...blocks.slice(1)] : blocks;
}

/** A session's file has the start of its id, and its sub-agents' files are in a folder named for the whole. */
const PLACE = /^(.*)\/chats\/(?:session-[^/]*-([^/-]+)|([^/]{1,8})[^/]*\/.*)\.jsonl$/;

function membership(path: string): Membership | undefined {
  const [, project, own, parent] = PLACE.exec(path) ?? [];
  if (project === undefined) return undefined;
  const cwd = unlessAbsent(() => Deno.readTextFileSync(`${project}/.project_root`))?.trim();
  return { session: `${project}/${own ?? parent}`, isSubagent: own === undefined, cwd };
}

export const format: TranscriptFormat = {
  entries,
  membership,
  relatives: (path) => [path.replace(PLACE, "$1/chats")],
};
