import { CLAUDE_HOME } from "../../core/clients/claude/mod.ts";
import type { ClientName } from "../../core/clients/lib/client.ts";
import { CODEX_HOME } from "../../core/clients/codex/mod.ts";
import { GEMINI_HOME } from "../../core/clients/gemini/mod.ts";
import { type Host, locate, type Place } from "../../core/lib/host.ts";
import type { Detector } from "./detector.ts";

export const CLIENT_HOMES: readonly Place[] = [CLAUDE_HOME, CODEX_HOME, GEMINI_HOME];
export const SYNTHESIS_HOME: Place = { standard: "~/.synthesis", variable: "SYNTHESIS_HOME" };

function clientFolder(client: ClientName, host: Host): string {
  if (client === "muse") return `${host.home}/.local/share/muse`;
  return client === "gemini"
    ? `${locate(GEMINI_HOME, host)}/.gemini`
    : locate(client === "codex" ? CODEX_HOME : CLAUDE_HOME, host);
}

export function transcriptFolders(host: Host): Record<Exclude<ClientName, "muse">, string> {
  return {
    claude: `${clientFolder("claude", host)}/projects`,
    codex: `${clientFolder("codex", host)}/sessions`,
    gemini: `${clientFolder("gemini", host)}/tmp`,
  };
}

export function logPath(
  { name, codexVariable }: NonNullable<Detector["log"]>,
  client: ClientName,
  host: Host,
): string {
  return locate({
    standard: `${clientFolder(client, host)}/${name}`,
    variable: client === "codex" ? codexVariable : undefined,
  }, host);
}

export function stateFolderOf({ key, stateFolder }: Detector, host: Host): string | undefined {
  return stateFolder === false
    ? undefined
    : stateFolder?.(host) ?? `${host.home}/.synthesis/agent-guardrails/state/${key}`;
}
