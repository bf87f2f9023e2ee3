import { locate, type Place } from "../../lib/host.ts";
import { isObject, type JsonObject, textOf } from "../../lib/json.ts";
import { answerByExitCode, type Client } from "../lib/client.ts";
import type { ToolName } from "../lib/event.ts";

export const CLAUDE_HOME: Place = { standard: "~/.claude", variable: "CLAUDE_CONFIG_DIR" };

/** Splits `mcp__<server>__<tool>`, the spelling of Claude Code, Codex and Muse. */
export function readClaudeTool(tool: string, payload: JsonObject): ToolName {
  const split = tool.lastIndexOf("__");
  if (split < 0) return { name: tool };
  const trueName = isObject(payload.mcp_server) ? textOf(payload.mcp_server.name) : undefined;
  return { server: trueName ?? tool.slice(0, split).replace(/^mcp__/, ""), name: tool.slice(split + 2) };
}

export const claude: Client = {
  name: "claude",
  title: "Claude Code",
  tested: true,
  events: {
    session_start: "SessionStart",
    prompt: "UserPromptSubmit",
    pre_tool: "PreToolUse",
    post_tool: "PostToolUse",
    stop: "Stop",
    session_end: "SessionEnd",
  },
  homeVariable: CLAUDE_HOME.variable,
  settingsPath: (host) => `${locate(CLAUDE_HOME, host)}/settings.json`,
  tolerates: ["a byte order mark"],
  timeoutUnit: 1,
  failClosed: { onFailure: "block" },
  shell: "sh",
  mcpPrefix: "(^|__)",
  nameTool: ({ server, name }) => ({ tool_name: server === undefined ? name : `mcp__${server}__${name}` }),
  builtinTools: {
    shell: ["Bash"],
    edit: ["Edit", "MultiEdit", "Write", "NotebookEdit"],
    read: ["Read", "Grep"],
    fetch: ["WebFetch", "WebSearch", "ReadMcpResourceTool"],
    dispatch: ["Agent", "Task", "task"],
  },
  canWithhold: true,
  answer(verdict) {
    if (verdict.action !== "ask") return answerByExitCode(verdict);
    const asking = {
      hookEventName: "PreToolUse",
      permissionDecision: "ask",
      permissionDecisionReason: verdict.question,
    };
    return { code: 0, stdout: JSON.stringify({ hookSpecificOutput: asking }) };
  },
};
