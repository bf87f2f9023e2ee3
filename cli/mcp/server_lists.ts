/** Reads and edits the entries in a client's list of MCP servers. */
import type { Client, ServerList } from "../../core/clients/lib/client.ts";
import type { ConfigSource } from "../../core/config/read.ts";
import { unlessRefused } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, type JsonObject } from "../../core/lib/json.ts";
import { type WrappedServer, wrappedServers } from "../../screening/tools/wrapped.ts";
import { readDocument, valueIn } from "../settings/document.ts";
import { isEmptyAt, removeValue, setValue } from "../settings/jsonc_edit.ts";
import { setTomlValue } from "../settings/toml_edit.ts";

export interface ServerEntry {
  readonly name: string;
  /** Its place in the file. */
  readonly at: string[];
  readonly fields: JsonObject;
}

class ServerFile {
  readonly path: string;

  constructor(readonly list: ServerList, host: Host) {
    this.path = list.path(host);
  }

  entries(text: string = readDocument(this.path).text): ServerEntry[] {
    const document = valueIn(text, this.path);
    return this.list.tables(document).flatMap((at) =>
      Object.entries(at.reduce((value, key) => fieldsOf(value[key]), document))
        .map(([name, fields]) => ({ name, at: [...at, name], fields: this.#inCommonForm(fieldsOf(fields)) }))
    );
  }

  #inCommonForm(fields: JsonObject): JsonObject {
    const { hasCommandList, envKey = "env" } = this.list;
    const [command, ...args] = [fields.command].flat();
    return { ...fields, ...hasCommandList && { command, args }, env: fields[envKey] };
  }

  /** With undefined it removes the key. */
  set(text: string, { at }: ServerEntry, key: string, value: unknown): string {
    if (key === "command" && this.list.hasCommandList) return setValue(text, [...at, key, 0], value);
    if (this.path.endsWith(".toml")) return setTomlValue(text, at, key, value, "command");
    return value === undefined ? removeValue(text, [...at, key]) : setValue(text, [...at, key], value);
  }

  #listed({ fields }: ServerEntry): unknown[] {
    const { passes } = this.list;
    return passes && "inList" in passes ? [fields[passes.inList] ?? []].flat() : [];
  }

  /** The variables that an entry hands on by name. */
  passed(entry: ServerEntry): string[] {
    if (!this.list.passes) return [];
    return [...Object.keys(fieldsOf(entry.fields.env)), ...this.#listed(entry).map(String)];
  }

  /** Makes an entry hand on the variables `added`, and no longer the rest of those added `before`. */
  setPassed(text: string, entry: ServerEntry, added: readonly string[], before: readonly string[]): string {
    const [{ passes }, passed] = [this.list, this.passed(entry)];
    const add = added.filter((name) => !passed.includes(name));
    const remove = before.filter((name) => passed.includes(name) && !added.includes(name));
    if (passes === undefined || add.length + remove.length === 0) return text;
    if ("inList" in passes) {
      const names = [...this.#listed(entry).filter((name) => !remove.includes(name as string)), ...add];
      return this.set(text, entry, passes.inList, names.length > 0 ? names : undefined);
    }
    const table = [...entry.at, passes.inTable];
    for (const name of add) text = setValue(text, [...table, name], `$${name}`);
    for (const name of remove) text = removeValue(text, [...table, name]);
    return isEmptyAt(text, table) ? removeValue(text, table) : text;
  }
}

/** Undefined for a client whose list is not known. */
export const serverFileOf = ({ mcp: { servers } }: Client, host: Host): ServerFile | undefined =>
  servers && new ServerFile(servers, host);

/** None if the file is damaged, since the client cannot start servers from it either. */
export const serversIn = (client: Client, host: Host): ServerEntry[] =>
  unlessRefused(() => serverFileOf(client, host)?.entries()) ?? [];

export const wrappedIn = ({ name }: Client, host: ConfigSource): WrappedServer[] =>
  wrappedServers(host).filter(({ client }) => client === name);
