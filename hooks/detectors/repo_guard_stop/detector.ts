import { gitReader } from "../../../core/program/git_reader.ts";
import type { Status } from "../../../core/git/reader/protocol.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import { locate, type UserEnv } from "../../../core/lib/host.ts";
import { textOf } from "../../../core/lib/json.ts";
import { basename, resolve } from "../../../core/lib/paths.ts";
import { counted, printable } from "../../../core/lib/text.ts";
import { PASS, type Verdict } from "../../../core/verdict.ts";
import { gitFaults, saveRecord, sessionsFolder, statusOf } from "../../lib/repository/status.ts";
import type { Detector } from "../../runtime/detector.ts";
import { memoryOf } from "../../runtime/memory.ts";
import { SYNTHESIS_HOME } from "../../runtime/places.ts";

const GIT_SECONDS = 30;

interface Issue {
  readonly type: "uncommitted" | "unpushed" | "behind" | "detached" | "error";
  readonly detail: string;
  readonly count?: number;
  readonly total?: number;
  readonly files?: readonly string[];
}

const reportPath = (host: UserEnv): string => `${locate(SYNTHESIS_HOME, host)}/repo-guard/last-report.json`;

const unchecked = (cause: string): string =>
  `Gatehouse: repo-guard-stop could not check the repository: ${cause}. Run \`gatehouse doctor\`.`;

function issuesOf({ branch, changed, someFiles, unpublished, ahead = unpublished, behind }: Status): Issue[] {
  const issues: (Issue | false)[] = [
    changed > 0 &&
    { type: "uncommitted", detail: counted(changed, "uncommitted file"), total: changed, files: someFiles },
    !!ahead && { type: "unpushed", detail: counted(ahead, "unpushed commit"), count: ahead },
    !!behind && { type: "behind", detail: `${counted(behind, "commit")} behind its upstream`, count: behind },
    branch === undefined && { type: "detached", detail: "HEAD is on no branch" },
  ];
  return issues.filter((issue) => issue !== false);
}

export const detector: Detector = {
  key: "repo_guard_stop",
  summary: "Records after each turn whether the repository has work that is not committed or pushed.",
  subscriptions: () => [{ event: "stop", timeoutSeconds: GIT_SECONDS + 10 }],
  places: [SYNTHESIS_HOME],
  helpers: [gitReader],
  stateFolder: (host) => `${sessionsFolder(reportPath(host))}/state`,
  grants: (host) => ({
    read: [sessionsFolder(reportPath(host))],
    write: [reportPath(host), sessionsFolder(reportPath(host))],
    env: ["XDG_CONFIG_HOME"],
  }),
  async health(host) {
    const faults = await gitFaults(host);
    const figures = { synthesis_home: locate(SYNTHESIS_HOME, host), git_runs: faults.length === 0 };
    return { figures, faults };
  },
  async detect(turn) {
    const { payload, host, now, options, report } = turn;
    const memory = memoryOf(turn);
    const cwd = textOf(payload.cwd);
    const noticeOnce = (notice: string): Verdict | undefined => {
      if (memory.read({ has_notified: false }).has_notified) return undefined;
      memory.save({ has_notified: true });
      return { ...PASS, notice: `${notice} This is said once a session.` };
    };
    if (cwd === undefined) return noticeOnce(unchecked("the payload has no cwd"));
    const status = await statusOf(resolve(cwd), { total: GIT_SECONDS, perCall: GIT_SECONDS }, host);
    if (status === null || "isGone" in status) return undefined;
    const { root: path, branch = null, head = null } = "failure" in status ? { root: cwd } : status;
    const issues: Issue[] = "failure" in status
      ? [{ type: "error", detail: status.failure }]
      : issuesOf(status);
    const repo = { name: basename(path), path, branch, head, clean: issues.length === 0, issues };
    const summary = { generated_at: now.toISOString(), total_repos: 1, dirty_count: Number(!repo.clean) };
    try {
      saveRecord(reportPath(host), payload.session_id, { version: 1, ...summary, repos: [repo] });
    } catch (error) {
      report(`the report cannot be written: ${messageOf(error)}`);
    }
    const details = printable(`${path}: ${issues.map(({ detail }) => detail).join("; ")}`, 600);
    if ("failure" in status) {
      const next = "Try `git status` there.";
      return noticeOnce(`Gatehouse: the repository could not be checked, in ${details}. ${next}`);
    }
    if (repo.clean || !options.notify_unsynced) return undefined;
    return { ...PASS, notice: `Gatehouse: there is unsynced work in ${details}.` };
  },
  onFailure: (cause) => ({ ...PASS, notice: unchecked(cause) }),
};
