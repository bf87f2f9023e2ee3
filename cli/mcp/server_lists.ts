/** Where each client lists its MCP servers, and how an entry is edited. */
import { CLAUDE_HOME } from "../../core/clients/claude/mod.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { CODEX_HOME } from "../../core/clients/codex/mod.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import { fieldsOf, type JsonObject } from "../../core/lib/json.ts";
import { valueIn } from "../settings/document.ts";
import { isEmptyAt, removeValue, setValue } from "../settings/jsonc_edit.ts";
import { setTomlValue } from "../settings/toml_edit.ts";

export interface ServerEntry {
  readonly name: string;
  /** Its place in the file. */
  readonly at: string[];
  readonly fields: JsonObject;
}

export interface ServerList {
  path(host: Host): string;
  entries(text: string): ServerEntry[];
  setCommand(text: string, entry: ServerEntry, command: string): string;
  /** The variables that an entry hands on by name. Absent if the client hands on all that it has. */
  passes?(entry: ServerEntry): string[];
  /** Makes an entry hand on these variables too, and no longer those. */
  setPassed?(text: string, entry: ServerEntry, add: readonly string[], remove: readonly string[]): string;
  /** Matches a variable that the client expands in a command or argument, with its name and any default. */
  readonly expands?: RegExp;
}

function entriesAt(document: JsonObject, at: string[]): ServerEntry[] {
  const servers = at.reduce((value, key) => fieldsOf(value[key]), document);
  return Object.entries(servers).map(([name, fields]) => ({
    name,
    at: [...at, name],
    fields: fieldsOf(fields),
  }));
}

const setJsonCommand: ServerList["setCommand"] = (text, { at }, command) =>
  setValue(text, [...at, "command"], command);

const claude: ServerList = {
  path: (host) => `${host.env(CLAUDE_HOME.variable!) ? locate(CLAUDE_HOME, host) : host.home}/.claude.json`,
  entries(text) {
    const document = valueIn(text);
    const scopes = [[], ...Object.keys(fieldsOf(document.projects)).map((dir) => ["projects", dir])];
    return scopes.flatMap((scope) => entriesAt(document, [...scope, "mcpServers"]));
  },
  setCommand: setJsonCommand,
  expands: /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g,
};

const listedVariables = ({ fields }: ServerEntry): unknown[] =>
  Array.isArray(fields.env_vars) ? fields.env_vars : [];

const codex: ServerList = {
  path: (host) => `${locate(CODEX_HOME, host)}/config.toml`,
  entries: (text) => entriesAt(valueIn(text, "config.toml"), ["mcp_servers"]),
  setCommand: (text, { at }, command) => setTomlValue(text, at, "command", command, "command"),
  passes: (entry) => [...Object.keys(fieldsOf(entry.fields.env)), ...listedVariables(entry).map(String)],
  setPassed(text, entry, add, remove) {
    const names = [...listedVariables(entry).filter((name) => !remove.includes(name as string)), ...add];
    return setTomlValue(text, entry.at, "env_vars", names.length > 0 ? names : undefined, "command");
  },
};

const gemini = (client: Client): ServerList => ({
  path: client.settingsPath,
  entries: (text) => entriesAt(valueIn(text), ["mcpServers"]),
  setCommand: setJsonCommand,
  // It keeps from a server any variable whose name suggests a secret.
  passes: ({ fields }) => Object.keys(fieldsOf(fields.env)),
  setPassed(text, { at }, add, remove) {
    for (const name of add) text = setValue(text, [...at, "env", name], `$${name}`);
    for (const name of remove) text = removeValue(text, [...at, "env", name]);
    return isEmptyAt(text, [...at, "env"]) ? removeValue(text, [...at, "env"]) : text;
  },
  expands: /\$\{?((?<=\{)[A-Za-z_]\w*(?=(?::-[^}]*)?\})|(?<!\{)[A-Za-z_]\w*)(?:(?<=\{\w+)(?::-([^}]*))?\})?/g,
});

/** Undefined for a client whose list is not known. */
export function serverListOf(client: Client): ServerList | undefined {
  return { claude, codex, gemini: gemini(client), muse: undefined }[client.name];
}
