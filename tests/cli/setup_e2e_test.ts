import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { parse } from "jsonc-parser";
import { FORM, Home, ROOT, SETTINGS, WORKSPACES } from "../support/home.ts";
import { program, testNeeding } from "../support/needs.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

const ACME = ["--workspace", "~/acme=dana@acme.example"];
const GUARD = ".gatehouse/bin/account-routing-guard";
const groupsOf = (home, client) =>
  Object.values(parse(home.read(SETTINGS[client]).replace("\ufeff", "")).hooks).flat();
const clientFlags = (...names) => names.flatMap((name) => ["--client", name]);

const GEMINI_SETTINGS = [
  "{",
  "\t// my theme",
  '\t"ui":   {"theme":"dark"},',
  '\t"hooks": {',
  '\t\t"BeforeTool": [',
  '\t\t\t{"matcher": "x", "hooks": [{"type": "command", "command": "echo account-routing-guard"}]} // mine',
  "\t\t]",
  "\t}",
  "}",
  "",
].join("\r\n");

Deno.test("setup keeps a user's settings, backs them up, repeats as a no-op, and uninstall restores them", async () => {
  using home = new Home();
  const claude = '\ufeff{"model":"opus"}';
  home.write(SETTINGS.gemini, GEMINI_SETTINGS, 0o640);
  home.mkdir(".claude");
  Deno.symlinkSync(home.write("dotfiles/claude.json", claude), home.path(SETTINGS.claude));
  await home.setup(ACME);

  const merged = home.read(SETTINGS.gemini);
  assert.ok(
    merged.startsWith(
      GEMINI_SETTINGS.slice(0, GEMINI_SETTINGS.indexOf(" // mine")) + ", // mine\r\n\t\t\t{\r\n",
    ),
  );
  assert.doesNotMatch(merged, /[^\r]\n|^ +/m);
  assert.equal(groupsOf(home, "gemini").length, 3);
  assert.equal(home.read(`${SETTINGS.gemini}.gatehouse-backup`), GEMINI_SETTINGS);
  assert.equal(Deno.statSync(home.path(SETTINGS.gemini)).mode & 0o777, 0o640);
  assert.ok(Deno.lstatSync(home.path(SETTINGS.claude)).isSymlink);
  assert.equal(groupsOf(home, "claude").length, 3);
  assert.ok(!existsSync(home.path(".codex")));

  const before = home.snapshot();
  assert.match((await home.setup(ACME)).stdout, /up to date/);
  assert.equal((await home.run([home.path(".gatehouse/bin/gatehouse"), "setup"])).code, 0);
  assert.deepEqual(home.snapshot(), before);

  await home.run([home.path(".gatehouse/bin/gatehouse"), "uninstall"]);
  assert.equal(home.read(SETTINGS.gemini), GEMINI_SETTINGS);
  assert.equal(home.read(SETTINGS.claude), claude);
  assert.ok(!existsSync(home.path(".gatehouse")) && existsSync(home.path(WORKSPACES)));
  assert.match((await home.succeed(["uninstall"])).stdout, /not installed/);
});

