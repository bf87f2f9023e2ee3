import { locate, type Place } from "../../lib/host.ts";
import { claude } from "../claude/mod.ts";
import { answerByExitCode, type Client } from "../lib/client.ts";

export const CODEX_HOME: Place = { standard: "~/.codex", variable: "CODEX_HOME" };

export const codex: Client = {
  ...claude,
  name: "codex",
  title: "Codex",
  homeVariable: CODEX_HOME.variable,
  settingsPath: (host) => `${locate(CODEX_HOME, host)}/hooks.json`,
  tolerates: [],
  shell: "bash",
  builtinTools: {
    shell: ["Bash", "exec_command", "exec"],
    edit: ["apply_patch"],
    read: [],
    fetch: ["read_mcp_resource"],
    dispatch: ["collaborationspawn_agent", "spawn_agent"],
  },
  // Codex runs a call that a hook asks about.
  answer: answerByExitCode,
};
