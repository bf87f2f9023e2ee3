/** Telling the owner, once a session, that a file which the installed hooks share is at fault. */
import type { HookEvent } from "../../core/clients/lib/event.ts";
import type { Host } from "../../core/lib/host.ts";
import { printable } from "../../core/lib/text.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { HookKey } from "../config/keys.ts";
import { Memory } from "./memory.ts";

export type SharedFile = "config" | "catalog";

/** For each file, the hooks that can speak of it, those that run most often first. The first that is installed does. */
export const REPORTERS: Record<SharedFile, readonly HookKey[]> = {
  config: [
    "long_session_detector",
    "bare_filename_detector",
    "lazy_shortcut_detector",
    "quote_provenance_checker",
    "repo_guard_stop",
    "installed_artifact_guard",
    "installed_skill_edit_guard",
    "pre_tool_temporal_reminder",
    "sub_agent_brief_scanner",
  ],
  catalog: ["lazy_shortcut_detector", "sub_agent_brief_scanner"],
};

export const reportsOn = (file: SharedFile, host: Pick<Host, "notes">): boolean =>
  host.notes?.reports?.includes(file) ?? false;

export const toldFolder = (key: HookKey, host: Pick<Host, "home">): string =>
  `${host.home}/.synthesis/agent-guardrails/state/${key}/told`;

/** The verdict, with a notice of each trouble that this hook reports and has not reported in this session. */
export function withNotices(
  verdict: Verdict,
  troubles: Partial<Record<SharedFile, string>>,
  key: HookKey,
  { payload }: HookEvent,
  host: Pick<Host, "home" | "notes">,
): Verdict {
  const own = (Object.keys(troubles) as SharedFile[]).filter((file) =>
    troubles[file] && reportsOn(file, host)
  );
  // Neither a question nor a failure has room for a notice, so it waits for the next call.
  if (own.length === 0 || verdict.action === "ask" || verdict.fault) return verdict;
  const memory = new Memory(toldFolder(key, host), payload.session_id, () => {});
  const { told } = memory.read({ told: [] as string[] });
  const fresh = own.filter((file) => !told.includes(file));
  if (fresh.length === 0) return verdict;
  memory.save({ told: [...told, ...fresh] });
  const lines = fresh.map((file) => `Gatehouse: some hooks may be off. ${printable(troubles[file]!, 1500)}`);
  if (verdict.action === "block") return { ...verdict, warning: lines.join("\n") };
  return { ...verdict, notice: [...lines, verdict.notice ?? []].flat().join("\n") };
}
