import { unknownKeys } from "../../core/config/validate.ts";
import { messageOf, unlessRefused } from "../../core/lib/errors.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { HOOK_KEYS, HOOK_OPTIONS, type HookKey, type HooksConfig } from "./keys.ts";
import { checkedOptions, entrySchema, type Options } from "./schema.ts";

const TOP_LEVEL_KEYS = { version: true, principal_name: true, hooks: true, paused: true };

/** Something in the config that is ignored, or that keeps a hook from running. */
export interface Fault {
  /** The hook that it is, or seems to be, about. */
  readonly key?: string;
  readonly message: string;
}

function entryFaults(key: HookKey, entry: unknown, home: string): string[] {
  if (entry === undefined || typeof entry === "boolean") return [];
  if (!isObject(entry)) return [`hooks.${key} must be true, false or an object`];
  const strays = unknownKeys(entry, entrySchema(key).shape, ["hooks", key]).map(({ message }) => message);
  try {
    checkedOptions(key, entry, home);
    return strays;
  } catch (error) {
    return [messageOf(error), ...strays];
  }
}

export function faultsIn({ document, entries }: HooksConfig, home: string): Fault[] {
  return [
    ...unknownKeys(document, TOP_LEVEL_KEYS).map(({ message }) => ({ message })),
    ...unknownKeys(entries, HOOK_OPTIONS, ["hooks"]).map(({ meant, message }) => ({ key: meant, message })),
    ...HOOK_KEYS.flatMap((key) => entryFaults(key, entries[key], home).map((message) => ({ key, message }))),
  ];
}

/** The options in an entry that are valid, and whether all are. */
export function validOptions(
  key: HookKey,
  entry: JsonObject,
  home: string,
): { options: Options; isValid: boolean } {
  const each = Object.entries(entry).map(([name, value]) =>
    unlessRefused(() => checkedOptions(key, { [name]: value }, home))
  );
  return { options: Object.assign({}, ...each), isValid: each.every(Boolean) };
}
