import assert from "node:assert/strict";
import { clientNamed } from "../../../../core/clients/mod.ts";
import { Repo } from "../../../support/git.ts";
import { shared } from "../../../support/home.ts";
import { condaProgram, testNeeding } from "../../../support/needs.ts";
import { startedFor } from "../../../support/started.ts";

const jj = condaProgram("jj");

const installed = shared(async (home) => {
  const site = await Repo.create(home, "site", {
    "package.json": '{"scripts": {"up": "vercel --prod", "deploy": "node up.js",}}',
  });
  await site.commit();
  await site.git("worktree", "add", "-b", "draft", home.path("wt"));
  await site.git("clone", "-q", (await site.git("remote", "get-url", "origin")).trim(), home.path("copy"));
  await home.setup(["--site", "~/site", "--live-branch", "main", "--client", "claude"]);
  /** All that the hook says of a command. */
  async function said(command, cwd, env) {
    const call = { tool_name: "Bash", tool_input: { command }, cwd: home.path(cwd) };
    const payload = { hook_event_name: "PreToolUse", session_id: "one", ...call };
    const [{ handler }] = startedFor(home, clientNamed("claude"), payload);
    const { all } = await home.run(["sh", "-c", handler.command], { input: payload, env });
    return all;
  }
  return { home, site, said };
});

Deno.test("the installed guard asks about a deploy from a worktree, a clone or a script elsewhere", async () => {
  const { home, said } = await installed();
  home.write("up.sh", "# \0\ncd ~/copy && vercel --prod\n");
  for (const cwd of ["wt", "copy"]) assert.match(await said("bun run up", cwd), /"ask".*Vercel/);
  assert.match(await said("bash ~/up.sh", "."), /"ask".*Vercel/);
  for (const command of ["rake deploy", "npm run deploy", "vercel remove site"]) {
    assert.match(await said(command, "wt"), /"ask"/);
  }
  assert.equal(await said("rake deploy", "."), "");
});

testNeeding([jj], "real jj's workspaces and aliases are followed", async () => {
  const { home, site, said } = await installed();
  for (
    const line of [
      "git init --colocate",
      "workspace add ../second",
      'config set --repo aliases.push ["git","push"]',
    ]
  ) {
    const { code, all } = await home.run([jj.path, ...line.split(" ")], { cwd: site.dir });
    assert.equal(code, 0, all);
  }
  for (const command of ["jj git push", "jj push"]) {
    assert.match(await said(command, "second"), /a push that would publish/);
  }
  assert.equal(await said("jj push -b topic", "second"), "");
});

Deno.test("the installed guard says so when a site has moved", async () => {
  const { home, said } = await installed();
  await Repo.create(home, "other");
  home.mkdir("moved");
  Deno.renameSync(home.path("site"), home.path("moved/site"));
  assert.match(await said("git push", "moved/site"), /correct or remove that path/);
  assert.match(await said("git push", "other"), /is not guarding/);

  Deno.renameSync(home.path("moved/site"), home.path("journal"));
  const git = (args, env) => home.run(["git", ...args], { cwd: home.path("journal"), env });
  await git(["remote", "set-url", "origin", home.path("remotes/other.git")]);
  assert.match(await said("vercel --prod", "journal"), /correct or remove that path/);
  const { all } = await git(["push", "origin", "HEAD:new"], { CLAUDE_CODE_SESSION_ID: "one" });
  assert.match(all, /correct or remove that path/);
});
