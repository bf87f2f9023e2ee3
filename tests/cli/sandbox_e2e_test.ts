import assert from "node:assert/strict";
import { configFilesOf, PROGRAMS } from "../../cli/lib/programs.ts";
import { FORM, Home, WORKSPACES } from "../support/home.ts";
import { oldDeno, testNeeding } from "../support/needs.ts";
import { ALL_DENIED, probe } from "../support/probe.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

const GUARD = "account-routing-guard";
const flagsOf = (home, name) => home.json("dist/manifest.json").programs[name].flags;

Deno.test("the probe can do all five things when it is permitted to", async () => {
  using home = new Home();
  const report = await probe(home, { form: FORM, flags: ["-A"] });
  assert.deepEqual(Object.values(report), Array(5).fill("allowed"));
});

Deno.test("a probe with any program's flags cannot read keys, write, spawn, read variables or connect", async () => {
  using home = new Home();
  for (const config of configFilesOf(PROGRAMS)) home.write(config.standard.slice(2), config.example);
  await home.succeed(["build", "--all", "--form", FORM]);
  for (const { name } of PROGRAMS) {
    for (const form of new Set(["script", FORM])) {
      assert.deepEqual(
        await probe(home, { form, flags: flagsOf(home, name) }),
        ALL_DENIED,
        `${name} as a ${form}`,
      );
    }
  }
  const targets = { read: home.path(WORKSPACES), write: home.path(WORKSPACES) };
  const own = await probe(home, { form: FORM, flags: flagsOf(home, GUARD) }, { targets });
  assert.deepEqual(own, { ...ALL_DENIED, read: "allowed" });
});

testNeeding(
  [oldDeno],
  "real binaries pass their controls alone in another folder, and stay confined",
  async () => {
    using home = new Home(`it's "mine" né`);
    home.write(WORKSPACES, { workspaces: { "~/ws": { account: "dana@acme.example" } } });
    await home.succeed(["build", "--form", "binary", "--compiler", oldDeno.path]);
    const guard = `${home.mkdir("elsewhere")}/${GUARD}`;
    Deno.renameSync(home.path(`dist/${GUARD}`), guard);
    assert.ok(Deno.statSync(guard).size > 10e6);
    assert.match((await home.run([guard, "--doctor"])).all, /\nHEALTHY/);
    const send = (user_google_email) =>
      home.run([guard], {
        input: { tool_name: "send_email", tool_input: { user_google_email }, cwd: home.path("ws") },
      });
    assertAllowed(await send("dana@acme.example"));
    assertBlocked(await send("dana@home.example"), "dana@acme.example");
    assertBlocked(await home.run([guard]), "empty");
    const build = { form: "binary", compiler: oldDeno.path, flags: flagsOf(home, GUARD) };
    assert.deepEqual(await probe(home, build), ALL_DENIED);
  },
);

testNeeding(
  [oldDeno],
  "a binary's wiring works from a deleted directory, and doctor warns of an old runtime",
  async () => {
    using home = new Home();
    await home.succeed([
      "setup",
      "--workspace",
      "~=dana@acme.example",
      "--client",
      "claude",
      "--compiler",
      oldDeno.path,
    ]);
    const { code, warnings } = await home.doctor();
    assert.equal(code, 0);
    assert.match(warnings, /Deno 1\.41\.0/);
    const { command } = home.json(".claude/settings.json").hooks.PreToolUse[0].hooks[0];
    const input = { tool_name: "list_events", cwd: home.dir };
    // The shell of the dispatcher's launcher remarks on the directory.
    const answer = await home.run(["sh", "-c", `rmdir "$PWD" && ${command}`], {
      input,
      cwd: home.mkdir("gone"),
    });
    assert.deepEqual([answer.code, answer.stdout], [0, ""]);
  },
);

Deno.test("the launcher takes nothing from the project or the environment around it", async () => {
  using home = new Home();
  const preload = home.write("preload.cjs", 'console.log("preloaded")');
  home.write("deno.json", "{ broken");
  home.write("deno.lock", "{ broken");
  home.write("package.json", { type: "commonjs", dependencies: { absent: "1" } });
  const env = {
    NODE_OPTIONS: `--require ${preload}`,
    DENO_V8_FLAGS: "--help",
    DENO_AUDIT_PERMISSIONS: home.path("audit"),
    DENO_PERMISSION_BROKER_PATH: home.path("no-broker"),
    NOTE: "one\nDENO_not-a-name=two",
  };
  assert.deepEqual(await probe(home, { form: "script", flags: ["--no-prompt"] }, { env }), ALL_DENIED);
  assert.throws(() => home.read("audit"), Deno.errors.NotFound);
});
