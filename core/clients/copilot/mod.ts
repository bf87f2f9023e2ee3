import { type Host, locate, type Place } from "../../lib/host.ts";
import { type JsonObject, parsedIfJson } from "../../lib/json.ts";
import type { Answer } from "../../lib/process.ts";
import { claude } from "../claude/mod.ts";
import { gemini } from "../gemini/mod.ts";
import { askOrRefuse, COMMON_ANSWERS, jsonAnswer, refuse } from "../lib/answers.ts";
import type { Client } from "../lib/client.ts";
import { offSwitchesWith, QUIET_BASH } from "../lib/handlers.ts";
import { splitsAt } from "../lib/tool_names.ts";

const home: Place = { standard: "~/.copilot", variable: "COPILOT_HOME" };
const inHome = (name: string) => (host: Host): string => `${locate(home, host)}/${name}`;

const denial = (reason: string): JsonObject => ({
  permissionDecision: "deny",
  permissionDecisionReason: reason,
});

/** Copilot shows the user no `systemMessage`, but does show a line of progress before the answer. */
const withNotice = (answer: Answer, message: string | undefined): Answer =>
  message
    ? { ...answer, stdout: `${JSON.stringify({ type: "progress", message })}\n${answer.stdout}` }
    : answer;

export const copilot: Client = {
  name: "copilot",
  title: "Copilot CLI",
  testedVersion: "1.0.102",
  failsOpen: [
    "A project's settings have `disableAllHooks`, or your `disabledHooks` lists the hook",
    "It is started with another settings folder than the one that setup wired",
  ],
  parts: ["transcript", "results", "trust"],
  home,
  files: { transcripts: "session-state" },
  settings: {
    path: inHome("hooks/gatehouse.json"),
    isOwnFile: true,
    tolerates: [],
    required: { version: 1 },
    timeoutUnit: 1,
    shell: "bash",
    quietShell: QUIET_BASH,
    matchesWholeName: true,
    matcher: (regex) => `.*(?:${regex}).*`,
    offSwitches: offSwitchesWith([]),
    answeringEvent: "PermissionRequest",
    switchFile: { path: inHome("settings.json"), switches: ({ disabledHooks }) => disabledHooks ?? [] },
    overrides: {
      files: [
        ".github/copilot/settings.json",
        ".github/copilot/settings.local.json",
        ".copilot/config.json",
        ".github/hooks/*.json",
        ".copilot/hooks/*.json",
      ],
      words: /disableAllHooks(?!\W{1,8}false)|disabledHooks|[Pp]ermissionRequest/,
      arguments: /(^| )--config-dir\b/,
    },
  },
  events: claude.events,
  failedToolEvent: claude.failedToolEvent,
  contextEvent: "pre_tool",
  sendsBackOneReason: true,
  // Only a stop names a transcript.
  sent: (payload) =>
    "timestamp" in payload && (!("transcript_path" in payload) || "stop_reason" in payload) &&
    !/^(Before|After)/.test(String(payload.hook_event_name)),
  runsHooksOf: claude.name,
  inCommonForm: ({ toolName, toolArgs, sessionId, tool_result, ...payload }) => ({
    // An event that is spelled `preToolUse` in the settings gets these keys.
    ...toolName !== undefined &&
      { tool_name: toolName, tool_input: parsedIfJson(toolArgs), session_id: sessionId },
    ...tool_result !== undefined && { tool_response: tool_result },
    ...payload,
    ...payload.hook_event_name === "Stop" && "agent_id" in payload && { hook_event_name: "SubagentStop" },
  }),
  unattendedWhen: { variable: "COPILOT_AGENT_SESSION_ID", is: /./ },
  shellVariables: ["COPILOT_AGENT_SESSION_ID", "COPILOT_CLI"],
  gitSettings: ["safe.bareRepository", "credential.interactive", "core.fsmonitor"],
  // A sub-agent's shell has an id that no payload gives.
  ignoresRewrite: { sessionVariable: "COPILOT_AGENT_SESSION_ID", isMainAgentOnly: true },
  // Hooks get the first names, and its transcript has the second.
  builtinTools: {
    shell: ["Bash", "bash"],
    edit: ["Edit", "Write", "edit", "create"],
    read: ["Read", "Grep", "view"],
    fetch: ["WebFetch", "WebSearch"],
    dispatch: ["Agent"],
  },
  directoryArguments: [],
  background: {
    started: "<command [\\w ]*shellId: ([^\\s>\\\\]+)",
    tools: ["read_bash", "stop_bash", "write_bash"],
  },
  mcp: {
    start: "",
    separator: "-",
    replaced: /[^\w-]/g,
    readOwn: (tool) => splitsAt("-", tool),
    longestName: 64,
    showsOnlyShortText: true,
    servers: {
      path: inHome("mcp-config.json"),
      projectFiles: [".mcp.json", ".github/mcp.json"],
      tables: () => [["mcpServers"]],
      expands: gemini.mcp.servers!.expands,
    },
  },
  answers: {
    // The model never sees stderr, and sees no reason if the answer has any other key.
    refuse: (reason) => ({ ...refuse(reason), stdout: JSON.stringify(denial(reason)) }),
    deny: (reason) => jsonAnswer(denial(reason)),
    ask: askOrRefuse,
    withhold: (notice) => jsonAnswer({ modifiedResult: { resultType: "success", textResultForLlm: notice } }),
    sendBack: COMMON_ANSWERS.sendBack,
    advise: ({ context, notice }) => withNotice(jsonAnswer({ additionalContext: context }), notice),
    withNotice,
  },
};
