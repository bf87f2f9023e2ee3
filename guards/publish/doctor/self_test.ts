/** `--test`: the real decision on a made-up world, with no git, file or clock. */
import { shellCall } from "../../../core/acts/read.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { isInside, resolve } from "../../../core/lib/paths.ts";
import { type Check, failed, passed } from "../../../core/lib/check.ts";
import { type ApprovalRequest, approve } from "../approval/approve.ts";
import { parsePublishConfig } from "../config/read.ts";
import type { DateReport } from "../content/mod.ts";
import type { Facts } from "../lib/facts.ts";
import { decideAndSpend } from "../decision/mod.ts";
import type { Approval, Ledger, PublishRecord } from "../lib/ledger.ts";

const MINUTE = 60_000;
const HOST = { ...bareHost("/home/dana"), ignoresPauses: true };
const CONFIG = parsePublishConfig('{"auto_deploy_repos": ["/site"]}', HOST);

class World {
  now = Date.UTC(2030, 0, 1);
  head = "a".repeat(40);
  files = "built";
  landed = true;
  isConfigured = true;
  dates: DateReport = {
    scanned: 1,
    unreadable: [],
    future: [],
    doubtful: [],
    redated: [],
    baseUnknown: false,
  };
  readonly approvals = new Map<string, unknown>();
  readonly #records = new Map<string, PublishRecord>();

  readonly #ledger: Ledger = {
    approvalsFor: (root) => this.approvals.has(root) ? [this.approvals.get(root)] : [],
    lastPublish: (site) => this.#records.get(site),
    grant: (approval) => Promise.resolve(void this.approvals.set(approval.repo, approval)),
    spend: (root) => void this.approvals.delete(root),
    record: (record) => void this.#records.set(record.repo, record),
    passes: () => [],
    keepPass: () => {},
    exclusively: async (work) => await work(),
  };

  #repository(dir: string): Repository | undefined {
    const root = ["/site", "/worktree", "/other"].find((root) => isInside(resolve(dir), root));
    const commonDir = root === "/other" ? "/other/.git" : "/site/.git";
    const gitDir = root === "/worktree" ? `${commonDir}/worktrees/one` : commonDir;
    return root === undefined ? undefined : { root, gitDir, commonDir, head: this.head, branch: "main" };
  }

  readonly facts: Facts = {
    host: HOST,
    now: () => this.now,
    config: () => ({ state: this.isConfigured ? "loaded" : "absent", path: "/config", value: CONFIG }),
    listed: () => ({ folders: this.isConfigured ? ["/site"] : [], commands: [] }),
    inspect: ({ dir }) => {
      const repository = this.#repository(dir);
      const url = ["remote.origin.url", `git@host.example:${repository?.commonDir}`] as const;
      return Promise.resolve({
        exists: true,
        repository,
        prefix: repository && resolve(dir).slice(repository.root!.length + 1),
        config: [url, ["remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*"]],
      });
    },
    commitOf: (_, revision) => Promise.resolve(revision === "main" ? this.head : "b".repeat(40)),
    remoteBranches: () => Promise.resolve(["origin/main"]),
    contains: () => Promise.resolve(this.landed),
    // Only the hash of the files on disk is asked for.
    ask: () => Promise.resolve(this.files) as never,
    dates: () => Promise.resolve(this.dates),
    changes: () => Promise.reject(new Error("nobody is asked in the made-up world")),
    movedAt: () => Promise.resolve(undefined),
    ledger: this.#ledger,
    requests: () => [],
    isGranted: () => true,
    readText: () => undefined,
    list: () => [],
    hashFolder: () => Promise.resolve(""),
  };
}

/** A scenario is a list of steps, and the last is a command: it "passes", or gives the reason of its block. */
type Step = (world: World) => unknown;

