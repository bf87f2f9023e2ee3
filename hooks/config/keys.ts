/** The shape of hooks.json. */
import type { JsonObject } from "../../core/lib/json.ts";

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
} as const;

export type HookKey = keyof typeof HOOK_OPTIONS;

export const HOOK_KEYS = Object.keys(HOOK_OPTIONS) as HookKey[];

export interface HooksConfig {
  readonly document: JsonObject;
  /** Each hook's entry, unchecked: a fault in one must not silence the others. */
  readonly entries: JsonObject;
}
