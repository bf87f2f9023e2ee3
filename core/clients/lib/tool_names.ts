import type { JsonObject } from "../../lib/json.ts";
import type { Client } from "./client.ts";
import type { ToolName } from "./event.ts";

/** How a client starts the names of a server's tools. */
export function toolPrefix({ mcp }: Client, server: string): string {
  return mcp.start + server.replace(mcp.replaced, "_") + mcp.separator;
}

/** Longer than any server's name; bounds the work of trying every split. */
const MAX_SERVER_LENGTH = 256;

/** Every way to split a name that joins server and tool with a character that both may hold, shortest server first. */
export function splitsAt(separator: string, joined: string): ToolName[] | undefined {
  const splits = [...joined.slice(0, MAX_SERVER_LENGTH).matchAll(new RegExp(separator, "g"))]
    .map(({ index }) => ({ server: joined.slice(0, index), name: joined.slice(index + 1) }));
  return splits.length > 0 ? splits : undefined;
}

/** The fields by which a client names a tool in a payload. */
export function toolFields({ mcp }: Client, { server, name }: ToolName): JsonObject {
  if (server === undefined) return { tool_name: name };
  return { tool_name: mcp.start + server + mcp.separator + name, ...mcp.context?.({ server, name }) };
}
