/** `--test`: the real decision on a made-up world, with no git, file or clock. */
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { isInside, resolve } from "../../../core/lib/paths.ts";
import { type Check, failed, passed } from "../../../core/lib/check.ts";
import { type ApprovalRequest, approve } from "../approval/approve.ts";
import { parsePublishConfig } from "../config/read.ts";
import type { DateReport } from "../content/mod.ts";
import type { Facts } from "../lib/facts.ts";
import { judgePublish } from "../decision/judge.ts";
import type { Approval, Ledger, PublishRecord } from "../lib/ledger.ts";

const MINUTE = 60_000;

class World {
  now = Date.UTC(2030, 0, 1);
  head = "a".repeat(40);
  landed = true;
  isConfigured = true;
  dates: DateReport = { scanned: 1, unreadable: [], future: [], redated: [], baseUnknown: false };
  readonly approvals = new Map<string, unknown>();
  readonly #records = new Map<string, PublishRecord>();
  readonly #host = bareHost("/home/dana");

  readonly #ledger: Ledger = {
    approvalsFor: (root) => this.approvals.has(root) ? [this.approvals.get(root)] : [],
    lastPublish: (site) => this.#records.get(site),
    grant: (approval) => void this.approvals.set(approval.repo, approval),
    spend: (root, record) => void (this.approvals.delete(root), this.#records.set(record.repo, record)),
    exclusively: async (work) => await work(),
  };

  #repository(dir: string): Repository | undefined {
    const root = ["/site", "/worktree", "/other"].find((root) => isInside(resolve(dir), root));
    const commonDir = root === "/other" ? "/other/.git" : "/site/.git";
    const gitDir = root === "/worktree" ? `${commonDir}/worktrees/one` : commonDir;
    return root === undefined ? undefined : { root, gitDir, commonDir, head: this.head, branch: "main" };
  }

  readonly #facts: Facts = {
    host: this.#host,
    now: () => this.now,
    config: () =>
      Promise.resolve(
        this.isConfigured
          ? {
            state: "loaded",
            path: "/config",
            value: parsePublishConfig('{"auto_deploy_repos": ["/site"]}', this.#host),
          }
          : { state: "absent", path: "/config" },
      ),
    listedFolders: () => Promise.resolve(this.isConfigured ? ["/site"] : []),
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
    contains: () => Promise.resolve(this.landed),
    dates: () => Promise.resolve(this.dates),
    ledger: () => Promise.resolve(this.#ledger),
    isGranted: () => true,
    readText: () => undefined,
    list: () => [],
    hashFolder: () => Promise.resolve(""),
  };

  async approve(
    request: Partial<ApprovalRequest> = {},
    damage: Partial<Record<keyof Approval, unknown>> = {},
  ): Promise<void> {
    const approval = await approve({ dir: "/site", summary: "A new post", ...request }, this.#facts);
    this.approvals.set(approval.repo, { ...approval, ...damage });
  }

  /** "passes", or the reason of the block. */
  async run(command: string = "git push", cwd: string = "/site"): Promise<string> {
    const { action, reason } = await judgePublish(
      { tool: "Bash", readings: [], input: { command }, cwd },
      this.#facts,
    );
    return action === "allow" ? "passes" : reason;
  }
}

type Scenario = [name: string, expected: string, play: (world: World) => Promise<string>];

const afterApproval =
  (change: (world: World) => unknown, command?: string, cwd?: string): Scenario[2] => async (world) => {
    await world.approve();
    await change(world);
    return await world.run(command, cwd);
  };
const damaged = (damage: Parameters<World["approve"]>[1]): Scenario[2] =>
  afterApproval((world) => world.approve({}, damage));
const afterPublish = (change: (world: World) => unknown, cwd?: string): Scenario[2] =>
  afterApproval(async (world) => (await world.run(), await change(world)), "git push", cwd);
const unchanged = (): void => {};
const DEPLOY = "npx wrangler pages deploy dist";

const SCENARIOS: readonly Scenario[] = [
  ["unapproved push", "no approval", (world) => world.run()],
  ["push of another repository", "passes", (world) => world.run("git commit -m x && git push", "/other")],
  ["push named from elsewhere", "no approval", (world) => world.run("git -C /site push", "/other")],
  ["mention of a push", "passes", (world) => world.run('git commit -m "git push"')],
  ["dry run", "passes", (world) => world.run("git push --dry-run")],
  ["approved push", "passes", afterApproval(unchanged, "git push 2>&1 | tail")],
  ["commit, then push", "another command", afterApproval(unchanged, "git commit -m x && git push")],
  ["another ref", "not the commit at HEAD", afterApproval(unchanged, "git push origin draft")],
  ["stale approval", "minutes old", afterApproval((world) => world.now += 16 * MINUTE)],
  ["approval from the future", "in the future", afterApproval((world) => world.now -= 2 * MINUTE)],
  ["approval for another commit", "another commit", afterApproval((world) => world.head = "c".repeat(40))],
  ["approval for another repository", "another checkout", damaged({ git_common_dir: "/other/.git" })],
  ["approval with no zone", "no time with a zone", damaged({ created_at: "2030-01-01T00:00:00" })],
  ["approval with no summary", "no summary", damaged({ summary: " " })],
  ["approval from elsewhere", "not given in chat", damaged({ approved_via: "cron" })],
  ["damaged approval", "damaged", afterApproval((world) => world.approvals.set("/site", null))],
  ["replay", "no approval", afterPublish(unchanged)],
  ["rapid redeploy", "no such quote", afterPublish((world) => world.approve())],
  [
    "quoted rapid redeploy",
    "passes",
    afterPublish((world) => world.approve({ rapid: true, quote: "Yes, now" })),
  ],
  [
    "publish after the window",
    "passes",
    afterPublish((world) => (world.now += 46 * MINUTE, world.approve())),
  ],
  ["retry of a push that failed", "passes", afterPublish((world) => (world.landed = false, world.approve()))],
  [
    "worktree under the checkout's approval",
    "no approval",
    afterApproval(unchanged, "git push", "/worktree"),
  ],
  [
    "worktree shares the brake",
    "no such quote",
    afterPublish((world) => world.approve({ dir: "/worktree" }), "/worktree"),
  ],
  [
    "future post",
    "before the date",
    afterApproval((world) => world.dates.future.push({ path: "a.md", date: "2031-01-01" })),
  ],
  ["unapproved deploy", "no approval", (world) => world.run(DEPLOY, "/other")],
  ["approved deploy", "passes", afterApproval(unchanged, DEPLOY)],
  ["deploy outside git", "outside a git checkout", (world) => world.run(DEPLOY, "/plain")],
  [
    "push with no config",
    "no config",
    (world) => (world.isConfigured = false, world.run("git push", "/other")),
  ],
  ["other work with no config", "passes", (world) => (world.isConfigured = false, world.run("make all"))],
];

export async function selfTest(): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [name, expected, play] of SCENARIOS) {
    const outcome = await play(new World());
    const fix = "this is a fault in Gatehouse; please report it";
    const isRight = expected === "passes" ? outcome === expected : outcome.includes(expected);
    checks.push(
      isRight
        ? passed(name, expected === "passes" ? expected : "is blocked")
        : failed(name, `expected "${expected}": ${outcome}`, fix),
    );
  }
  return checks;
}
