import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { decidePublish, readToolCall } from "../../../../mod.ts";
import { FOR_COMMAND_FLAG } from "../../../../guards/publish/approval/options.ts";
import { Repo } from "../../../support/git.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, printedCommands, SITES, STATE } from "../world.ts";

const fresh = freshWorlds();
const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000);
const DEPLOY = "npx wrangler pages deploy dist";

Deno.test("an approval covers the plain ways to publish HEAD", async () => {
  const world = await fresh();
  for (
    const [command, cwd] of [
      ["git push"],
      ["git push 2>&1 | tail"],
      ["git push -u origin main 2>&1 | grep -v hint | tail -n 5"],
      ["git push origin HEAD:refs/heads/main", "link"],
      ["echo Publishing && cd ../site/content && git -c user.name=Dana push --atomic origin HEAD", "out"],
      ["git -C ~/site push origin main && git status", "other"],
      [DEPLOY],
      ["cd {SITE} && wrangler pages deploy dist --project-name site 2>&1 | tail -20", "out"],
    ]
  ) {
    world.forgetPublishes();
    await world.approve();
    assertAllowed(await world.judge(command, cwd), command);
    assert.deepEqual(world.approvals(), [], command);
  }
});

Deno.test("an approval covers nothing else, and a block or a dry run spends nothing", async () => {
  const world = await fresh();
  await world.site.git("branch", "old", "HEAD~1");
  await world.approve();
  await world.assertBlocks({
    "another commit": ["git push origin old", "git push origin old:main"],
    "only for a plain push": [
      "git push origin +main",
      "git push origin :main",
      "git push origin main old",
      "git push --all",
      "git push --force",
      "git push --mirror",
      "git push origin 'refs/heads/*:refs/heads/*'",
    ],
    "refs that it does not name": ["git push origin '^refs/heads/old'", "git push -d origin"],
    "whichever refs the remote has": ["git push origin :", "git push --prune --all"],
    "names no commit": ["git push origin missing"],
    "limit of 20": [`git push origin${" main".repeat(21)}`],
    "follows another command, `git commit`": ["git commit --amend -m x && git push"],
    'uses "--no-verify"': ["git push --no-verify"],
    'uses "--repo"': ["git push --repo=origin"],
    'sets git\'s "core.hookspath"': ["git -c core.hooksPath=x push"],
    "follows, or is wrapped in, another command": [
      "env git push",
      "publish-guard --approve . --summary x && git push",
      "npm run build && wrangler pages deploy dist",
    ],
    "is one of several publishes in the line": ["git push && git push"],
    "is in a line that has an expansion": ["git push origin $BRANCH"],
    "mentions a publish": ["git push | sh"],
    "is in a line that has a group, loop or function": ["(git push)", "for i in 1 2; do git push; done"],
    "no approval": [["git push origin HEAD:main", "wt"], [DEPLOY, "other"]],
    'uses the alias "pages publish"': ["wrangler pages publish dist"],
    "uses --cwd": ["wrangler pages deploy dist --cwd ../other"],
    "uses --dry-run": ["wrangler pages deploy dist --dry-run"],
    "uploads a folder of": [["wrangler pages deploy ../site/dist", "other"]],
  });
  assertBlocked(
    await world.judge("git push", "site", { env: { GIT_CONFIG_COUNT: "0" } }),
    "GIT_CONFIG_COUNT",
  );
  assertAllowed(await world.judge("git push --dry-run"));
  await world.site.git("config", "remote.origin.push", "refs/heads/old:refs/heads/main");
  assertBlocked(await world.judge("git push"), "another commit");
  assertAllowed(await world.judge("git push origin main:main"));
});

Deno.test("an approval is bound to HEAD, and each repository keeps its own", async () => {
  const world = await fresh();
  await world.approve();
  await world.approve("other");
  await world.site.commit();
  assertBlocked(await world.judge("git push"), "another commit");
  await world.approve("site/content");
  assertAllowed(await world.judge("git push"));
  assertAllowed(await world.judge(DEPLOY, "other"));
});

