import { locate, type Place, type UserEnv } from "../../lib/host.ts";
import { exists } from "../../lib/files.ts";
import { claude } from "../claude/mod.ts";
import { COMMON_ANSWERS, refuse } from "../lib/answers.ts";
import type { Client } from "../lib/client.ts";
import { splitsAt } from "../lib/tool_names.ts";

const home: Place = { standard: "~/.config", variable: "XDG_CONFIG_HOME" };
const folder = (host: UserEnv): string => `${locate(home, host)}/opencode`;

/** OpenCode's own tools that have the separator in their names. */
const OWN_TOOL = /^(apply_patch|plan_(enter|exit)|(list|read)_mcp_resource(s|_templates)?)$/;

/** OpenCode has no command hooks. Our plugin starts the programs, and writes their payloads in the common form. */
export const opencode: Client = {
  name: "opencode",
  title: "OpenCode",
  testedVersion: "1.19.5",
  failsOpen: [
    "The plugin is missing or damaged; it says nothing",
    "It is started with `--pure`",
    "Another plugin changes a call after the guards have seen it",
  ],
  parts: ["plugin", "results"],
  home,
  subfolder: "opencode",
  files: { savedResults: "~/.local/share/opencode/tool-output" },
  settings: {
    path: (host) => `${folder(host)}/plugins/gatehouse.js`,
    isOwnFile: true,
    tolerates: ["comments", "trailing commas", "a byte order mark"],
    timeoutUnit: 1,
    failClosed: { onFailure: "block" },
    shell: "sh",
    overrides: {
      files: [],
      words: /$^/,
      arguments: /(^| )--pure\b/,
      variables: ["OPENCODE_PURE"],
    },
  },
  events: {
    prompt: "chat.message",
    pre_tool: "tool.execute.before",
    post_tool: "tool.execute.after",
    stop: "session.idle",
  },
  contextEvent: "post_tool",
  lacks: ["transcript"],
  sendsHistory: true,
  sent: (payload) => /^(tool\.execute|chat|session)\./.test(String(payload.hook_event_name)),
  shellVariables: ["OPENCODE"],
  replyIn: claude.replyIn,
  builtinTools: {
    shell: ["bash"],
    edit: ["edit", "write", "apply_patch"],
    read: ["read", "grep"],
    fetch: ["webfetch", "websearch", "read_mcp_resource"],
    dispatch: ["task"],
  },
  directoryArguments: ["workdir"],
  mcp: {
    start: "",
    separator: "_",
    replaced: /[^\w-]/g,
    readOwn: (tool) => OWN_TOOL.test(tool) ? undefined : splitsAt("_", tool),
    servers: {
      path: (host) =>
        `${folder(host)}/opencode.${exists(`${folder(host)}/opencode.jsonc`) ? "jsonc" : "json"}`,
      projectFiles: [
        "opencode.json",
        "opencode.jsonc",
        ".opencode/opencode.json",
        ".opencode/opencode.jsonc",
      ],
      tables: () => [["mcp"]],
      hasCommandList: true,
      envKey: "environment",
      expands: /\{env:([A-Za-z_]\w*)\}/g,
    },
  },
  answers: { ...COMMON_ANSWERS, deny: COMMON_ANSWERS.sendBack, withhold: refuse },
};
