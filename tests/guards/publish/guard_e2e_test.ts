import assert from "node:assert/strict";
import { Repo } from "../../support/git.ts";
import { fixture } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { builtWorlds, post, printedCommands, SITES, STATE } from "./world.ts";

const fresh = builtWorlds();

Deno.test("the commands in a block run as printed, and the approval is good once", async () => {
  const world = await fresh();
  const { home, site } = world;
  await site.commit({}, `It's "done" $(touch owned) \x1b[2J`);
  const first = await world.judge("git commit -am x && git push");
  assertBlocked(first, "Dana", "another command");
  const second = await world.judge(printedCommands(first)[0], "out");
  assertBlocked(second, "Dana", "no approval");
  assert.ok(!second.stderr.includes("\x1b"));

  const [approve, push] = printedCommands(second);
  assertAllowed(await world.judge(approve, "out"));
  assert.equal((await home.run(["sh", "-c", approve])).code, 0);
  assertAllowed(await world.judge(push, "out"));
  await home.run(["sh", "-c", push]);
  assert.equal(await site.origin.head(), await site.head());
  assertBlocked(await world.judge(push, "out"), "no approval");
  assert.throws(() => home.read("owned"), Deno.errors.NotFound);
  assert.equal(Deno.statSync(home.path(".gatehouse/requests")).mode & 0o777, 0o700);
});

Deno.test("twenty guards racing for one approval have one winner", async () => {
  const world = await fresh();
  await world.approve();
  const results = await Promise.all(Array.from({ length: 20 }, () => world.judge("git push")));
  assert.equal(results.filter(({ code }) => code === 0).length, 1);
  for (const result of results.filter(({ code }) => code !== 0)) assertBlocked(result, "no approval");
});

Deno.test("a guard that is killed at any moment never leaves an approval usable twice", async () => {
  const world = await fresh();
  const passes = async (signal) => (await world.judge("git push", "site", { signal })).code === 0;
  await world.approve();
  const start = performance.now();
  await passes();
  const lifetime = performance.now() - start;
  for (let step = 1; step <= 16; step++) {
    await world.approve();
    const first = await passes(AbortSignal.timeout(Math.ceil(lifetime * step / 14)));
    const isLeft = world.approvals().length > 0;
    assert.ok(!(first && isLeft));
    assert.equal(await passes(), isLeft, "the lock was left held, or the approval half spent");
  }
});

Deno.test('with confirm: "principal", an agent cannot approve by itself', async () => {
  const world = await fresh();
  world.configure({ confirm: "principal" });
  const [approve] = printedCommands(await world.judge("git push"));
  for (const command of [approve, "gatehouse approve --summary x", `sh -c "${approve}"`]) {
    const input = world.payload(command);
    const asked = await world.guard(["--client", "claude"], { input });
    assert.equal(JSON.parse(asked.stdout).hookSpecificOutput.permissionDecision, "ask");
    assertBlocked(await world.guard(["--client", "gemini", "--unattended"], { input }), "own terminal");
    assertBlocked(await world.guard([], { input: { ...input, turn_id: "1" } }), "own terminal");
  }
  assertAllowed(await world.judge("gh pr review --approve"));
  const [own] = printedCommands(await world.guard(["--client", "codex"], { input: world.payload(approve) }));
  assert.equal((await world.home.run(["sh", "-c", own])).code, 0);
  assertAllowed(await world.judge("git push"));
});

Deno.test("a date without a zone is local, an offset is honoured, and 15 minutes of grace are given", async () => {
  const world = await fresh();
  const clock = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString().slice(0, 19);
  const inTokyo = (date) =>
    world.publish({ "content/posts/new/index.md": post(date) }, "git push", { env: { TZ: "Asia/Tokyo" } });
  assertAllowed(await inTokyo(clock(9 * 60 + 10)));
  assertBlocked(await inTokyo(clock(9 * 60 + 20)), "before the date");
  assertBlocked(await inTokyo(`${clock(20)}Z`), "before the date");
  assertAllowed(await inTokyo(`${clock(13 * 60)}+13:00`));
  assertBlocked(await inTokyo(`${clock(-60)}-02:00`), "before the date");
  assertAllowed(await inTokyo(clock(9 * 60).slice(0, 10)));
});

Deno.test("a site that was added after the build is blocked with the command that rebuilds", async () => {
  const world = await fresh();
  await Repo.create(world.home, "second");
  world.configure({ auto_deploy_repos: ["~/site", "~/second"] });
  await world.approve("second");
  assertBlocked(await world.judge("git push", "second"), "build --out");
  world.home.write("second/package.json", { scripts: { test: "git push" } });
  assertBlocked(await world.judge("npm test", "second"), "became a site", "build --out");
  const env = { PUBLISH_GUARD_STATE_DIR: world.home.mkdir("moved") };
  assertBlocked(await world.judge("git push", "site", { env }), "PUBLISH_GUARD_STATE_DIR", "build --out");
});

