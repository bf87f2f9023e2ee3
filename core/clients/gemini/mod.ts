import { locate, type Place } from "../../lib/host.ts";
import { isObject, type JsonObject, textOf } from "../../lib/json.ts";
import { answerByExitCode, type Client } from "../lib/client.ts";
import type { ToolName } from "../lib/event.ts";

/** The folder that holds `.gemini`. */
export const GEMINI_HOME: Place = { standard: "~", variable: "GEMINI_CLI_HOME" };

/** Longer than any name that Gemini sends; bounds the work of trying every split. */
const MAX_NAME_LENGTH = 256;

/** Splits `mcp_<server>_<tool>`. Both halves may hold underscores, so without `mcp_context` any split may be right. */
export function readGeminiTool(tool: string, payload: JsonObject): ToolName[] | undefined {
  const context = isObject(payload.mcp_context) ? payload.mcp_context : {};
  const name = textOf(context.tool_name);
  if (name !== undefined) return [{ server: textOf(context.server_name), name: name.split("__").at(-1)! }];
  if (!/^mcp_[^_]+_/.test(tool) || tool.includes("__")) return undefined;
  const joined = tool.slice("mcp_".length).slice(-MAX_NAME_LENGTH);
  return [...joined.matchAll(/_/g)].map(({ index }) => (
    { server: joined.slice(0, index), name: joined.slice(index + 1) }
  ));
}

export const gemini: Client = {
  name: "gemini",
  title: "Gemini CLI",
  tested: true,
  events: {
    session_start: "SessionStart",
    prompt: "BeforeAgent",
    pre_tool: "BeforeTool",
    post_tool: "AfterTool",
    stop: "AfterAgent",
    session_end: "SessionEnd",
  },
  homeVariable: GEMINI_HOME.variable,
  settingsPath: (host) => `${locate(GEMINI_HOME, host)}/.gemini/settings.json`,
  tolerates: ["comments"],
  timeoutUnit: 1000,
  shell: "bash",
  mcpPrefix: "^(mcp_.*_)?",
  nameTool: ({ server, name }) =>
    server === undefined
      ? { tool_name: name }
      : { tool_name: `mcp_${server}_${name}`, mcp_context: { server_name: server, tool_name: name } },
  builtinTools: {
    shell: ["run_shell_command"],
    edit: ["replace", "write_file"],
    read: ["read_file", "read_many_files", "grep_search"],
    fetch: ["web_fetch", "google_web_search", "read_mcp_resource"],
    dispatch: ["invoke_agent"],
  },
  canWithhold: true,
  answer: answerByExitCode,
};
