import assert from "node:assert/strict";
import { Home, SETTINGS, shared, WORKSPACES } from "../support/home.ts";

const BIN = ".gatehouse/bin";
const GUARD = `${BIN}/account-routing-guard`;

const installed = shared(async (home) => {
  home.mkdir("acme");
  await home.setup(["--workspace", "~/acme=dana@acme.example", "--client", "claude", "--client", "gemini"]);
  return home;
});

/** Doctor's report while one file is changed. */
async function withEdit(name, edit) {
  const home = await installed();
  const original = Deno.readFileSync(home.path(name));
  const { mode } = Deno.statSync(home.path(name));
  try {
    const edited = edit(new TextDecoder().decode(original));
    if (edited === undefined) Deno.removeSync(home.path(name));
    else home.write(name, edited);
    return await home.doctor();
  } finally {
    home.write(name, original, mode);
  }
}

const withKeys = (keys) => (text) => ({ ...JSON.parse(text), ...keys });

Deno.test("with nothing configured doctor says UNHEALTHY and how to set up", async () => {
  using home = new Home();
  const { code, stdout } = await home.gatehouse(["doctor"]);
  assert.equal(code, 2);
  assert.match(stdout, /setup --workspace DIR=ACCOUNT[^]*UNHEALTHY/);
  assert.deepEqual(home.snapshot(), []);
});

Deno.test("a fresh install is healthy on every count", async () => {
  const { code, status, checks } = await (await installed()).doctor();
  assert.deepEqual([code, status], [0, "healthy"]);
  assert.ok(checks.every(({ status }) => status === "ok"));
  const names = checks.map(({ name }) => name.split(" ").at(-1)).join(" ");
  assert.equal(
    names,
    `config schema ${"program grants ".repeat(3)}${"wiring controls controls ".repeat(2)}questions`,
  );
});

const FAULTS = [
  ["a broken config", WORKSPACES, () => "{", /not valid JSON/],
  ["a deleted program", GUARD, () => undefined, /is missing: run .*gatehouse setup[^]*should allow/],
  [
    "a program that allows everything",
    GUARD,
    () => `#!/bin/sh\necho '{"action": "allow", "reason": "", "steps": []}'\n`,
    /manifest's hash[^]*should block, but it exited 0/,
  ],
  ["a lost manifest", `${BIN}/manifest.json`, () => "{", /no manifest\.json/],
  ["lost wiring", SETTINGS.claude, () => ({}), /has no PreToolUse entries.*--client claude/],
  ["hooks off in Claude Code", SETTINGS.claude, withKeys({ disableAllHooks: true }), /disableAllHooks/],
  [
    "hooks off in Gemini CLI",
    SETTINGS.gemini,
    withKeys({ hooksConfig: { enabled: false } }),
    /hooksConfig\.enabled/,
  ],
];

for (const [fault, name, edit, message] of FAULTS) {
  Deno.test(`doctor fails on ${fault}`, async () => {
    const { code, healthy, failures } = await withEdit(name, edit);
    assert.deepEqual([code, healthy], [2, false]);
    assert.match(failures, message);
  });
}

Deno.test("comments are a to-do only for a client that cannot read them", async () => {
  const commented = (text) => `// mine\n${text}`;
  const { code, todos } = await withEdit(SETTINGS.claude, commented);
  assert.equal(code, 3);
  assert.match(todos, /Claude Code loads no hooks from a file with comments/);
  assert.equal((await withEdit(SETTINGS.gemini, commented)).code, 0);
});

Deno.test("a new workspace needs no rebuild, but a new linked root or a moved config does", async () => {
  const home = await installed();
  const withRoot = (root) => () => ({
    workspaces: { [root]: { account: "dana@new.example", notes: "New" } },
  });
  const plain = await withEdit(WORKSPACES, withRoot("~/mistyped"));
  assert.equal(plain.code, 0);
  assert.match(plain.warnings, /notes is not a known key[^]*mistyped does not exist/);
  Deno.symlinkSync(home.path("acme"), home.path("linked"));
  assert.match(
    (await withEdit(WORKSPACES, withRoot("~/linked"))).failures,
    /symlink at .*linked.*gatehouse setup/,
  );
  const env = { ACCOUNT_ROUTING_CONFIG: home.write("moved.json", home.read(WORKSPACES)) };
  assert.match((await home.doctor({ env })).failures, /config now needs --allow-read=.*moved\.json/);
});

Deno.test("doctor finds a changed bundle, and setup mends it", async () => {
  using home = new Home();
  const setup = () =>
    home.succeed(["setup", "--form", "script", "--workspace", "~=dana@acme.example", "--client", "claude"]);
  await setup();
  const { files } = home.json(`${BIN}/manifest.json`).programs["account-routing-guard"];
  home.write(`${BIN}/${Object.keys(files).find((name) => name.endsWith("main.js"))}`, "");
  assert.match((await home.doctor()).failures, /main\.js does not have the manifest's hash/);
  await setup();
  assert.equal((await home.doctor()).code, 0);
});

Deno.test("Codex's trust is a to-do that setup neither forges nor fails on", async () => {
  using home = new Home();
  const { stdout } = await home.setup(["--workspace", "~=dana@acme.example", "--client", "codex"]);
  assert.match(stdout, /TODO.*not trusted yet[^]*\/hooks/);
  assert.deepEqual([...Deno.readDirSync(home.path(".codex"))].map(({ name }) => name), ["hooks.json"]);
  const { code, status } = await home.doctor();
  assert.deepEqual([code, status], [3, "todo"]);
  home.write(".codex/config.toml", "[features]\nhooks = false\n");
  assert.match((await home.doctor()).failures, /turned off in Codex/);
});
