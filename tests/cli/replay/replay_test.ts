import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { Guards } from "../../../cli/replay/guards.ts";
import { replaySessions } from "../../../cli/replay/run.ts";
import { screenLines } from "../../../cli/replay/screen.ts";
import { withOwnFiles } from "../../../cli/setup/own_files.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { pastSessions } from "../../../core/transcripts/sessions.ts";
import { decideActions, readToolCall } from "../../../mod.ts";
import { ACTIONS, makeApp } from "../../guards/actions/world.ts";
import { Home } from "../../support/home.ts";
import { secretSamples } from "../../support/secrets.ts";
import { recordedSession, WITH_HISTORY } from "../../support/sessions.ts";
import { addSession, claudeLines, DAY } from "./transcript.ts";

const SITES = ".synthesis/publish-guard/config.json";

async function replay(home, { since, ...more } = {}) {
  const host = withOwnFiles({ ...libraryHost(home.env), ...more }, CLIENTS);
  return await replaySessions(await pastSessions(host), new Guards(host), since);
}

const said = ({ findings }) => findings.map(({ action, rule, call }) => `${action} ${rule}: ${call}`);
const screen = (report, home, more) =>
  screenLines(report, { columns: 80, rows: Infinity, home: home.dir, ...more }).map(stripVTControlCharacters);

/** Each row is a command and what replay says of it. */
async function assertAnswers(home, cwd, rows) {
  const file = addSession(home, rows.map(([command]) => command), cwd);
  const expected = rows.flatMap(([command, answer]) => answer ? `${answer}: ${command}` : []);
  assert.deepEqual(said(await replay(home)), expected);
  Deno.removeSync(file);
}

Deno.test("with no config the recommended guards answer, and nothing is written", async () => {
  using home = new Home();
  const cwd = home.mkdir("app");
  const file = addSession(home, ["git status", "npm publish", ["Read", { file_path: "a.txt" }]], cwd);
  const before = home.snapshot();
  const { sessions, calls, findings } = await replay(home);
  assert.deepEqual([sessions, calls], [1, 3]);
  assert.deepEqual(findings, [{
    file,
    tool: "Bash",
    call: "npm publish",
    rule: "releases",
    action: "ask",
    why: "publishing or withdrawing a package, image or release",
    client: "claude",
    time: DAY,
    folder: cwd,
  }]);
  assert.deepEqual(home.snapshot(), before);
});

Deno.test("with a config only the owner's rules answer, paused or not", async () => {
  using home = new Home();
  const [from, until] = [0, 3_600_000].map((ms) => new Date(Date.now() + ms).toISOString());
  home.write(ACTIONS, {
    groups: { releases: "block" },
    rules: [{ id: "migrations", command: "make migrate" }],
    paused: { "action-guard": { from, until } },
  });
  await assertAnswers(home, home.mkdir("app"), [
    ["npm publish", "block releases"],
    ["make migrate", "ask migrations"],
    ["make migrate; npm publish", "block releases"],
    ["git reset --hard"],
    ["gatehouse uninstall", "ask protected"],
  ]);
});

Deno.test("lost work is never judged from today's files", async () => {
  using home = new Home();
  const { dir } = await makeApp(home, { isDirty: true });
  Deno.removeSync(home.path(ACTIONS));
  for (const cwd of [dir, home.path("gone"), home.path("tmp/build/gone"), `${home.parent}/gone`]) {
    await assertAnswers(home, cwd, [
      ["git reset --hard", "check work"],
      ["git stash drop", "check work"],
      ["rm -rf src", "check work"],
      ["rm attempt.py", "check work"],
      ["rm -rf dist tests", "check work"],
      ["find . -name '*.md' -delete", "check work"],
      ["rm -rf node_modules dist/assets .next/*"],
      ["rm debug.log *.pyc"],
      ["rm -rf /tmp/gatehouse-scratch"],
      ['rm -rf "$(mktemp -d)"'],
      ["find . -name '*.pyc' -delete"],
      ["git -C /tmp/gatehouse-scratch reset --hard"],
      ["rm -rf ~", "ask work"],
      ['rm -rf "$TARGET"', "ask work"],
    ]);
  }
});

Deno.test("a past publish is judged by its line, and not by today's posts or branch", async () => {
  using home = new Home();
  const { dir } = await makeApp(home);
  home.write("app/content/posts/a.md", "---\ndate: 2999-01-01\n---\n");
  await home.run(["sh", "-c", "git add -A && git commit -qm Post"], { cwd: dir });
  Deno.removeSync(home.path(ACTIONS));
  home.write(SITES, { auto_deploy_repos: [dir] });
  await assertAnswers(home, dir, [
    ["git push origin topic", "ask publish"],
    ["git push origin deleted-since", "ask publish"],
    ["git commit -am x && git push", "block publish"],
    ["git push --dry-run"],
  ]);
  await assertAnswers(home, home.path("worktree"), [["git push", "check publish"], ["ls"]]);
  home.write(SITES, { auto_deploy_repos: [dir], sites: { [dir]: { live_branches: ["main"] } } });
  await assertAnswers(home, dir, [
    ["git push", "check publish"],
    ["git push origin main", "ask publish"],
    ["git push origin topic"],
  ]);
});

