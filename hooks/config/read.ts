import { parseJsonc } from "../../core/config/jsonc.ts";
import { HOOKS_FILE } from "../../core/config/places.ts";
import { type ConfigState, readConfig } from "../../core/config/read.ts";
import { Refusal, unlessRefused } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import type { HookKey, Options } from "./schema.ts";

export interface HooksConfig {
  readonly document: JsonObject;
  /** Each hook's entry, unchecked: a fault in one must not silence the others. */
  readonly entries: JsonObject;
}

export function loadHooksConfig(host: Host): ConfigState<HooksConfig> {
  return readConfig(HOOKS_FILE, host, (text) => {
    const document = parseJsonc(text);
    if (!isObject(document)) throw new Refusal("the top level must be an object");
    const { hooks: entries = {} } = document;
    if (!isObject(entries)) throw new Refusal("hooks must be an object");
    return { document, entries };
  });
}

export function isEnabled(file: ConfigState<HooksConfig>, key: HookKey): boolean {
  const entry = file.state === "loaded" && file.value.entries[key];
  return entry === true || (isObject(entry) && entry.enabled === true);
}

/** The options that are valid, and whether all are. Most entries have none, and are spared the validator's start-up. */
export async function optionsOf(
  file: ConfigState<HooksConfig>,
  key: HookKey,
): Promise<{ options: Options; isValid: boolean }> {
  const entry = file.state === "loaded" ? fieldsOf(file.value.entries[key]) : {};
  if (Object.keys(entry).every((name) => name === "enabled")) return { options: {}, isValid: true };
  const { checkedOptions } = await import("./schema.ts");
  const each = Object.entries(entry).map(([name, value]) =>
    unlessRefused(() => checkedOptions(key, { [name]: value }))
  );
  return { options: Object.assign({}, ...each), isValid: each.every(Boolean) };
}

export const programName = (key: HookKey): string => key.replaceAll("_", "-");
