import assert from "node:assert/strict";
import { assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds } from "../world.ts";

const fresh = freshWorlds();
const LIVE = "a push that would publish";
const ONLY_MAIN = { sites: { "~/site": { live_branches: ["main"] } } };

Deno.test("an alias is followed in either syntax, and in the config that the client's variables name", async () => {
  const world = await fresh();
  await world.site.git("config", "alias.up.command", "push");
  await world.assertBlocks({ [LIVE]: ["git up", "git -c alias.go.command=push go"] });
  world.home.write("elsewhere", "[alias]\nout = push\n");
  await world.assertAllows(["git out"]);
  const env = { GIT_CONFIG_GLOBAL: world.home.path("elsewhere") };
  assertBlocked(await world.judge("git out", "site", { env }), LIVE);
});

Deno.test("a group of remotes stands for each of them", async () => {
  const world = await fresh();
  await world.other.git(
    "remote",
    "add",
    "live",
    (await world.site.git("remote", "get-url", "origin")).trim(),
  );
  await world.other.git("config", "remotes.everywhere", "origin live");
  await world.other.git("config", "remotes.own", "origin");
  await world.assertBlocks({ [LIVE]: [["git push everywhere main", "other"]] });
  await world.assertAllows([["git push own main", "other"]]);
});

Deno.test("tags that follow a branch, and a branch that stands for a live one, are live", async () => {
  const world = await fresh();
  world.configure(ONLY_MAIN);
  await world.assertAllows([
    "git push --follow-tags origin draft",
    "git branch fix/1 && git push -u origin fix/1",
  ]);
  await world.assertBlocks({
    [LIVE]: [
      "git tag -am One v1 && git push --follow-tags origin draft",
      "git symbolic-ref refs/heads/draft refs/heads/main && git push origin draft",
      "git branch -d v1; git push origin v1",
      "c=$(cat tool); $c push",
    ],
  });
  await world.site.git("tag", "-am", "One", "v1");
  await world.site.git("symbolic-ref", "refs/heads/topic", "refs/heads/main");
  await world.assertBlocks({ [LIVE]: ["git push --follow-tags origin draft", "git push origin topic"] });
  await world.assertAllows(["git push origin topic:topic"]);
  await world.site.git("config", "push.followTags", "true");
  await world.assertBlocks({ [LIVE]: ["git push origin draft"] });
  await world.assertAllows(["git push --no-follow-tags origin draft"]);
});

Deno.test("jj is followed from a workspace, and through its aliases", async () => {
  const world = await fresh();
  world.configure(ONLY_MAIN);
  // These are the files that jj 0.40 writes.
  world.home.write("site/.jj/repo/store/git_target", "../../../.git");
  world.home.write("site/.jj/repo/config-id", "8630");
  world.home.write("second/.jj/repo", "../../site/.jj/repo");
  world.home.write(".config/jj/repos/8630/config.toml", 'aliases.push = ["git", "push"]');
  world.home.write(
    ".config/jj/config.toml",
    '[aliases]\nl = ["log"]\nup = ["push"]\nsh = ["util", "exec", "--", "sh", "-c", "jj git push"]',
  );
  for (const cwd of ["site", "second"]) {
    await world.assertBlocks({
      [LIVE]: ["jj git push", "jj push", "jj up -b main", "jj sh"].map((command) => [command, cwd]),
      "may be an alias": [["jj unheard-of", cwd]],
    });
    await world.assertAllows(
      ["jj st", "jj l", "jj git fetch", "jj push -b draft"].map((command) => [command, cwd]),
    );
  }
  await world.assertBlocks({
    [LIVE]: [["jj -R ../second git push", "out"]],
    "a jj workspace": [["vercel --prod", "second"]],
  });
  await world.assertAllows([["jj git push", "other"], ["jj unheard-of", "other"]]);
});

Deno.test("a custom tool that has the name of another client's shell needs no command", async () => {
  const world = await fresh();
  const judge = (tool_name, tool_input) =>
    world.guard([], { input: { tool_name, tool_input, cwd: world.site.dir } });
  for (const tool of ["exec", "monitor"]) {
    assert.equal((await judge(tool, { query: "uptime" })).code, 0);
    assertBlocked(await judge(tool, { command: "git push" }), LIVE);
  }
  assertBlocked(await judge("Bash", { query: "uptime" }), "no command");
});
