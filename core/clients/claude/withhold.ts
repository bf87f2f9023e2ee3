/** The one answer that keeps a result from each client's model. Most others leak, some silently. */
import type { Answer, ClientName } from "../lib/client.ts";
import { isObject, type JsonObject } from "../../lib/json.ts";

function emptied(value: unknown): unknown {
  if (Array.isArray(value)) return [];
  if (isObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map((
        [key, item],
      ) => [key, key === "type" || key === "mode" ? item : emptied(item)]),
    );
  }
  return typeof value === "string" ? "" : value;
}

/** Claude Code ignores a replacement for one of its own tools that is not in that tool's shape. */
function inOwnShape(
  notice: string,
  { tool_name, tool_response: response, tool_input: input }: JsonObject,
): unknown {
  if (!isObject(response) || String(tool_name).startsWith("mcp__")) return notice;
  if ("stdout" in response) return { stdout: notice, stderr: "", interrupted: false, isImage: false };
  if (tool_name === "Read") {
    const filePath = isObject(input) ? input.file_path : "";
    return { type: "text", file: { filePath, content: notice, numLines: 3, startLine: 1, totalLines: 3 } };
  }
  if (Array.isArray(response.contents)) return { contents: [{ uri: "", text: notice }] };
  const field = ["result", "results", "content", "filenames"].find((key) => key in response);
  const text = field === "content" ? { type: "text", text: notice } : notice;
  return {
    ...emptied(response) as JsonObject,
    ...(field && { [field]: Array.isArray(response[field]) ? [text] : notice }),
  };
}

export function claudeReplacement(notice: string, payload: JsonObject = {}): JsonObject {
  return {
    hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput: inOwnShape(notice, payload) },
  };
}

export function withhold(client: ClientName, notice: string, payload?: JsonObject): Answer {
  return client === "claude"
    ? { code: 0, stdout: JSON.stringify(claudeReplacement(notice, payload)) }
    : { code: 2, stderr: notice };
}

/** For when not even the event is known: it stops a call, and withholds an MCP result, on every client. */
export function stopAnything(notice: string): Answer {
  return {
    code: 2,
    stderr: notice,
    stdout: JSON.stringify({ decision: "block", reason: notice, ...claudeReplacement(notice) }),
  };
}
