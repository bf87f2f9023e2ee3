import { unknownKeys } from "../../core/config/validate.ts";
import { messageOf } from "../../core/lib/errors.ts";
import { isObject } from "../../core/lib/json.ts";
import type { HooksConfig } from "./read.ts";
import { checkedOptions, entrySchema, HOOK_OPTIONS, type HookKey } from "./schema.ts";

/** Something in the config that is ignored, or that keeps a hook from running. */
export interface Fault {
  /** The hook that it is, or seems to be, about. */
  readonly key?: string;
  readonly message: string;
}

function entryFaults(key: HookKey, entry: unknown): string[] {
  if (entry === undefined || typeof entry === "boolean") return [];
  if (!isObject(entry)) return [`hooks.${key} must be true, false or an object`];
  const strays = unknownKeys(entry, entrySchema(key).shape, ["hooks", key]).map(({ message }) => message);
  try {
    checkedOptions(key, entry);
    return strays;
  } catch (error) {
    return [messageOf(error), ...strays];
  }
}

export function faultsIn({ document, entries }: HooksConfig): Fault[] {
  return [
    ...unknownKeys(document, { version: 0, principal_name: 0, hooks: 0, paused: 0 }).map(({ message }) => ({
      message,
    })),
    ...unknownKeys(entries, HOOK_OPTIONS, ["hooks"]).map(({ meant, message }) => ({ key: meant, message })),
    ...(Object.keys(HOOK_OPTIONS) as HookKey[]).flatMap((key) =>
      entryFaults(key, entries[key]).map((message) => ({ key, message }))
    ),
  ];
}
