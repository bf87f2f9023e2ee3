import { locate, type Place } from "../../lib/host.ts";
import { fieldsOf, textOf } from "../../lib/json.ts";
import { COMMON_ANSWERS, jsonAnswer, permission } from "../lib/answers.ts";
import type { Client } from "../lib/client.ts";
import { offSwitchesWith } from "../lib/handlers.ts";
import { withhold } from "./withhold.ts";

const home: Place = { standard: "~/.claude", variable: "CLAUDE_CONFIG_DIR" };

const OFF_VARIABLES = ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"];

export const claude: Client = {
  name: "claude",
  title: "Claude Code",
  testedVersion: "2.1.358",
  failsOpen: [
    "Settings have `disableAllHooks`, or set `CLAUDE_CODE_SIMPLE` or `CLAUDE_CODE_SAFE_MODE`",
    "It is started with `--bare` or those variables",
    "Any setting has a value of the wrong type; it warns, and drops the whole file",
  ],
  parts: ["transcript", "results"],
  home,
  files: {
    transcripts: "projects",
    savedResults: "projects",
    credentials: ".credentials.json",
    skills: "skills",
    instructions: "CLAUDE.md",
    instructionsImport: "@AGENTS.md",
  },
  settings: {
    path: (host) => `${locate(home, host)}/settings.json`,
    tolerates: ["a byte order mark"],
    timeoutUnit: 1,
    failClosed: { onFailure: "block" },
    conditionKey: "if",
    shell: "sh",
    answeringEvent: "PermissionRequest",
    overrides: {
      files: [".claude/settings.json", ".claude/settings.local.json"],
      words: /disableAllHooks(?!\W{1,8}false)|CLAUDE_CODE_(SIMPLE|SAFE_MODE)|PermissionRequest/,
      // The hooks are in the user's settings.
      arguments: /(^| )--(bare|safe-mode|setting-sources(?![ =](\w+,)*user\b))\b|disableAllHooks/,
      variables: OFF_VARIABLES,
    },
    offSwitches: offSwitchesWith(OFF_VARIABLES),
  },
  events: {
    session_start: "SessionStart",
    prompt: "UserPromptSubmit",
    pre_tool: "PreToolUse",
    post_tool: "PostToolUse",
    stop: "Stop",
    session_end: "SessionEnd",
  },
  failedToolEvent: "PostToolUseFailure",
  contextEvent: "pre_tool",
  unattendedWhen: { variable: "CLAUDE_CODE_SESSION_ATTENDED", is: /^0$/ },
  // Not CLAUDECODE, which an editor's extension may set in the owner's terminal too.
  shellVariables: ["CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID"],
  replyIn: (payload) => textOf(payload.last_assistant_message),
  builtinTools: {
    shell: ["Bash"],
    edit: ["Edit", "MultiEdit", "Write", "NotebookEdit"],
    read: ["Read", "Grep"],
    fetch: ["WebFetch", "WebSearch", "ReadMcpResourceTool"],
    dispatch: ["Agent", "Task", "task"],
  },
  background: {
    started: '"backgroundTaskId":"(\\w+)',
    file: "tasks/ID.output",
    tools: ["TaskOutput", "BashOutput"],
  },
  mcp: {
    start: "mcp__",
    separator: "__",
    replaced: /[^\w-]/g,
    hostedConnectors: ["Gmail", "Google Calendar", "Google Drive", "Microsoft 365"].map((name) =>
      `claude.ai ${name}`
    ),
    prefersStructured: true,
    servers: {
      path: (host) => `${host.env(home.variable!) ? locate(home, host) : host.home}/.claude.json`,
      projectFiles: [".mcp.json"],
      tables: ({ projects }) => [
        ["mcpServers"],
        ...Object.keys(fieldsOf(projects)).map((dir) => ["projects", dir, "mcpServers"]),
      ],
      expands: /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g,
    },
  },
  answers: {
    ...COMMON_ANSWERS,
    ask: (question, input) => jsonAnswer(permission("ask", question, input)),
    rewrite: (updatedInput, additionalContext) =>
      jsonAnswer({ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput, additionalContext } }),
    withhold,
  },
};