Deno.test("--dry-run shows the diff and the size, and writes nothing", async () => {
  using home = new Home();
  home.write(SETTINGS.gemini, GEMINI_SETTINGS);
  const before = home.snapshot();
  const { stdout } = await home.succeed(["setup", ...ACME, "--dry-run"], { root: ROOT });
  assert.match(stdout, /80 MB/);
  assert.match(stdout, /^\+.*"account": "dana@acme.example"/m);
  assert.match(stdout, /^@@[^]*^\+.*dispatcher\\" --client gemini/m);
  assert.deepEqual(home.snapshot(), before);
});

Deno.test("setup refuses what it cannot do before it changes anything", async () => {
  const refusals = [
    [{}, [], /nothing to set up/],
    [{}, ["--workspace", "~/acme"], /DIR=ACCOUNT/],
    [{}, [...ACME, "--client", "emacs"], /Unknown client/],
    [{}, [...ACME, "--form", "jar"], /auto, binary or script/],
    [{ [SETTINGS.claude]: { hooks: [] } }, ACME, /hooks must be an object/],
    [{ [WORKSPACES]: { workspace: {} } }, ACME, /did you mean "workspaces"/],
  ];
  for (const [files, args, cause] of refusals) {
    using home = new Home();
    for (const [name, content] of Object.entries(files)) home.write(name, content);
    const before = home.snapshot();
    const { code, stderr } = await home.gatehouse(["setup", "--form", FORM, ...args]);
    assert.equal(code, 2);
    assert.match(stderr, cause);
    assert.deepEqual(home.snapshot(), before);
  }
});

Deno.test("installed entries quote any path, and block when the program is gone or killed", async () => {
  using home = new Home(`it's "$HOME" \`touch x\` $(touch x) né\\`);
  // The other clients' entries have shapes of their own, which tests/core/clients covers.
  const clients = ["claude", "codex", "gemini", "muse", "qwen"];
  await home.setup([...ACME, ...clientFlags(...clients)]);
  const input = {
    tool_name: "send_email",
    tool_input: { user_google_email: "dana@acme.example" },
    cwd: home.path("acme"),
  };
  const entries = clients.map((client) => {
    const [{ hooks: [handler] }] = groupsOf(home, client);
    assert.equal(handler.timeout, client === "gemini" ? 250_000 : 250);
    assert.equal(handler.onFailure, ["claude", "codex"].includes(client) ? "block" : undefined);
    return { handler, run: (input) => home.run(["sh", "-c", handler.command], { input }) };
  });
  for (const { run } of entries) {
    assertAllowed(await run(input));
    assertBlocked(await run({ ...input, tool_input: {} }), "dana@acme.example");
  }
  assert.equal(home.json(SETTINGS.muse).schema_version, 1);
  assert.ok(!existsSync(home.path("x")));

  for (
    const wreck of [
      () => Deno.removeSync(home.path(GUARD)),
      () => Deno.removeSync(home.path(".gatehouse/bin/dispatcher")),
      () => home.write(".gatehouse/bin/dispatcher", "#!/bin/sh\nexit 1", 0o755),
    ]
  ) {
    wreck();
    for (const { handler, run } of entries) {
      const { code, stderr } = await run(input);
      assert.ok(code === 2 && (handler.onFailure || /gatehouse (doctor|setup)/.test(stderr)), stderr);
    }
  }
});

Deno.test("an override given at setup is remembered by a later setup that lacks it", async () => {
  using home = new Home();
  await home.setup([...ACME, "--client", "claude"], {
    env: { ACCOUNT_ROUTING_CONFIG: home.path("moved.json") },
  });
  await home.setup(["--workspace", "~/new=dana@new.example"]);
  assert.equal(Object.keys(home.json("moved.json").workspaces).length, 2);
  assert.ok(!existsSync(home.path(WORKSPACES)));
});

Deno.test("each profile of a client that setup wired is remembered, and uninstall unwires them all", async () => {
  using home = new Home();
  const profiles = ["work", "own"];
  for (const name of profiles) {
    await home.setup([...ACME, "--client", "claude"], { env: { CLAUDE_CONFIG_DIR: home.path(name) } });
  }
  assert.equal((await home.doctor()).failures, "");
  await home.succeed(["uninstall"]);
  assert.deepEqual(profiles.map((name) => home.json(`${name}/settings.json`)), [{}, {}]);
});

testNeeding([program("script")], "at a terminal setup asks first, and only a yes goes ahead", async () => {
  using home = new Home();
  await home.setup([...ACME, "--client", "claude"]);
  const before = home.snapshot();
  // Each answer arrives in one piece, as it does over SSH or on a busy machine.
  const answer = async (...answers) => {
    const line =
      `stty cols 80 rows 24; exec ~/.gatehouse/bin/gatehouse setup --workspace ~/new=dana@new.example`;
    const child = new Deno.Command("script", {
      args: ["-qec", line, "/dev/null"],
      clearEnv: true,
      env: home.env,
      stdin: "piped",
      stdout: "piped",
      signal: AbortSignal.timeout(60_000),
    }).spawn();
    const keys = child.stdin.getWriter();
    let [screen, given] = ["", 0];
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      screen += text;
      if (given < answers.length && screen.split("Go ahead?").length - 1 > given) {
        await keys.write(new TextEncoder().encode(answers[given++]));
      }
    }
    await keys.close();
    assert.equal(given, answers.length, screen);
    return { code: (await child.status).code, screen };
  };

  const [endOfInput, interrupt] = ["\x04", "\x03"];
  for (const answers of [["n\r"], [" No \r"], ["nay\r", "n\r"], [endOfInput]]) {
    const { code, screen } = await answer(...answers);
    assert.equal(code, 2, screen);
    assert.match(screen, /Go ahead\?[^]*Nothing was changed/);
  }
  assert.equal((await answer(interrupt)).code, 130);
  assert.deepEqual(home.snapshot(), before);

  assert.equal((await answer("\r")).code, 0);
  assert.notDeepEqual(home.snapshot(), before);
});
