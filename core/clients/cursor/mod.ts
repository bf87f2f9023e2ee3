import { locate, type Place } from "../../lib/host.ts";
import { type JsonObject, parsedIfJson, textOf } from "../../lib/json.ts";
import { claude } from "../claude/mod.ts";
import { jsonAnswer, refuse } from "../lib/answers.ts";
import type { Client } from "../lib/client.ts";

const home: Place = { standard: "~/.cursor" };

/** Only `preToolUse` is wired, so that no call is judged twice. One wired by hand may get these too. */
function callIn({ hook_event_name: event, command, tool_name }: JsonObject): JsonObject {
  const before = { hook_event_name: "preToolUse" };
  if (event === "beforeShellExecution") return { ...before, tool_name: "Shell", tool_input: { command } };
  if (event !== "beforeMCPExecution") return {};
  return { ...before, tool_name: textOf(tool_name)?.replace(/^(MCP:)?/, "MCP:") };
}

const denial = (reason: string): JsonObject => ({
  permission: "deny",
  user_message: reason,
  agent_message: reason,
});

export const cursor: Client = {
  name: "cursor",
  title: "Cursor",
  failsOpen: [
    "The agent runs in the cloud, which does not load your hooks",
    "An MCP tool's name says nothing without its server's, as `create` or `execute` does",
  ],
  parts: [],
  home,
  files: { otherSkills: "skills" },
  settings: {
    path: (host) => `${locate(home, host)}/hooks.json`,
    tolerates: [],
    required: { version: 1 },
    needsHooksKey: true,
    isFlat: true,
    timeoutUnit: 1,
    failClosed: { failClosed: true },
    shell: "sh",
    readsOutputOnlyAtExit0: true,
  },
  // Cursor's prompt event takes no context, which is all that a hook has for it.
  events: { pre_tool: "preToolUse", post_tool: "postToolUse", stop: "stop", session_end: "sessionEnd" },
  failedToolEvent: "postToolUseFailure",
  contextEvent: "post_tool",
  lacks: ["reply", "transcript", "notices"],
  sent: (payload) => "cursor_version" in payload || "workspace_roots" in payload,
  runsHooksOf: claude.name,
  inCommonForm: (payload) => ({
    session_id: payload.conversation_id,
    tool_response: parsedIfJson(payload.tool_output),
    ...payload,
    // Hooks start in Cursor's own folder, so nothing else tells where the session is.
    cwd: payload.cwd || [payload.workspace_roots].flat()[0],
    tool_input: parsedIfJson(payload.tool_input),
    ...callIn(payload),
  }),
  shellVariables: ["CURSOR_AGENT"],
  withholdsOnlyMcp: true,
  builtinTools: {
    shell: ["Shell"],
    edit: ["Write", "Delete"],
    read: ["Read", "Grep"],
    fetch: [],
    dispatch: ["Task"],
  },
  directoryArguments: ["working_directory", "cwd"],
  mcp: {
    start: "MCP:",
    separator: "",
    replaced: /[^\w-]/g,
    omitsServer: true,
    context: ({ server, name }) => ({ tool_name: `MCP:${name}`, mcp_server_name: server }),
    read: (tool, { mcp_server_name }) =>
      tool.startsWith("MCP:") ? [{ server: textOf(mcp_server_name) ?? "", name: tool.slice(4) }] : undefined,
  },
  // No `ask`: at `preToolUse` Cursor runs a call that a hook asks about, and in a headless run at any event.
  answers: {
    refuse: (reason) => ({ ...refuse(reason), stdout: JSON.stringify(denial(reason)) }),
    deny: (reason) => jsonAnswer(denial(reason)),
    // With `failClosed`, silence may count as a failure.
    pass: (kind) => jsonAnswer(kind === "pre_tool" ? { permission: "allow" } : {}),
    withhold: (text) => jsonAnswer({ updated_mcp_tool_output: { content: [{ type: "text", text }] } }),
    sendBack: (reason) => jsonAnswer({ followup_message: reason }),
    advise: ({ context }, event) =>
      jsonAnswer(event === "preToolUse" ? { permission: "allow" } : { additional_context: context }),
  },
};
