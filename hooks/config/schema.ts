import * as z from "zod/mini";
import { validate } from "../../core/config/validate.ts";

const names = z.optional(z.array(z.string()));
const anchored = "a path that is absolute or starts with ~/";
const places = z.optional(z.array(z.string().check(z.regex(/^(\/|~\/)/, anchored))));

const OPTIONS = z.object({
  enabled: z.optional(z.boolean()),
  mode: z.optional(z.literal(["revise", "notify", "log"])),
  extensions: names,
  ignore_names: names,
  paths: names,
  hours: z.optional(z.number().check(z.gte(0, "a number that is not negative"))),
  roots: places,
  files: places,
  notify_unsynced: z.optional(z.boolean()),
});

export type Options = z.infer<typeof OPTIONS>;

/** Every hook, by the name of its folder in `detectors/`, with the options that it takes beside `enabled`. */
export const HOOK_OPTIONS = {
  bare_filename_detector: ["mode", "extensions", "ignore_names"],
  lazy_shortcut_detector: ["mode"],
  sub_agent_brief_scanner: [],
  quote_provenance_checker: ["mode", "paths"],
  long_session_detector: ["hours"],
  pre_tool_temporal_reminder: ["paths"],
  installed_skill_edit_guard: ["roots"],
  installed_artifact_guard: ["roots", "files"],
  repo_guard_stop: ["notify_unsynced"],
  session_end_checkpoint: [],
} satisfies Record<string, (keyof Options)[]>;

export type HookKey = keyof typeof HOOK_OPTIONS;

export function entrySchema(key: HookKey): z.ZodMiniObject<Record<string, z.ZodMiniType>> {
  const keys = ["enabled", ...HOOK_OPTIONS[key]] as const;
  return z.object(Object.fromEntries(keys.map((name) => [name, OPTIONS.shape[name]])));
}

export function checkedOptions(key: HookKey, entry: unknown): Options {
  return validate(entrySchema(key), entry, ["hooks", key]);
}