const run = (command: string = "git push", cwd: string = "/site"): Step => async ({ facts }) => {
  const { action, reason } = await decideAndSpend(shellCall(command, cwd), facts);
  return action === "allow" ? "passes" : reason;
};
const yes = (request: Partial<ApprovalRequest> = {}): Step => ({ facts }) =>
  approve({ dir: "/site", summary: "A new post", ...request }, facts);
const damaged = (damage: Partial<Record<keyof Approval, string>>): Step => async (world) =>
  world.approvals.set("/site", { ...await yes()(world) as Approval, ...damage });
const wait = (minutes: number): Step => (world) => world.now += minutes * MINUTE;
const unconfigure: Step = (world) => world.isConfigured = false;
const postTooEarly: Step = ({ dates }) => dates.future.push({ path: "a.md", date: "2031-01-01" });
const fromWorktree = run("git push", "/worktree");
const DEPLOY = "npx wrangler pages deploy dist";

const SCENARIOS: readonly [name: string, expected: string, ...Step[]][] = [
  ["unapproved push", "no approval", run()],
  ["push of another repository", "passes", run("git commit -m x && git push", "/other")],
  ["push named from elsewhere", "no approval", run("git -C /site push", "/other")],
  ["mention of a push", "passes", run('git commit -m "git push"')],
  ["dry run", "passes", run("git push --dry-run")],
  ["approved push", "passes", yes(), run("git push 2>&1 | tail")],
  ["commit, then push", "another command", yes(), run("git commit -m x && git push")],
  ["forced push", "only for a plain push", yes(), run("git push --force origin HEAD:refs/live")],
  ["another ref", "another commit", yes(), run("git push origin draft")],
  ["stale approval", "minutes old", yes(), wait(16), run()],
  ["approval from the future", "in the future", yes(), wait(-2), run()],
  ["approval for another commit", "another commit", yes(), (world) => world.head = "c".repeat(40), run()],
  ["approval for another repository", "another checkout", damaged({ git_common_dir: "/other/.git" }), run()],
  ["approval with no zone", "no time with a zone", damaged({ created_at: "2030-01-01T00:00:00" }), run()],
  ["approval with no summary", "no summary", damaged({ summary: " " }), run()],
  ["approval from elsewhere", "not given in chat", damaged({ approved_via: "cron" }), run()],
  ["damaged approval", "damaged", ({ approvals }) => approvals.set("/site", null), run()],
  ["replay", "no approval", yes(), run(), run()],
  ["rapid redeploy", "no such quote", yes(), run(), yes(), run()],
  ["quoted rapid redeploy", "passes", yes(), run(), yes({ rapid: true, quote: "Yes, now" }), run()],
  ["publish after the window", "passes", yes(), run(), wait(46), yes(), run()],
  ["retry of a push that failed", "passes", yes(), run(), (world) => world.landed = false, yes(), run()],
  ["worktree under the checkout's approval", "no approval", yes(), fromWorktree],
  ["worktree shares the brake", "no such quote", yes(), run(), yes({ dir: "/worktree" }), fromWorktree],
  ["future post", "before the date", yes(), postTooEarly, run()],
  ["unapproved deploy", "no approval", run(DEPLOY, "/other")],
  ["approved deploy", "passes", yes(), run(DEPLOY)],
  ["deploy of other files", "have changed", yes(), (world) => world.files = "rebuilt", run(DEPLOY)],
  ["deploy outside git", "outside a git checkout", run(DEPLOY, "/plain")],
  ["push with no config", "no config", unconfigure, run("git push", "/other")],
  ["other work with no config", "passes", unconfigure, run("make all")],
];

export async function selfTest(): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [name, expected, ...steps] of SCENARIOS) {
    const world = new World();
    let outcome = "";
    for (const step of steps) outcome = String(await step(world));
    const isRight = expected === "passes" ? outcome === expected : outcome.includes(expected);
    const fix = "this is a fault in Gatehouse; please report it";
    if (isRight) checks.push(passed(name, expected === "passes" ? expected : "is blocked"));
    else checks.push(failed(name, `expected "${expected}": ${outcome}`, fix));
  }
  return checks;
}
