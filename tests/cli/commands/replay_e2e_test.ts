import assert from "node:assert/strict";
import { ACTIONS, makeApp } from "../../guards/actions/world.ts";
import { converse } from "../../support/clients/mod.ts";
import { builtCommand } from "../../support/command.ts";
import { Home, shared } from "../../support/home.ts";
import { client, program, testNeeding } from "../../support/needs.ts";
import { addSession } from "../replay/transcript.ts";

const installed = shared(async (home) => {
  const { dir } = await makeApp(home, { isDirty: true });
  // These commands are harmless, since a guard that failed would let them run.
  home.write(ACTIONS, {
    groups: { work: "ask" },
    rules: [{ id: "dates", command: "date -u" }, { id: "names", command: "uname -a", action: "block" }],
  });
  await home.setup(["--client", "claude", "--client", "codex"]);
  return { home, dir };
});

for (const name of ["claude", "codex"]) {
  testNeeding([client(name)], `replay of a ${name} session agrees with the installed guards`, async () => {
    const { home, dir } = await installed();
    const commands = ["git status", "date -u", "rm -rf dist", "cd src && uname -a", "rm notes.txt"];
    const steps = [...commands.map((shell) => ({ shell })), { say: "Done." }];
    assert.deepEqual((await converse(name, { home: home.dir, cwd: dir, steps })).unusedSteps, []);
    const logged = JSON.parse((await home.succeed(["log", "--json", "--client", name])).stdout);

    const before = home.snapshot();
    const { findings } = JSON.parse((await home.succeed(["replay", "--json"])).stdout);
    assert.deepEqual(home.snapshot(), before);
    const own = findings.filter((one) => one.client === name);
    assert.deepEqual(own.map(({ call, rule, action, folder }) => [call, rule, action, folder]), [
      ["date -u", "dates", "ask", dir],
      ["cd src && uname -a", "names", "block", dir],
      ["rm notes.txt", "work", "check", dir],
    ]);
    assert.deepEqual(logged.map(({ subject }) => subject), own.map(({ rule }) => rule));
  });
}

Deno.test("before any setup, replay says what it found and how to turn the guards on", async () => {
  using home = new Home();
  assert.match((await home.succeed(["replay"])).stdout, /^Found no past session of Claude Code, Codex/);
  assert.deepEqual(JSON.parse((await home.succeed(["replay", "--json"])).stdout).findings, []);
  const file = addSession(home, ["npm publish"], home.mkdir("app"));
  const before = home.snapshot();
  for (const args of [[], [file, "--since", "2026-01-01"], [".claude"]]) {
    const { stdout, stderr } = await home.succeed(["replay", ...args]);
    assert.match(
      stdout,
      /1 asked +releases[^]*app {2}npm publish\n[^]*setup --actions recommended --destinations\n$/,
    );
    assert.equal(stderr, "");
  }
  assert.match((await home.succeed(["replay", "--since", "1h"])).stdout, /^No session is as recent as "1h"/);
  assert.deepEqual(home.snapshot(), before);
});

Deno.test("replay refuses what is no transcript, and a bad --since", async () => {
  using home = new Home();
  home.write("notes/a.txt", "Hello\n");
  home.write("data.jsonl", '{"id":1}\n');
  const rows = [
    [["notes/a.txt"], /a\.txt" is not a transcript/],
    [["data.jsonl"], /data\.jsonl" is not a transcript/],
    [["notes"], /notes" holds no transcript/],
    [["lost.jsonl"], /There is no file or folder ".*lost\.jsonl"/],
    [["--since", "soon"], /--since takes a span such as .* not "soon"/],
  ];
  for (const [args, message] of rows) {
    const { code, stdout, stderr } = await home.gatehouse(["replay", ...args]);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});

testNeeding([program("script")], "at a terminal, replay shows its progress", async () => {
  using home = new Home();
  addSession(home, ["ls", "npm publish"], home.dir);
  const command = `'${await builtCommand()}' replay`;
  const { stdout } = await home.run(["script", "-qec", command, "/dev/null"], { env: home.denoEnv });
  assert.match(stdout, /\rReplaying your sessions: 100%\r\r +\rReplayed 2 calls/);
});