Deno.test("an existing approval.json and last-publish record keep working", async () => {
  const world = await fresh();
  const { home, site } = world;
  const stamp = (minutes) => minutesAgo(minutes).toISOString().replace("Z", "123+00:00");
  const approval = {
    repo: site.dir,
    head_sha: await site.head(),
    summary: "A post",
    approved_via: "in-chat",
  };
  const record = `${STATE}/last-publish/site-${
    createHash("sha1").update(site.dir).digest("hex").slice(0, 8)
  }.json`;

  home.write(`${STATE}/approval.json`, { ...approval, created_at: stamp(16) });
  assertBlocked(await world.judge("git push"), "15 minutes old");
  home.write(`${STATE}/approval.json`, { ...approval, created_at: stamp(14) });
  home.write(record, { repo: site.dir, consumed_at: stamp(44), summary: "Earlier" });
  assertBlocked(await world.judge("git push"), "44 minutes ago");
  home.write(record, "{ damaged");
  assertBlocked(await world.judge("git push"), "rapid redeploy");
  Deno.utimeSync(home.path(record), minutesAgo(46), minutesAgo(46));
  assertAllowed(await world.judge("git push"));
  assert.throws(() => home.read(`${STATE}/approval.json`), Deno.errors.NotFound);
  assert.equal(home.json(record).summary, "A post");
});

Deno.test("an approval that an earlier release kept in approvals/ is spent once", async () => {
  const world = await fresh();
  const { home, site } = world;
  const name = `site-${createHash("sha1").update(site.dir).digest("hex").slice(0, 8)}`;
  home.write(`${STATE}/approvals/${name}.json`, {
    version: 1,
    repo: site.dir,
    head_sha: await site.head(),
    created_at: minutesAgo(1).toISOString(),
    summary: "A post",
    approved_via: "in-chat",
  });
  assertAllowed(await world.judge(DEPLOY));
  assert.deepEqual(world.ledger("approvals"), []);
});

Deno.test("a quick second publish needs a quote, from any clone, unless the first never landed", async () => {
  const world = await fresh();
  const { home, site } = world;
  await world.approve();
  assertAllowed(await world.judge("git push"));
  await world.approve();
  assertAllowed(await world.judge("git push"), "a retry");
  await site.git("push");

  await site.git("clone", site.origin.dir, home.path("clone"));
  await new Repo(home, "clone").commit();
  const early = await world.guard([FOR_COMMAND_FLAG, "--approve", "~/clone", "--summary", "A fix"]);
  assert.deepEqual([early.code, world.approvals()], [2, []]);
  assert.match(early.all, /^gatehouse approve: Nothing was approved.*\nNext: add --rapid-redeploy --quote/);
  const braked = await world.judge("git push", "clone");
  assertBlocked(braked, "rapid redeploy", "--rapid-redeploy --quote");
  const words = ["--summary", "A fix", "--quote", "yes, now", "--rapid-redeploy"];
  assert.equal((await world.guard(["--approve", "~/clone", ...words])).code, 0);
  const { summary, rapid_redeploy_quote } = world.approvals()[0];
  assert.deepEqual([summary, rapid_redeploy_quote], ["A fix", "yes, now"]);
  assertAllowed(await world.judge("git push", "clone"));
});

Deno.test("--approve refuses what it cannot record, and a mistyped mode exits 2", async () => {
  const world = await fresh();
  await world.site.git("init", world.home.path("unborn"));
  for (
    const [args, reason] of [
      [["--approve", "~/site"], /--summary/],
      [["--approve", "~/site", "--summary", " "], /--summary/],
      [["--approve", "~/site", "--summary", "x", "--rapid-redeploy"], /--quote/],
      [
        ["--approve", "~/site", "--summary", "x", "--rapid-redeploy", "--quote", "THEIR EXACT WORDS"],
        /--quote/,
      ],
      [["--approve", "~/out", "--summary", "x"], /not in a git checkout/],
      [["--approve", "~/unborn", "--summary", "x"], /no commit/],
      [["--approve", "~/other", "--summary", "x", "--artifact", "~/other"], /not inside a configured site/],
      [["--aprove", "site"], /Did you mean "--approve"/],
    ]
  ) {
    const { code, stderr } = await world.guard(args);
    assert.equal(code, 2);
    assert.match(stderr, reason);
  }
  assert.deepEqual(world.approvals(), []);
});

