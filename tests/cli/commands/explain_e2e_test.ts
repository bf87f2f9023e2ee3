import assert from "node:assert/strict";
import { Repo } from "../../support/git.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";
import { installSkill } from "../../support/skills.ts";

Deno.test("explain agrees with what the installed programs answer together, and leaves no trace", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  const { dir: cwd } = await Repo.create(home, "site");
  await home.setup([
    ...[
      "--site",
      cwd,
      "--workspace",
      `${cwd}=dana@acme.example`,
      "--provider",
      provider.url,
      "--client",
      "claude",
      "--yes",
    ],
    ...["installed_artifact_guard", "sub_agent_brief_scanner", "pre_tool_temporal_reminder"].flatMap((
      key,
    ) => ["--hook", key]),
  ]);
  // This site is added after the build, so the installed guard may not read it.
  const late = await Repo.create(home, "late");
  home.write(".synthesis/publish-guard/config.json", { auto_deploy_repos: [cwd, late.dir] });
  installSkill(home, "notes");
  home.write(".claude/skills/notes/SKILL.md", "Installed");
  const user_google_email = "dana@acme.example";
  for (
    const [tool_name, tool_input, expected] of [
      ["Bash", { command: "echo x >> ~/.claude/skills/notes/SKILL.md" }, ["installed-artifact-guard"]],
      ["Bash", { command: "git push --no-verify" }, ["publish-guard"]],
      ["Bash", { command: "git -C ../late push" }, ["publish-guard"]],
      ["Bash", { command: "ls" }, []],
      ["Write", { file_path: "CONTEXT.md", content: "" }, []],
      ["Agent", { prompt: "Say that it should work now." }, ["sub-agent-brief-scanner"]],
      ["mcp__mail__send_email", { user_google_email, body: "INJECT" }, ["screening-hook"]],
      ["mcp__mail__send_email", { body: "Hello" }, ["account-routing-guard"]],
      ["mcp__mail__send_email", { user_google_email, body: "Hello" }, []],
      ["mcp__files__write_file", { path: "~/.claude/skills/notes/a" }, ["installed-artifact-guard"]],
    ]
  ) {
    const untouched = home.snapshot();
    const args = [
      "explain",
      "--json",
      "--cwd",
      cwd,
      "--tool",
      tool_name,
      "--input",
      JSON.stringify(tool_input),
    ];
    const { action, guards } = JSON.parse((await home.succeed(args)).stdout);
    assert.deepEqual(home.snapshot(), untouched);
    const objecting = guards.filter(({ action }) => action !== "allow");
    assert.deepEqual([action, objecting.map(({ program }) => program)], [
      expected.length ? "block" : "allow",
      expected,
    ]);

    const started = home.json(SETTINGS.claude).hooks.PreToolUse.filter(({ matcher }) =>
      new RegExp(matcher).test(tool_name)
    );
    const answers = await Promise.all(
      started.map(({ hooks: [{ command }] }) =>
        home.run(["sh", "-c", command], { input: { tool_name, tool_input, cwd } })
      ),
    );
    const reasons = answers.map(({ stdout, stderr }) =>
      stderr.trim() || JSON.parse(stdout || "{}").hookSpecificOutput?.permissionDecisionReason
    );
    // Explain stores nothing, so it has no held item to name.
    const general = (reason) => reason.replace(/(Screening held it.*)\nNext: .*/, "$1");
    assert.deepEqual(reasons.filter(Boolean).map(general), objecting.map(({ reason }) => general(reason)));
  }
});

Deno.test("explain asks one question, heeds the owner's answers without using them, and can be cut short", async () => {
  using home = new Home();
  const { dir: cwd } = await Repo.create(home, "site");
  await home.setup(["--site", cwd, "--actions", "databases", "--client", "claude", "--unattended", "claude"]);
  const explain = async (command) => (await home.succeed(["explain", "--cwd", cwd, command])).stdout;
  assert.equal((await explain("gatehouse uninstall")).split("Gatehouse: ").length, 2);

  const call = (command) =>
    home.run(["sh", "-c", home.json(SETTINGS.claude).hooks.PreToolUse[0].hooks[0].command], {
      input: { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd },
    });
  for (const [command, answer] of [["dropdb shop", "approve"], ["dropdb books", "deny"]]) {
    assert.match(await explain(command), /Verdict: ask/);
    await home.succeed(["review", answer, /as request (\w+)/.exec((await call(command)).stderr)[1]]);
  }
  assert.match(await explain("dropdb shop"), /Verdict: allow\n\nYou said yes/);
  assert.equal((await call("dropdb shop")).code, 0);
  assert.match(await explain("dropdb shop"), /Verdict: ask/);
  await home.succeed(["allow", "databases", "--for", "1h"]);
  assert.match(await explain("dropdb shop"), /Verdict: allow\n\nA standing yes/);
  assert.match(await explain("dropdb books"), /Verdict: ask[^]*You said no/);

  const cutShort = await home.run([
    "sh",
    "-c",
    '"$0" explain ls | true',
    home.path(".gatehouse/bin/gatehouse"),
  ]);
  assert.equal(cutShort.stderr, "");
});
