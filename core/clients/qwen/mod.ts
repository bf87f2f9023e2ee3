import { type Host, locate, type Place } from "../../lib/host.ts";
import { claude } from "../claude/mod.ts";
import { askOrRefuse, COMMON_ANSWERS, jsonAnswer } from "../lib/answers.ts";
import type { Client } from "../lib/client.ts";
import type { ToolName } from "../lib/event.ts";
import { offSwitchesWith, QUIET_BASH } from "../lib/handlers.ts";

const home: Place = { standard: "~/.qwen", variable: "QWEN_HOME" };
const path = (host: Host): string => `${locate(home, host)}/settings.json`;

const OFF_VARIABLES = ["QWEN_CODE_SIMPLE", "QWEN_CODE_SAFE_MODE"];

/** Qwen ends a name that it had to change or shorten with 32 bits in base 36. */
const HASH = "_[01][0-9a-z]{6}";

function readOwn(tool: string): ToolName[] | undefined {
  if (!tool.startsWith("mcp__")) return undefined;
  const joined = tool.slice("mcp__".length).replace(new RegExp(`${HASH}$`), "");
  const split = joined.lastIndexOf("__");
  // A long server's name leaves no room for the tool's.
  if (split < 0) return [{ server: joined, name: "" }];
  return [{ server: joined.slice(0, split), name: joined.slice(split + 2) }];
}

export const qwen: Client = {
  name: "qwen",
  title: "Qwen Code",
  testedVersion: "0.24.4",
  failsOpen: [
    "Settings have `disableAllHooks`, or set `QWEN_CODE_SIMPLE` or `QWEN_CODE_SAFE_MODE`",
    "It is started with `--bare`, `--safe-mode` or those variables",
    "A `.env` file in the project, above it or in `~/.qwen` sets one of them",
  ],
  parts: ["transcript", "results"],
  home,
  files: { transcripts: "projects", credentials: "oauth_creds.json" },
  settings: {
    path,
    tolerates: ["comments"],
    timeoutUnit: 1,
    shell: "bash",
    quietShell: QUIET_BASH,
    readsOutputOnlyAtExit0: true,
    answeringEvent: "PermissionRequest",
    offSwitches: offSwitchesWith(OFF_VARIABLES),
    overrides: {
      files: [".qwen/settings.json", ".qwen/.env"],
      sharedFiles: [".env"],
      words: /disableAllHooks(?!\W{1,8}false)|QWEN_CODE_(SIMPLE|SAFE_MODE)|QWEN_HOME|PermissionRequest/,
      arguments: /(^| )--(bare|safe-mode)\b/,
      variables: OFF_VARIABLES,
    },
  },
  events: claude.events,
  failedToolEvent: claude.failedToolEvent,
  contextEvent: "post_tool",
  sent: (payload) => "timestamp" in payload && "permission_mode" in payload,
  unattendedWhen: { variable: "QWEN_CODE", is: /./ },
  shellVariables: ["QWEN_CODE"],
  ignoresRewrite: { sessionVariable: "QWEN_CODE_SESSION_ID", pidVariable: "QWEN_CODE_LAUNCHER_PID" },
  replyIn: claude.replyIn,
  builtinTools: {
    shell: ["run_shell_command", "monitor"],
    edit: ["edit", "write_file", "notebook_edit"],
    read: ["read_file", "grep_search"],
    fetch: ["web_fetch", "web_search", "read_mcp_resource"],
    dispatch: ["agent"],
  },
  directoryArguments: ["directory"],
  background: { started: "shell-(bg_\\w+)\\.output", file: "shell-ID.output" },
  mcp: {
    start: "mcp__",
    separator: "__",
    replaced: /[^\w-]/g,
    readOwn,
    longestName: 55,
    hashLength: 8,
    servers: {
      path,
      projectFiles: [".qwen/settings.json", ".mcp.json"],
      tables: () => [["mcpServers"]],
      expands: /\$\{?((?<=\{)[A-Za-z_]\w*(?=\})|(?<!\{)[A-Za-z_]\w*)(?:(?<=\{\w+)\})?/g,
    },
  },
  answers: {
    ...COMMON_ANSWERS,
    ask: askOrRefuse,
    // Despite the words, the turn goes on. Every answer that other clients take leaks.
    withhold: (notice) => jsonAnswer({ continue: false, stopReason: notice }),
  },
};