Deno.test("when git or git-reader fails, a push blocks and other commands go on", async () => {
  const world = await fresh();
  const { home } = world;
  home.write("other/.git/config", "[broken");
  assertBlocked(await world.judge("git push", "other"), "bad config");
  Deno.renameSync(home.path("dist/git-reader"), home.path("dist/away"));
  try {
    assertBlocked(await world.judge("git push"), "git-reader");
    const everyday = [
      "ls",
      "git status",
      "npm test",
      'git commit -m "$(date)"',
      "for f in *; do wc $f; done",
    ];
    await world.assertAllows(everyday);
    home.write("dist/git-reader", "#!/bin/sh\necho out of memory >&2\nexit 1\n", 0o755);
    assertBlocked(await world.judge("git push"), "out of memory");
  } finally {
    Deno.renameSync(home.path("dist/away"), home.path("dist/git-reader"));
  }
});

Deno.test("--test and --doctor pass, and spend nothing", async () => {
  const world = await fresh();
  await world.approve();
  const test = await world.guard(["--test"]);
  assert.equal(test.code, 0, test.all);
  assert.match(test.stdout, /^(\d\d)\/\1 passed$/m);
  const doctor = await world.guard(["--doctor"]);
  assert.equal(doctor.code, 0, doctor.all);
  assert.match(doctor.stdout, /1 content file scanned[^]*\nHEALTHY/);
  assertAllowed(await world.guard([], { input: world.payload("git push") }));
});

Deno.test("inside its sandbox the guard follows links, reads a site's files and protects its own", async () => {
  const world = await fresh();
  const deploy = "npx wrangler pages deploy dist";
  world.site.write({ "package.json": { scripts: { pages: "git push" } } });
  world.home.write("xdg/git/config", "[alias]\n x = push\n");
  await world.assertBlocks({
    "package script pages": [["npm run pages", "link"]],
    "Gatehouse's own programs, configs or records": [`echo '{}' > ~/${SITES}`],
    "no approval": [["git push origin HEAD:main", "wt"], [deploy, "other"]],
  });
  const env = { XDG_CONFIG_HOME: world.home.path("xdg") };
  assertBlocked(await world.judge("git x", "site", { env }), "a push that would publish");
  assertBlocked(
    await world.judge("git push", "site", { env: { GIT_CONFIG_COUNT: "0" } }),
    "GIT_CONFIG_COUNT",
  );
  await world.approve("site", "--artifact", "link/dist");
  world.site.write({ "content/posts/draft/index.md": post("2999-01-01") });
  assertBlocked(await world.judge(deploy), "before the date on it");
  world.site.write({ "content/posts/draft/index.md": null });
  assertAllowed(await world.judge(deploy));
});

Deno.test("a payload is read as each client sends it, and one that cannot be read blocks", async () => {
  const world = await fresh();
  for (const client of ["claude", "codex", "gemini"]) {
    const input = fixture(`payloads/${client}/pre-edit.json`);
    assertAllowed(await world.guard(["--client", client], { input }));
  }
  const input = { tool_name: "Bash", tool_input: { command: "git push" } };
  assertBlocked(await world.guard([], { input, cwd: world.site.dir }), "no approval");
  for (const [input, reason] of [["", "was empty"], ["{", "is not JSON"], ["[]", "not a JSON object"]]) {
    assertBlocked(await world.guard([], { input }), reason);
  }
});

Deno.test("a push after the removal of 245,000 files is blocked as a push, long before any deadline", async () => {
  const world = await fresh();
  const files = Array.from({ length: 245_000 }, (_, n) => `f${n}`).join(" ");
  assertBlocked(await world.judge(`rm -f ${files}; git push`), "would publish", "several commands");
});

Deno.test("a pipe or a device in place of a script, a post or a ledger file is never waited for", async () => {
  const world = await fresh();
  const { home } = world;
  const pipeAt = async (path) =>
    assert.equal((await home.run(["sh", "-c", 'rm -f "$0"; mkfifo "$0"', path])).code, 0);
  const judge = (command) => world.judge(command, "site", { signal: AbortSignal.timeout(30_000) });
  for (const name of ["go.sh", "package.json"]) await pipeAt(`site/${name}`);
  Deno.symlinkSync("/dev/zero", home.path("site/zero.sh"));
  assertAllowed(await judge("bash go.sh; bash zero.sh; npm run go"));
  await pipeAt(`${home.mkdir("site/content/posts/pipe")}/index.md`);
  assertBlocked(await judge("wrangler pages deploy dist"), "pipe/index.md: it is not a regular file");

  await world.approve();
  await pipeAt(`${STATE}/approval.json`);
  assertAllowed(await judge("git push"));
  await pipeAt(`${home.mkdir(`${STATE}/approvals`)}/${world.ledger("last-publish")[0].replace(/.*\//, "")}`);
  await pipeAt(world.ledger("last-publish")[0]);
  assertBlocked(await judge("git push"), "rapid redeploy", "its approval is damaged");
  await pipeAt(`${STATE}/.approval.lock`);
  assertBlocked(await judge("git push"), ".approval.lock is not a regular file");
});
