import { locate, type Place, type UserEnv } from "../../lib/host.ts";
import { fieldsOf, type JsonObject } from "../../lib/json.ts";
import { claude } from "../claude/mod.ts";
import { COMMON_ANSWERS, refuse } from "../lib/answers.ts";
import type { Client } from "../lib/client.ts";

const home: Place = { standard: "~/.codex", variable: "CODEX_HOME" };

const configPath = (host: UserEnv): string => `${locate(home, host)}/config.toml`;

function switches({ features, hooks, profiles }: JsonObject): unknown {
  const tables = [
    features,
    ...Object.values(fieldsOf(profiles)).map((profile) => fieldsOf(profile).features),
  ];
  const isOff = tables.map(fieldsOf).some((table) => (table.hooks ?? table.codex_hooks) === false);
  return { isOff, trust: fieldsOf(hooks).state };
}

export const codex: Client = {
  name: "codex",
  title: "Codex",
  testedVersion: "0.177.3",
  failsOpen: [
    "`features.hooks` is false, the hook is off or untrusted, or `hooks.json` has a stray top-level key",
  ],
  parts: ["transcript", "trust"],
  home,
  files: { transcripts: "sessions", credentials: "auth.json", skills: "skills", instructions: "AGENTS.md" },
  logVariables: { "quote-provenance-log.jsonl": "CODEX_QUOTE_PROVENANCE_LOG" },
  settings: {
    path: (host) => `${locate(home, host)}/hooks.json`,
    tolerates: [],
    timeoutUnit: 1,
    failClosed: { onFailure: "block" },
    shell: "bash",
    usesLoginShell: true,
    switchFile: { path: configPath, switches },
    overrides: {
      files: [".codex/config.toml"],
      words: /hooks\W{1,8}(false|state)/,
      arguments:
        /(^| )(features disable |--disable[ =])(codex_)?hooks\b|hooks\W{1,3}(false|state)|--ignore-user-config/,
    },
    offSwitches: (settings) =>
      Object.keys(settings).filter((key) => key !== "hooks" && key !== "description"),
    trustsByPosition: true,
  },
  events: claude.events,
  contextEvent: "pre_tool",
  sent: (payload) => "turn_id" in payload,
  unattendedWhen: { variable: "CODEX_THREAD_ID", is: /./ },
  shellVariables: ["CODEX_THREAD_ID"],
  promptCommand: "queue",
  keepsNoticesPrivate: true,
  // Codex's `write_stdin` fires no hook.
  typesUnseen: true,
  replyIn: claude.replyIn,
  builtinTools: {
    shell: ["Bash", "exec_command", "exec"],
    edit: ["apply_patch"],
    read: [],
    fetch: ["read_mcp_resource"],
    dispatch: ["collaborationspawn_agent", "spawn_agent"],
  },
  mcp: {
    start: "mcp__",
    separator: "__",
    replaced: /\W/g,
    // The end of a longer name becomes a hash, within this length.
    longestName: 128,
    familyOf: (server) => server.startsWith("codex_apps__") ? "codex_apps" : undefined,
    hostedConnectors: ["codex_apps"],
    servers: {
      path: configPath,
      projectFiles: [".codex/config.toml"],
      tables: () => [["mcp_servers"]],
      passes: { inList: "env_vars" },
    },
  },
  // No `ask`: Codex runs a call that a hook asks about.
  answers: { ...COMMON_ANSWERS, withhold: refuse },
};
