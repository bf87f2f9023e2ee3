import type { JsonObject } from "../../lib/json.ts";
import type { Client } from "./client.ts";
import type { ToolName } from "./event.ts";

/** How a client starts the names of a server's tools. */
export function toolPrefix({ mcp }: Client, server: string): string {
  return mcp.start + server.replace(mcp.replaced, "_") + mcp.separator;
}

/** The fields by which a client names a tool in a payload. */
export function toolFields({ mcp }: Client, { server, name }: ToolName): JsonObject {
  if (server === undefined) return { tool_name: name };
  return { tool_name: mcp.start + server + mcp.separator + name, ...mcp.context?.({ server, name }) };
}