Deno.test("--artifact binds an approval to the files that were previewed", async () => {
  const world = await fresh();
  await world.approve("site", "--artifact", "~/link/dist");
  assertBlocked(await world.judge("wrangler pages deploy content"), "is for the files in");
  world.site.write({ "dist/index.html": "Rebuilt" });
  assertBlocked(await world.judge(DEPLOY), "have changed");
  world.site.write({ "dist/index.html": "Built" });
  assertAllowed(await world.judge(DEPLOY));
});

Deno.test("an approval is gone before the record is written, and a failed write blocks", async () => {
  const world = await fresh();
  await world.approve();
  world.home.write(`${STATE}/last-publish`, "not a folder");
  assertBlocked(await world.judge("git push"), "ledger cannot be used");
  assert.deepEqual(world.approvals(), []);
});

Deno.test("an agent may read the config and the ledger but not write them", async () => {
  const world = await fresh();
  await world.assertBlocks({
    "Gatehouse's own programs, configs or records": [
      `echo '{}' > ~/${SITES}`,
      `cat <<EOF >> $HOME/${STATE}/approval.json\n{}\nEOF`,
      `cd ~/${STATE} && rm -f last-publish/*`,
      `jq . x | tee ../${SITES}`,
      `sed -i s/site/none/ ~/${SITES}`,
      `cp approval.json ~/${STATE}/`,
      "rm -rf ~/.synthesis",
      `mv ~/${STATE} /tmp/away`,
      `python3 -c "open('/x/${STATE}/approval.json','w')"`,
    ],
  });
  await world.assertAllows([
    `cat ~/${SITES}`,
    `jq . ~/${SITES} > copy.json`,
    `cp ~/${SITES} backup.json`,
    `ls -la ~/${STATE}`,
    "echo '{}' > config.json",
    "rm -rf ~/*.tmp dist/*",
  ]);
  const path = world.home.path(SITES);
  for (
    const [tool_name, tool_input] of [
      ["Write", { file_path: path }],
      ["replace", { file_path: `../${SITES}` }],
      ["apply_patch", { command: `*** Begin Patch\n*** Update File: ${path}\n*** End Patch` }],
    ]
  ) {
    assertBlocked(
      await world.guard([], { input: { tool_name, tool_input, cwd: world.site.dir } }),
      "Gatehouse's own programs, configs or records",
    );
  }
});

Deno.test("the library gives the guard's verdict, and spends only when told to", async () => {
  const world = await fresh();
  const decide = async (spend) =>
    (await decidePublish(readToolCall(world.payload("git push")), { env: world.home.env, spend })).action;
  assert.equal(await decide(), "block");
  await world.approve();
  assert.deepEqual([await decide(), await decide(true), await decide()], ["allow", "allow", "block"]);
});

Deno.test("a printed command does what was asked, or none is printed", async () => {
  const world = await fresh();
  const printed = async (command) => {
    const result = await world.judge(command);
    assertBlocked(result, "No approval can cover this one");
    return printedCommands(result).map((line) => line.replace(/^.* (push|deploy) /, ""));
  };
  assert.deepEqual(await printed("git checkout -b feat && git push -u origin feat"), ["-u origin feat"]);
  assert.deepEqual(await printed("git switch draft && git push"), ["origin"]);
  assert.deepEqual(await printed("git fetch && git push -d origin old"), ["--delete origin old"]);
  assert.deepEqual(await printed("git fetch && git push --force-with-lease=main"), [
    "--force-with-lease=main origin",
  ]);
  assert.deepEqual(await printed("wrangler pages publish dist --branch x"), ["dist --branch x"]);
  for (
    const command of [
      "git push origin --delete $OLD",
      "git push --del origin old",
      "git push --tags",
      `${DEPLOY} --dry-run`,
      `${DEPLOY} --cwd ../out`,
      `${DEPLOY} --project-name $P`,
      `CLOUDFLARE_ACCOUNT_ID=1 ${DEPLOY}`,
    ]
  ) assert.deepEqual(await printed(command), [], command);
});
