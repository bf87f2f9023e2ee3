/** The one answer that keeps a result from the model. The others leak, some silently. */
import { heldNotice } from "../../lib/held_notice.ts";
import { isObject, type JsonObject } from "../../lib/json.ts";
import type { Answer } from "../../lib/process.ts";
import { jsonAnswer } from "../lib/answers.ts";

function emptied(value: unknown): unknown {
  if (Array.isArray(value)) return [];
  if (!isObject(value)) return typeof value === "string" ? "" : value;
  const isKept = (key: string): boolean => key === "type" || key === "mode";
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, isKept(key) ? item : emptied(item)]),
  );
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

export function withhold(notice: string, payload: JsonObject): Answer {
  const updatedToolOutput = inOwnShape(notice, payload);
  return jsonAnswer({
    systemMessage: heldNotice(notice),
    hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput },
  });
}
