import assert from "node:assert/strict";
import { standingOf } from "../../../../guards/publish/approval/rules.ts";

const NOW = Date.parse("2027-01-01T10:00:00Z");
const minutesAgo = (minutes) => new Date(NOW - minutes * 60_000).toISOString();
const repo = { root: "/site", commonDir: "/site/.git", head: "a".repeat(40) };
const artifact = { path: "/site/dist", sha256: "hash" };
const GOOD = {
  repo: repo.root,
  git_common_dir: repo.commonDir,
  head_sha: repo.head,
  created_at: minutesAgo(1),
  summary: "A post",
  approved_via: "in-chat",
  artifact,
  only_for: { session: "one", destination: "project blog" },
};

/** Why that approval is not spent, if it is not. */
async function faultOf(approval, { plan, last } = {}) {
  const ledger = {
    exclusively: (work) => work(),
    approvalsFor: () => [approval && { ...GOOD, ...approval }],
    lastPublish: () => last,
  };
  const facts = {
    now: () => NOW,
    ledger,
    requests: () => [],
    hashFolder: (path) =>
      path === artifact.path ? Promise.resolve("hash") : Promise.reject(new Error("gone")),
  };
  const whole = { destination: [{ noun: "project", name: "blog" }], ...plan };
  const terms = { gitCommonDir: repo.commonDir, commit: repo.head, destination: "project blog" };
  const { fault } = await standingOf({ repo, recordKey: repo.root }, whole, terms, { id: "one" }, facts).then(
    (standing) => {
      assert.equal(standing.attempt.approval !== undefined, standing.fault === undefined);
      return standing;
    },
  );
  return fault;
}

Deno.test("an approval that is wrong in any one way is not spent", async () => {
  assert.equal(await faultOf({}), undefined);
  const rows = [
    [/damaged/, null],
    [/another checkout/, { repo: "/clone" }],
    [/another checkout/, { git_common_dir: "/clone/.git" }],
    [/no time with a zone/, { created_at: "2027-01-01T09:59:00" }],
    [/more than 15 minutes old/, { created_at: minutesAgo(16) }],
    [/in the future/, { created_at: minutesAgo(-2) }],
    [/is for "merge"/, { action: "merge" }],
    [/another commit/, { head_sha: "b".repeat(40) }],
    [/no summary/, { summary: "" }],
    [/not given in chat/, { approved_via: "mail" }],
    [/another destination, or other files/, { covers: "0".repeat(16) }],
    [/is for a deploy/, { only_deploy: true }],
    [/another session/, { only_for: { ...GOOD.only_for, session: "two" } }],
    [/another destination/, { only_for: { ...GOOD.only_for, destination: "project shop" } }],
    [/have changed/, { artifact: { ...artifact, sha256: "other" } }],
    [/have changed/, { artifact: { path: "/site/gone" } }],
    [/a script may change/, {}, { plan: { script: "make ship" } }],
    [/is for the files in/, {}, { plan: { uploads: "/site/public" } }],
  ];
  for (const [fault, ...row] of rows) assert.match(await faultOf(...row) ?? "", fault, JSON.stringify(row));
});

Deno.test("a quick second publish needs an approval that says so, with a quote or the owner's own yes", async () => {
  const soon = { last: { repo: repo.root, head_sha: "b".repeat(40), consumed_at: minutesAgo(2) } };
  for (const approval of [{}, { rapid_redeploy: true }, { rapid_redeploy_quote: "again" }]) {
    assert.match(await faultOf(approval, soon) ?? "", /no such quote/, JSON.stringify(approval));
  }
  for (const proof of [{ rapid_redeploy_quote: "again" }, { confirmed_by: "code" }]) {
    assert.equal(await faultOf({ rapid_redeploy: true, ...proof }, soon), undefined);
  }
});
