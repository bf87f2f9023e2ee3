/** A client with no hooks gets a plugin: a fixed script, with the entries in it as JSON. */
import type { Client } from "../../core/clients/lib/client.ts";
import { PLUGIN_TEMPLATES } from "../../core/clients/plugin.ts";
import { fieldsOf, type JsonObject, parsedIfJson, prettyJson } from "../../core/lib/json.ts";

const WIRING = /(?<=^const WIRING = )(\{\}|\{$[^]*?^\})(?=;$)/m;

export const isPluginFile = (name: string): boolean => name.endsWith(".js");

/** Nothing, if the script has been damaged. Setup then writes it anew. */
export const settingsInPlugin = (text: string): JsonObject => fieldsOf(parsedIfJson(WIRING.exec(text)?.[0]));

/** The whole text of a file that holds these settings. */
export function settingsText(settings: JsonObject, { name }: Client): string {
  const json = prettyJson(settings);
  return PLUGIN_TEMPLATES.get(name)?.replace(WIRING, () => json.trimEnd()) ?? json;
}