Deno.test("an everyday call starts no git", async () => {
  using home = new Home();
  const { dir } = await makeApp(home);
  Deno.removeSync(home.path(ACTIONS));
  const git = home.write("spy", `#!/bin/sh\necho "$@" >>${home.path("ran")}\nexec git "$@"\n`, 0o755);
  home.write("ran", "");
  const everyday = ["git status", "git commit -am x", "git push", "npm test", "rm a.txt", "git checkout ."];
  addSession(home, everyday, dir);
  assert.equal((await replay(home, { executables: { git } })).calls, everyday.length);
  assert.equal(home.read("ran"), "");

  // With a site, a push needs git, which is asked each thing once.
  home.write(SITES, { auto_deploy_repos: [dir] });
  await replay(home, { executables: { git } });
  const once = home.read("ran").split("\n").length;
  assert.ok(once > 1);
  home.write("ran", "");
  addSession(home, [...everyday, ...everyday], dir);
  await replay(home, { executables: { git } });
  assert.equal(home.read("ran").split("\n").length, once);
});

for (const client of WITH_HISTORY) {
  Deno.test(`${client}'s recorded calls get the answers that the guard gives a hook`, async () => {
    using home = new Home();
    const files = recordedSession(home, client);
    const cwd = home.mkdir("site");
    assert.deepEqual(said(await replay(home)), []);
    home.write(ACTIONS, { groups: { releases: "block" }, rules: [{ id: "listing", command: "ls missing" }] });
    for (const command of ["ls missing", "npm publish", "ls"]) {
      recordedSession(home, client);
      for (const file of files) home.write(file, home.read(file).replaceAll("ls missing", command));
      const call = readToolCall({ tool_name: "Bash", tool_input: { command }, cwd });
      const { action } = await decideActions(call, { env: home.env });
      const report = await replay(home);
      assert.deepEqual(
        report.findings.map((one) => [one.action, one.call, one.client, one.folder]),
        command === "ls" ? [] : [[action, command, client, cwd]],
      );
      assert.deepEqual([report.sessions, report.calls >= 4, report.damaged_lines], [1, true, 0]);
    }
  });
}

Deno.test("no secret reaches the output, whole or cut", async () => {
  using home = new Home();
  home.write(ACTIONS, { groups: { releases: "ask" }, rules: [{ tool: "mcp__vault__put" }] });
  const samples = secretSamples();
  const steps = samples.flatMap(([text]) => [
    `npm publish\n${text}`,
    ...[170, 195, 215].map((length) => `npm publish --tag ${"x".repeat(length - 20)}\n${text}`),
    ["mcp__vault__put", { note: text }],
  ]);
  addSession(home, steps, home.mkdir("app"));
  const report = await replay(home);
  assert.ok(report.findings.length > steps.length * 0.9);
  const output = [JSON.stringify(report), ...screen(report, home)].join("\n");
  assert.match(output, /\[secret\]/);
  for (const [text, secret] of samples) assert.ok(!output.includes(secret.slice(0, 6)), text);
});

Deno.test("damaged lines are counted, and the calls round them still read", async () => {
  using home = new Home();
  const lines = (command) => claudeLines([command], home.dir);
  const text = `\ufeff${lines("npm publish")}{"type":\n\0\0\n\n${lines("npm publish --tag next")}`.replaceAll(
    "\n",
    "\r\n",
  );
  home.write(".claude/projects/p/a.jsonl", `${text}{"type":"assistant","mess`);
  addSession(home, [["Bash", { command: 7 }], ["Bash", null], "ls"], home.dir);
  const report = await replay(home);
  assert.deepEqual(said(report).filter((one) => one.startsWith("ask")), [
    "ask releases: npm publish",
    "ask releases: npm publish --tag next",
  ]);
  assert.deepEqual([report.calls, report.damaged_lines, report.errors], [5, 3, []]);
  assert.ok(screen(report, home).includes("Skipped 3 damaged lines."));
});

Deno.test("--since goes by each call's time, and a forked session's copies count once", async () => {
  using home = new Home();
  const old = claudeLines(["npm publish"], home.dir, "2026-01-01T00:00:00Z");
  home.write(".claude/projects/p/a.jsonl", old);
  home.write(".claude/projects/p/b.jsonl", old + claudeLines(["npm publish --tag next"], home.dir));
  assert.deepEqual(said(await replay(home)), [
    "ask releases: npm publish",
    "ask releases: npm publish --tag next",
  ]);
  const recent = await replay(home, { since: Date.parse("2026-02-01") });
  assert.deepEqual([recent.sessions, recent.calls, said(recent)], [1, 1, [
    "ask releases: npm publish --tag next",
  ]]);
});

Deno.test("the screen fits 80 columns, shows the step that matters, and keeps text harmless", async () => {
  using home = new Home();
  addSession(home, [
    `cd ${home.dir} && echo ${"long ".repeat(40)} && npm publish --tag next`,
    `npm publish --tag '\x1b[2J${"界".repeat(60)}'`,
    "git reset --hard",
    "git reset --hard",
  ], home.path("a-project-with-a-very-long-name"));
  const report = await replay(home);
  const lines = screen(report, home, { areRecommended: true, setup: "gatehouse setup" });
  assert.deepEqual(
    lines.filter((line) => line.replaceAll("界", "xx").length > 80 || line.includes("\x1b")),
    [],
  );
  const text = lines.join("\n");
  assert.match(
    text,
    /^Replayed 4 calls from 1 session through the recommended guards\.\n\n {2}2 asked +releases /,
  );
  assert.match(text, /2026-03-0\d {2}a-project-wit… {2}… npm publish --tag next\n/);
  assert.match(text, /work: would have been checked for lost work\n.* git reset --hard ×2\n/);
  assert.match(text, /4 calls whose folder is gone[^]*turn them on:\n {2}gatehouse setup$/);
  assert.match(screen(report, home, { rows: 1 }).join("\n"), /…1 earlier/);
});
