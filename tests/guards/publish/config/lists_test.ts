import assert from "node:assert/strict";
import { configChecks } from "../../../../guards/publish/doctor/config_checks.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, post, SITES } from "../world.ts";

const fresh = freshWorlds();
const [PUSH, LISTED] = ["a push that would publish", "a listed publish command"];
const withSite = (world, site) => world.configure({ sites: { "~/site": site } });
const problems = async (world) =>
  (await configChecks(world.facts())).filter(({ status }) => status !== "ok")
    .map(({ status, detail }) => `${status}: ${detail}`).join("\n");

Deno.test("live_branches works as it was plainly meant", async () => {
  const world = await fresh();
  for (
    const [live_branches, said] of [
      [["origin/main"], /^$/],
      [["remotes/origin/main"], /^$/],
      [["refs/remotes/origin/ma*"], /^$/],
      [["main", "master", "gh-pages", "v1.*"], /^$/],
      [["main, release"], /^warn: .*"release", which it does not have$/],
      [["master"], /^warn: live_branches .*taken to mean "main"$/],
      [["master", "gh-pages"], /taken to mean "main"/],
      [["mian"], /taken to mean "main"/],
    ]
  ) {
    withSite(world, { live_branches });
    assertBlocked(await world.judge("git push"), PUSH);
    assertAllowed(await world.judge("git push origin draft"), live_branches);
    assert.match(await problems(world), said);
  }
  await world.site.git("branch", "master");
  withSite(world, { live_branches: ["master"] });
  assertBlocked(await world.judge("git push"), PUSH);
});

Deno.test("live_branches that can fit no branch blocks pushes, and names the key", async () => {
  const world = await fresh();
  for (
    const entry of [
      "production",
      "upstream/main",
      "prod/*",
      "",
      "^main$",
      "main|live",
      "{main,live}",
      "'main'",
      "ma.*",
      "main\u200b",
    ]
  ) {
    withSite(world, { live_branches: [entry] });
    assertBlocked(await world.judge("git push"), "live_branches");
    assert.match(await problems(world), /^fail: .*live_branches/);
  }
  withSite(world, { live_branches: ["production"] });
  assertBlocked(await world.judge("git push origin HEAD:production"), PUSH);
  assertAllowed(await world.judge("git push", "other"));
  await world.site.git("branch", "production");
  assertAllowed(await world.judge("git push"));
  assert.equal(await problems(world), "");
});

Deno.test("the guard's own doctor is healthy with a side branch checked out", async () => {
  const world = await fresh();
  withSite(world, { live_branches: ["main"] });
  await world.site.git("switch", "-c", "side");
  const { code, all } = await world.guard(["--doctor"]);
  assert.equal(code, 0, all);
});

Deno.test("publish_commands works as it was plainly meant", async () => {
  const world = await fresh();
  world.site.write({ "deploy.py": "", "tools/ship-live.py": "" });
  const deploys = ["python3 deploy.py", "python3 deploy.py --prod now"];
  for (
    const [entry, gated, free = "python3 check.py"] of [
      ...[" *", ":*", "*", " ...", " .*", " **"].map((end) => [`python3 deploy.py${end}`, deploys]),
      ["python3 tools/ship-*.py", ["python3 tools/ship-live.py"], "python3 tools/lint.py"],
      ["rake ship:*", ["rake ship:live", "rake ship"], "rake shipping"],
      ["rake 'ship[live]'", ["rake 'ship[live]'"], "rake shipl"],
      ["rake ship[live]", ["rake ship[live]", "rake 'ship[live]'"], "rake shipl"],
      ["curl -X POST https://host.example/hook?id=1", ["curl -X POST 'https://host.example/hook?id=1'"]],
      ["sudo python3 deploy.py", ["sudo python3 deploy.py"], "sudo ls"],
      ["timeout 60 rake ship", ["timeout 60 rake ship"], "timeout 60 rake test"],
      ["uv run deploy.py", ["uv run deploy.py"]],
      ["bundle exec rake ship", ["bundle exec rake ship"]],
    ]
  ) {
    withSite(world, { publish_commands: [entry] });
    await world.assertBlocks({ [LISTED]: gated });
    await world.assertAllows([free, [gated[0], "other"]]);
    assert.equal(await problems(world), "", entry);
  }
  withSite(world, { publish_commands: ["python3 depoly.py"] });
  assert.match(await problems(world), /taken to mean "python3 .\/deploy.py"/);
});

