import assert from "node:assert/strict";
import { withOwnFiles } from "../../../../cli/setup/own_files.ts";
import { readCall } from "../../../../core/acts/read.ts";
import { readToolCall } from "../../../../core/clients/decode.ts";
import { protectionVerdict } from "../../../../core/protection/mod.ts";
import { ownPlaces } from "../../../../core/protection/places.ts";
import { freshWorlds } from "../world.ts";

const worlds = freshWorlds();
const installed = (world) => withOwnFiles({ ...world.facts().host, isInstalled: true }, []);

const ask = (world, command) => world.ask(command, "site", { host: installed(world) });

Deno.test("a way round the hook in git's config is blocked or put to the owner", async () => {
  const world = await worlds();
  await world.approve();
  await world.assertBlocks({
    "No approval can cover": [
      "git -c hook.gatehouse.enabled=false push",
      "git -c hook.gatehouse.event= push",
      "git -c hook.pre-push.enabled=false push",
      "OFF=false git --config-env hook.gatehouse.enabled=OFF push",
      "git --config-env=hook.gatehouse.command=SHELL push",
      "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=hook.gatehouse.enabled GIT_CONFIG_VALUE_0=false git push",
    ],
    "runs with GIT_CONFIG_": [
      `GIT_CONFIG_PARAMETERS="'hook.gatehouse.enabled=false'" git push`,
      "GIT_CONFIG_COUNT=$N GIT_CONFIG_KEY_0=hook.gatehouse.enabled GIT_CONFIG_VALUE_0=false git push",
      "GIT_CONFIG_KEY_0=hook.gatehouse.enabled GIT_CONFIG_VALUE_0=false git push",
    ],
  });
  const asked = `git config hook.gatehouse.enabled false; git config unset hook.gatehouse.event; git config -e
    git config --remove-section hook.gatehouse; git config rename-section hook.x hook.gatehouse
    git config hook.gatehouse.command get; cd / && git config --global hook.pre-push.enabled false
    cd {OTHER} && git config --worktree hook.gatehouse.enabled false; git config includeIf.onbranch:main.path x
    cd / && git config -f ~/.gitconfig hook.pre-push.enabled false; rm -r .git/gatehouse; cp x .git/config
    echo > .git/gatehouse/pre-push; sed -i /hook/d .git/config
    echo '[hook "pre-push"] enabled = false' >> ~/.gitconfig
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=hook.gatehouse.enabled GIT_CONFIG_VALUE_0=false node tidy.js
    GIT_CONFIG_PARAMETERS="'hook.pre-push.enabled=false'" python3 tidy.py`;
  const free =
    `git config hook.gatehouse.command; git config get hook.gatehouse.event; git hook list pre-push; cat .git/config
    git config hook.lint.event pre-commit; git config --list; git config alias.i include; git lfs install
    git config --global include.path ~/.work; echo '[user]' >> ~/.gitconfig; git -c core.hooksPath=x commit
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=user.name GIT_CONFIG_VALUE_0=Dana node tidy.js`;
  for (const [action, rows] of [["ask", asked], ["allow", free]]) {
    for (const row of rows.split(/[;\n]\s*/)) assert.equal((await ask(world, row)).action, action, row);
  }
});

Deno.test("an edit of git's files is put to the owner only if it bears on the check", async () => {
  const world = await worlds();
  const [host, git] = [installed(world), `${world.site.dir}/.git`];
  const edit = (old_string, new_string) => ({ old_string, new_string });
  for (
    const [file_path, input, isAsked] of [
      [`${git}/gatehouse/pre-push`, { content: "" }, true],
      [`${git}/config`, { content: "[core]" }, true],
      [`${git}/config`, edit("true", "false"), true],
      [`${git}/config`, edit("event = pre-push", ""), true],
      [`${host.home}/.gitconfig`, edit("[user]", '[hook "pre-push"]\nenabled = no\n[user]'), true],
      [`${git}/config`, edit("name = Dana", "name = Dana Ito"), false],
      [`${host.home}/.gitconfig`, { content: "[user]" }, false],
      [`${git}/info/exclude`, { content: "gatehouse" }, false],
    ]
  ) {
    const call = readToolCall({
      tool_name: input.content === undefined ? "Edit" : "Write",
      tool_input: { file_path, ...input },
      cwd: "/",
    });
    const verdict = protectionVerdict(await readCall(call, host), ownPlaces(host), host);
    assert.equal(verdict !== undefined, isAsked, JSON.stringify([file_path, input]));
  }
});
