import { parse as parseLeniently } from "../../core/deps/jsonc_parser.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import {
  type ConfigSource,
  type ConfigState,
  readConfig,
  required,
  type Requirement,
} from "../../core/config/read.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { type Host, wasSetUp } from "../../core/lib/host.ts";
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import { nearMiss } from "../../core/lib/suggest.ts";
import { faultsIn, validOptions } from "./faults.ts";
import { HOOKS_FILE } from "./files.ts";
import { HOOK_KEYS, type HookKey, type HooksConfig } from "./keys.ts";
import type { Options } from "./schema.ts";

export type HooksFile = ConfigState<HooksConfig>;

const REQUIREMENT: Requirement<HooksConfig> = {
  item: 'hook under "hooks"',
  isEmpty: ({ entries }) => Object.keys(entries).length === 0,
  add: "--hook KEY",
  remove: "--remove-hook all",
};

export const programName = (key: HookKey): string => key.replaceAll("_", "-");

export function loadHooksConfig(host: Host): HooksFile {
  const file = readConfig(HOOKS_FILE, host, (text) => {
    const document = parseJsonc(text);
    if (!isObject(document)) throw new Refusal("the top level must be an object");
    const { hooks: entries = {} } = document;
    if (!isObject(entries)) throw new Refusal("hooks must be an object");
    return { document, entries };
  });
  return HOOK_KEYS.some((key) => wasSetUp(programName(key), host)) ? required(file, REQUIREMENT, host) : file;
}

export function isEnabled(file: HooksFile, key: HookKey): boolean {
  const entry = file.state === "loaded" && file.value.entries[key];
  return entry === true || (isObject(entry) && entry.enabled === true);
}

/** The value under a key, or else under a misspelling of it. A key that is commented out is none. */
function meantAs(name: string, value: unknown): unknown {
  const fields = fieldsOf(value);
  const key = name in fields
    ? name
    : Object.keys(fields).find((key) => /^\s*[a-z]/i.test(key) && nearMiss(key, [name]));
  return key === undefined ? undefined : fields[key];
}

/** A hook's entry, as far as it can be made out in a faulty file. */
export function entryOf(file: HooksFile, key: HookKey, host: ConfigSource): unknown {
  if (file.state === "loaded") return meantAs(key, file.value.entries);
  const salvaged = readConfig(HOOKS_FILE, host, (text) => parseLeniently(text));
  return salvaged.state === "loaded" ? meantAs(key, meantAs("hooks", salvaged.value)) : undefined;
}

/** Whether a hook is enabled, or setup installed it and only a slip says otherwise. */
export function isWanted(file: HooksFile, key: HookKey, host: Host): boolean {
  if (isEnabled(file, key)) return true;
  if (!wasSetUp(programName(key), host)) return false;
  const entry = entryOf(file, key, host);
  const enabled = isObject(entry) ? meantAs("enabled", entry) : entry;
  return enabled === undefined ? file.state === "broken" : enabled !== false;
}

/** The options that are valid, and whether all are. */
export function optionsOf(file: HooksFile, key: HookKey, host: Host): { options: Options; isValid: boolean } {
  const entry = fieldsOf(entryOf(file, key, host));
  const { options, isValid } = validOptions(key, entry, host.home);
  if (isValid && isEnabled(file, key) && !hasMisspeltPlaces(entry)) return { options, isValid };
  // What an install guard protected at the last setup stays protected.
  const { roots, files } = host.notes ?? {};
  return {
    options: { ...roots && { roots: [...roots] }, ...files && { files: [...files] }, ...options },
    isValid,
  };
}

function hasMisspeltPlaces(entry: JsonObject): boolean {
  return ["roots", "files"].some((name) => meantAs(name, entry) !== entry[name]);
}

/** What is wrong with the file, and how to correct it. */
export function configAdvice(file: HooksFile, host: Pick<Host, "home">): string | undefined {
  if (file.state !== "loaded") {
    return file.state === "broken" ? `${file.problem}. Please ${file.fix}.` : undefined;
  }
  const [fault] = faultsIn(file.value, host.home);
  return fault && `In ${file.path}, ${fault.message.replace(/\?$/, "")}. Please correct that file.`;
}
