import assert from "node:assert/strict";
import { Repo } from "../../../support/git.ts";
import { shared } from "../../../support/home.ts";
import { program, testNeeding } from "../../../support/needs.ts";
import { POST, post } from "../world.ts";

const BIN = ".gatehouse/bin";

const installed = shared(async (home) => {
  const site = await Repo.create(home, "site", { ".gitignore": "dist\n" });
  await home.setup(["--site", "~/site", "--client", "claude"]);
  /** The question that Claude Code would show, and a function that runs what a yes would. */
  const ask = async (command, cwd) => {
    const input = {
      hook_event_name: "PreToolUse",
      session_id: "one",
      tool_name: "Bash",
      tool_input: { command },
      cwd,
    };
    const { stdout, all } = await home.run([home.path(`${BIN}/dispatcher`), "--client=claude"], { input });
    assert.match(stdout, /"permissionDecision":"ask"/, all);
    const { permissionDecisionReason: question, updatedInput } = JSON.parse(stdout).hookSpecificOutput;
    const env = { CLAUDE_CODE_SESSION_ID: "one", PATH: `${home.path("tools")}:${home.env.PATH}` };
    return { question, yes: () => home.run(["sh", "-c", updatedInput.command], { cwd, env }) };
  };
  return { home, site, ask };
});

Deno.test("a yes in a dialog deploys a worktree's files only if they have not changed", async () => {
  const { home, site, ask } = await installed();
  await site.git("worktree", "add", "-b", "beside", home.path("beside"));
  home.write("beside/dist/index.html", "Shown");
  // This stands in for the paid host.
  home.write("tools/wrangler", "#!/bin/sh\ncat dist/index.html\n", 0o755);
  const first = await ask("wrangler pages deploy dist", home.path("beside"));
  home.write("beside/dist/index.html", "Changed");
  const { code, stdout, stderr } = await first.yes();
  assert.deepEqual([code, stdout], [2, ""]);
  assert.match(stderr, /Nothing was published/);
  const second = await ask("wrangler pages deploy dist", home.path("beside"));
  assert.equal((await second.yes()).all, "Changed");
});

Deno.test("a forced push loses only the commits that were shown, and a deletion goes through", async () => {
  const { site, ask } = await installed();
  await site.commit({}, "Regretted");
  await site.git("push", "origin", "main", "main:old");
  await site.git("reset", "--hard", "HEAD~1");
  const unseen = await site.origin.git("commit-tree", "-m", "Not fetched", "-p", "main", "main^{tree}");
  await site.origin.git("update-ref", "refs/heads/main", unseen);
  const stale = await ask("git push --force", site.dir);
  assert.match(stale.question, /Loses 1 commit: "Regretted"/);
  assert.match((await stale.yes()).stderr, /did not let it through[^]*fetch/);
  assert.equal(await site.origin.head(), unseen);

  await site.git("fetch");
  const fetched = await ask("git push --force && git status -sb", site.dir);
  assert.match(fetched.question, /Loses 2 commits: "Not fetched", "Regretted"/);
  assert.equal((await fetched.yes()).code, 0);
  assert.equal(await site.origin.head(), await site.head());
  assert.equal((await (await ask("git push origin --delete old", site.dir)).yes()).code, 0);
  assert.equal(await site.origin.git("branch", "--list", "old"), "");
});

Deno.test("a yes sends the tags and the mirror that were shown, through the check inside git", async () => {
  const { site, ask } = await installed();
  const run = async (command) => {
    const { code, all } = await (await ask(command, site.dir)).yes();
    assert.equal(code, 0, all);
  };
  await site.commit();
  await site.git("tag", "-am", "One", "v1");
  const early = await ask("git push --follow-tags; git log -1", site.dir);
  await site.git("tag", "-am", "Two", "v2");
  assert.match((await early.yes()).stderr, /Nothing was published/);
  assert.equal(await site.origin.git("tag"), "");
  await run("git push --follow-tags; git log -1");
  await site.git("tag", "v3");
  await run("git push origin tag v3 || echo failed");
  assert.equal(await site.origin.git("tag"), "v1\nv2\nv3");
  assert.equal(await site.origin.head(), await site.head());

  await site.git("push", "origin", "main:gone");
  await run("git push --mirror");
  assert.equal(await site.origin.git("branch", "--list", "gone"), "");
});

testNeeding([program("script")], "the owner's terminal shows the diff, and approves that push", async () => {
  const { home, site } = await installed();
  await site.commit({ [POST]: post("2020-03-20") });
  const guard = home.path(`${BIN}/publish-guard`);
  const { all } = await home.run(["script", "-qec", `${guard} --approve ${site.dir}`, "/dev/null"], {
    input: "d\ny\n",
  });
  assert.match(all, /new post: "Spring"[^]*\+All about Spring[^]*Approved one publish/);
  const input = { tool_name: "Bash", tool_input: { command: "git push" }, cwd: site.dir };
  assert.equal((await home.run([guard], { input })).code, 0);
});
