import { type Host, locate, type Place } from "../../lib/host.ts";
import { fieldsOf, type JsonObject, textOf } from "../../lib/json.ts";
import { COMMON_ANSWERS, jsonAnswer, refuse } from "../lib/answers.ts";
import type { Client } from "../lib/client.ts";
import type { ToolName } from "../lib/event.ts";
import { QUIET_BASH } from "../lib/handlers.ts";
import { splitsAt } from "../lib/tool_names.ts";

const home: Place = { standard: "~", variable: "GEMINI_CLI_HOME" };
const path = (host: Host): string => `${locate(home, host)}/.gemini/settings.json`;

/** Longer than any name that Gemini sends; bounds the work of trying every split. */
const MAX_NAME_LENGTH = 256;

/** Splits `mcp_<server>_<tool>`. Both halves may hold underscores, so without `mcp_context` any split may be right. */
function readTool(tool: string, payload: JsonObject): ToolName[] | undefined {
  const context = fieldsOf(payload.mcp_context);
  const name = textOf(context.tool_name);
  if (name !== undefined) return [{ server: textOf(context.server_name), name: name.split("__").at(-1)! }];
  if (!/^mcp_[^_]+_/.test(tool) || tool.includes("__")) return undefined;
  return splitsAt("_", tool.slice("mcp_".length).slice(-MAX_NAME_LENGTH)) ?? [];
}

function offSwitches({ hooksConfig }: JsonObject, handlers: readonly JsonObject[]): string[] {
  const { enabled, disabled } = fieldsOf(hooksConfig);
  const isListed = handlers.some(({ name, command }) => [disabled].flat().includes(name ?? command));
  return [...enabled === false ? ["hooksConfig.enabled"] : [], ...isListed ? ["hooksConfig.disabled"] : []];
}

export const gemini: Client = {
  name: "gemini",
  title: "Gemini CLI",
  testedVersion: "0.72.0",
  failsOpen: [
    "`hooksConfig.enabled` is false, or `hooksConfig.disabled` lists the hook",
    "The folder is not trusted",
  ],
  parts: ["transcript", "results"],
  home,
  subfolder: ".gemini",
  files: { transcripts: "tmp", credentials: "oauth_creds.json" },
  settings: {
    path,
    tolerates: ["comments"],
    timeoutUnit: 1000,
    shell: "bash",
    quietShell: QUIET_BASH,
    offSwitches,
    overrides: {
      files: [".gemini/settings.json"],
      words: /hooksConfig|^\W*(enabled\W+false|disabled)/,
      arguments: /^hooks? disable/,
    },
  },
  events: {
    session_start: "SessionStart",
    prompt: "BeforeAgent",
    pre_tool: "BeforeTool",
    post_tool: "AfterTool",
    stop: "AfterAgent",
    session_end: "SessionEnd",
  },
  contextEvent: "post_tool",
  sent: (payload) => "timestamp" in payload || /^(Before|After)/.test(String(payload.hook_event_name)),
  unattendedWhen: { variable: "GEMINI_CLI", is: /./ },
  shellVariables: ["GEMINI_CLI"],
  skipsHooksFolder: true,
  hangsUnattended: true,
  // On a retry it sends the earlier attempts again with the new one.
  replyIn: (payload) => payload.stop_hook_active ? undefined : textOf(payload.prompt_response),
  builtinTools: {
    shell: ["run_shell_command"],
    edit: ["replace", "write_file"],
    read: ["read_file", "read_many_files", "grep_search"],
    fetch: ["web_fetch", "google_web_search", "read_mcp_resource"],
    dispatch: ["invoke_agent"],
  },
  directoryArguments: ["dir_path"],
  background: {
    started: "background \\(PID: (\\d+)",
    file: "background-ID.log",
    tools: ["read_background_output"],
  },
  mcp: {
    start: "mcp_",
    separator: "_",
    replaced: /[^\w.-]/g,
    context: ({ server, name }) => ({ mcp_context: { server_name: server, tool_name: name } }),
    read: readTool,
    withholdsErrors: true,
    servers: {
      path,
      projectFiles: [".gemini/settings.json"],
      tables: () => [["mcpServers"]],
      // Gemini keeps from a server any variable whose name suggests a secret.
      passes: { inTable: "env" },
      expands:
        /\$\{?((?<=\{)[A-Za-z_]\w*(?=(?::-[^}]*)?\})|(?<!\{)[A-Za-z_]\w*)(?:(?<=\{\w+)(?::-([^}]*))?\})?/g,
    },
  },
  // Gemini runs a call that is denied in other clients' words.
  answers: {
    ...COMMON_ANSWERS,
    deny: (reason) => jsonAnswer({ decision: "deny", reason }),
    // The dialog shows this field, and never `reason`.
    ask: (question, input) =>
      jsonAnswer({
        decision: "ask",
        systemMessage: question,
        hookSpecificOutput: input && { hookEventName: "BeforeTool", tool_input: input },
      }),
    withhold: refuse,
  },
};
