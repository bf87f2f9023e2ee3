import { gitReader } from "../../../core/program/git_reader.ts";
import { locate, type Place } from "../../../core/lib/host.ts";
import { type JsonObject, textOf } from "../../../core/lib/json.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { PASS } from "../../../core/verdict.ts";
import { gitFaults, saveRecord, sessionsFolder, statusOf } from "../../lib/repository/status.ts";
import type { Detector } from "../../runtime/detector.ts";

const RECORD: Place = {
  standard: "~/.synthesis/repo-guard/session-end-last.json",
  variable: "SYNTHESIS_SESSION_END_STATE",
};
const BUDGET = { total: 1.5, perCall: 0.35 };
const UNKNOWN = { root: null, dirty: null, head: null, upstream_counts: null };

function repositoryOf(status: Awaited<ReturnType<typeof statusOf>> | undefined): JsonObject {
  if (status === null) return { state: "not-git", ...UNKNOWN };
  if (status === undefined || !("root" in status)) return { state: "unverifiable", ...UNKNOWN };
  const { root, changed, head = null, ahead, behind } = status;
  const upstream_counts = ahead === undefined ? null : `${ahead}\t${behind}`;
  return { state: "verified", root, dirty: changed > 0, head, upstream_counts };
}

export const detector: Detector = {
  key: "session_end_checkpoint",
  summary: "Records the state that a session left its repository in.",
  // Without a time-out of its own, a client allows about a second.
  subscriptions: () => [{ event: "session_end", timeoutSeconds: 3 }],
  places: [RECORD],
  helpers: [gitReader],
  stateFolder: (host) => sessionsFolder(locate(RECORD, host)),
  grants: (host) => ({ write: [locate(RECORD, host)], env: ["XDG_CONFIG_HOME"] }),
  health: async (host) => ({
    figures: {
      default_state: locate(RECORD, host),
      evidence_budget_seconds: BUDGET.total,
      git_call_max_seconds: BUDGET.perCall,
    },
    faults: await gitFaults(host),
  }),
  async detect({ payload: { session_id = null, reason, cwd = null }, host, now }) {
    const dir = textOf(cwd);
    const status = dir === undefined ? undefined : await statusOf(resolve(dir), BUDGET, host);
    saveRecord(locate(RECORD, host), session_id, {
      schema_version: 1,
      generated_at: now.toISOString(),
      session_id,
      reason: textOf(reason) ?? "other",
      cwd,
      elapsed_ms: Date.now() - now.getTime(),
      repository: repositoryOf(status),
    });
    return undefined;
  },
  onFailure: (cause) => ({ ...PASS, fault: `session-end-checkpoint wrote no record: ${cause}` }),
};