Deno.test("publish_commands that is misspelt or cannot match blocks the command, with the cause", async () => {
  const world = await fresh();
  const commands = ["python3 deploy.py"];
  for (
    const [config, cause] of [
      ...["publish_command", "publishCommands", "deploy_commands", "commands"]
        .map((key) => [{ sites: { "~/site": { [key]: commands } } }, key]),
      [{ site: { "~/site": { publish_commands: commands } } }, 'did you mean "sites"'],
      [{ publish_commands: commands }, "belongs in an entry"],
      [{ sites: { "~/site": { publish_commands: commands[0] } } }, "must be an array"],
      ...[
        "python3 deploy.py [args]",
        "python3 deploy.py {env}",
        "python3 deploy.py, rake ship",
        "“python3 deploy.py”",
        "'python3 deploy.py'",
        "^python3 deploy.py",
        "`python3 deploy.py`",
        "python3 deploy.py.",
        "python3 deploy.py # live",
        "LIVE=1 python3 deploy.py",
        "cd . && python3 deploy.py",
        "python3 deploy.py && echo done",
      ]
        .map((entry) => [{ sites: { "~/site": { publish_commands: [entry] } } }, "publish_commands[0]"]),
    ]
  ) {
    world.configure(config);
    const result = await world.judge("python3 deploy.py");
    assert.ok(result.stderr.includes(cause), `${JSON.stringify(config)}: ${result.all}`);
    assertBlocked(result, world.home.path(SITES));
    assertAllowed(await world.judge("python3 check.py"));
    assert.match(await problems(world), /^fail/);
  }
});

Deno.test("content_roots that hold no post do not turn the date rules off", async () => {
  const world = await fresh();
  await world.site.commit({
    "content/posts/soon/index.md": post("2099-01-01"),
    "notes/a.md": post("2098-01-01"),
  });
  withSite(world, { content_roots: ["content/psots"] });
  assertBlocked(await world.judge("git push"), "content/posts/soon/index.md");
  assert.match(await problems(world), /^todo: content_roots .*psots/);
  withSite(world, { content_roots: ["notes"] });
  assertBlocked(await world.judge("git push"), "notes/a.md");

  await world.site.git("rm", "-r", "content");
  await world.site.commit();
  for (
    const site of [{ content_roots: ["ntoes"] }, { content_roots: ["notes"], content_layout: "nested-date" }]
  ) {
    withSite(world, site);
    assertBlocked(await world.judge("git push"), "content_roots", "notes/a.md");
    assert.match(await problems(world), /^fail: content_roots/);
  }
  withSite(world, { content_roots: ["later"] });
  assertBlocked(await world.judge("git push"), "no approval yet");
  assert.match(await problems(world), /^todo: content_roots/);
  withSite(world, { content_roots: ["ntoes"], has_posts: false });
  assertBlocked(await world.judge("git push"), "no approval yet");
  assert.equal(await problems(world), "");
});

Deno.test("a listed script or task with a slip in its name gates the one that the site has, and doctor says so", async () => {
  const world = await fresh();
  world.site.write({
    "tools/upload.py": "",
    "bin/golive": "",
    "package.json":
      '{"scripts": {"site:sync": "node s.js", "site:syncs": "node t.js", "golive": "node g.js"}}',
    Makefile: "online:\n\tnode o.js\n",
  });
  for (
    const [entry, command] of [
      ["python3 tools/uplaod.py", "python3 tools/upload.py"],
      ["python3 tool/upload.py", "cd tools && python3 ../tools/upload.py"],
      ["./bin/go-live", "bin/golive now"],
      ["npm run golvie", "pnpm golive"],
      ["make onlnie", "make online"],
    ]
  ) {
    withSite(world, { publish_commands: [entry] });
    assertBlocked(await world.judge(command), LISTED);
    assert.match(await problems(world), /^warn: publish_commands .* is taken to mean/, entry);
  }
  withSite(world, { publish_commands: ["npm run site:sync", "python3 nothing.py"] });
  assertAllowed(await world.judge("npm run site:syncs"));
  assert.match(await problems(world), /^warn: [^\n]*the site has no nothing.py$/);
});

Deno.test("a missing script stands for no other real one, and a word that defines no task hides no slip", async () => {
  const world = await fresh();
  world.site.write({
    "resync_site.py": "",
    "sync_prev.py": "",
    "package.json": {
      name: "golive",
      description: "uploaded",
      scripts: { "content:pull": "node a", "sync:v1": "node b", "go-live": "node c", upload: "node d" },
    },
    Makefile: "# Go online\nonline := 1\nall on-line: build\n\tnode o.js\n",
    justfile: "# online\n@on-line to='x':\n  node o.js\n",
    "Taskfile.yml": "# online\nversion: '3'\ntasks:\n  on-line:\n    cmds: [node o.js]\n",
    Rakefile: "desc 'online'\ntask on_line: :build do\nend\n",
  });
  for (
    const [entry, command] of [
      ["python3 sync_site.py", "python3 resync_site.py"],
      ["python3 sync_prod.py", "python3 sync_prev.py"],
      ["npm run content:push", "npm run content:pull"],
      ["npm run sync:v2", "npm run sync:v1"],
    ]
  ) {
    withSite(world, { publish_commands: [entry] });
    assertAllowed(await world.judge(command), entry);
  }
  for (
    const [entry, command] of [
      ["npm run golive", "npm run go-live"],
      ["npm run uploade", "npm run upload"],
      ...["make", "just", "task"].map((runner) => [`${runner} online`, `${runner} on-line`]),
      ["rake online", "rake on_line"],
    ]
  ) {
    withSite(world, { publish_commands: [entry] });
    assertBlocked(await world.judge(command), LISTED);
  }
});
