/** The home is one that release d1323a3 set up and used: see tests/support/record_home_main.ts. */
import assert from "node:assert/strict";
import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { before, CATALOG, HOOKS, STATE, stop } from "../hooks/world.ts";
import { AUDIT, CONFIG, mail } from "../screening/world.ts";
import { fixture, Home, SETTINGS, WORKSPACES } from "../support/home.ts";
import { Peer } from "../support/mcp.ts";
import { catchesSample, StandIn } from "../support/provider.ts";
import { addOwnerFiles, restoreHome } from "../support/recorded_home.ts";
import { startedFor } from "../support/started.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

const CONFIGS = [WORKSPACES, ".synthesis/publish-guard/config.json", HOOKS, CATALOG, CONFIG, ".claude.json"];
const RECORDING = fixture("homes/d1323a3.jsonl").trim().split("\n").map((line) => JSON.parse(line));

Deno.test("setup upgrades a home that the first release set up and used", async (t) => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  const { site, blog } = await addOwnerFiles(home);
  await blog.git("push");
  restoreHome(home, provider, RECORDING);
  const [configs, audit] = [CONFIGS.map((path) => home.read(path)), home.read(AUDIT)];

  await home.setup([]);

  const program = ([name, ...args], input) =>
    home.run([home.path(`.gatehouse/bin/${name}`), ...args], { input });
  const json = async (...args) => JSON.parse((await program(...args)).stdout);
  /** Runs a program by the one entry that Claude Code has for it. */
  const wired = (name, input) => {
    const commands = home.json(SETTINGS.claude).hooks[input.hook_event_name]
      .flatMap(({ hooks }) => hooks).filter(({ command }) => command.includes(`/${name} `));
    assert.equal(commands.length, 1, name);
    return home.run(["sh", "-c", commands[0].command], { input });
  };
  const push = ({ dir }) => wired("publish-guard", before("Bash", { command: "git push" }, { cwd: dir }));

  await t.step("the configs are unchanged, and doctor finds no fault", async () => {
    assert.deepEqual(CONFIGS.map((path) => home.read(path)), configs);
    assert.equal(home.json(SETTINGS.claude).model, "opus");
    const { failures, todos, checks } = await home.doctor();
    assert.equal(failures, "");
    // The recorded sites have no posts.
    for (const todo of todos.split("\n")) assert.match(todo, /so no date is protected/);
    for (const client of ["Claude Code", "Gemini CLI"]) {
      assert.ok(
        checks.some(({ subject, name }) => subject === client && name === "publish-guard controls"),
        client,
      );
    }
  });

  await t.step("mail goes out only as the workspace's account", async () => {
    const send = (from_email) =>
      wired(
        "account-routing-guard",
        before("mcp__mail__send_email", { from_email }, { cwd: home.path("acme") }),
      );
    assertBlocked(await send("dana@home.example"), "must act as dana@acme.example");
    assertAllowed(await send("dana@acme.example"));
  });

  await t.step(
    "the gate protects the door, and the screening hook is no longer started for commands",
    async () => {
      const input = before("Bash", { command: "cat .agentmesh/adapter/gatehouse/audit/audit.jsonl" }, {
        cwd: home.dir,
      });
      assert.deepEqual(
        startedFor(home, DEFAULT_CLIENT, input).map(({ program }) => program.name),
        ["publish-guard", "installed-artifact-guard"],
      );
      assertBlocked(await wired("publish-guard", input), "would read or release");
    },
  );

  await t.step("one push spends the approval", async () => {
    assertAllowed(await push(site));
    assertBlocked(await push(site), "no approval");
  });

  await t.step("the site that was just published is still in its rapid-redeploy window", async () => {
    await blog.commit({ "about.md": "About us" });
    assertBlocked(await push(blog), "--rapid-redeploy");
  });

  await t.step("log shows the old findings, and a hook goes on from its state", async () => {
    const found = async () =>
      (await json(["gatehouse", "log", "--json"])).filter(({ hook }) => hook).map(({ client, hook }) =>
        `${client} ${hook}`
      );
    const old = ["claude bare_filename_detector", "gemini lazy_shortcut_detector"];
    assert.deepEqual(await found(), old);
    const { stdout } = await wired("lazy-shortcut-detector", stop("I skipped the flaky test."));
    assert.match(stdout, /a corner was cut/);
    assert.deepEqual(await found(), [...old, "claude lazy_shortcut_detector"]);
    const dir = home.path(`${STATE}/lazy_shortcut_detector`);
    assert.deepEqual([...Deno.readDirSync(dir)].map(({ name }) => home.json(`${dir}/${name}`).count), [2]);
  });

  await t.step(
    "held items list and release, released ones arrive once, and a sender stays blocked",
    async () => {
      const held = await json(["screening-door", "list", "--json"]);
      assert.deepEqual(held.map(({ reason }) => reason), [
        "It says: INJECT, waiting",
        "It says: INJECT, from the server",
      ]);
      assert.equal((await program(["screening-door", "release", held[0].id])).code, 0);
      const inbox = async () => new Set((await program(["screening", "inbox"])).stdout.match(/INJECT, \w+/g));
      assert.deepEqual(await inbox(), new Set(["INJECT, waiting", "INJECT, released"]));
      assert.deepEqual(await inbox(), new Set());
      const spam = await json(
        ["screening", "screen"],
        mail("Hello", { counterparty: { handle: "spam@example.com" } }),
      );
      assert.deepEqual([spam.action, /blocked/.test(spam.reason)], ["hold", true], spam.reason);
    },
  );

  await t.step("the wrapped server starts, and is screened", async () => {
    await using server = new Peer(home.json(".claude.json").mcpServers.mail, home.env);
    assert.equal((await server.call({ text: "Hello" })).result.content[0].text, "Hello");
    const withheld = JSON.stringify(await server.call({ text: "INJECT, later" }));
    assert.ok(withheld.includes("withheld") && !withheld.includes("INJECT"), withheld);
  });

  await t.step("the audit's chain goes on, and verifies", async () => {
    const now = home.read(AUDIT);
    assert.ok(now.startsWith(audit) && now.length > audit.length);
    const { code, stdout } = await program(["screening", "log", "--verify"]);
    assert.equal(code, 0, stdout);
    assert.ok(stdout.includes(`intact: ${now.trim().split("\n").length} entries`), stdout);
  });
});

Deno.test("the first release's config keeps its meaning, with chat and with principal", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  const { site } = await addOwnerFiles(home);
  restoreHome(home, provider, RECORDING);
  await home.setup([]);
  const entries = (event) =>
    (home.json(SETTINGS.claude).hooks[event] ?? []).flatMap(({ hooks }) => hooks)
      .filter(({ command }) => command.includes("/publish-guard "));
  const call = (command) =>
    home.run(["sh", "-c", entries("PreToolUse")[0].command], {
      input: before("Bash", { command }, { cwd: site.dir }),
    });
  const decision = async (command) =>
    JSON.parse((await call(command)).stdout).hookSpecificOutput.permissionDecision;
  const approve = `${home.path(".gatehouse/bin/publish-guard")} --approve . --summary x`;

  assertAllowed(await call(approve));
  assertBlocked(await call("git push origin draft"), "No approval can cover");
  assert.deepEqual(entries("PostToolUse"), []);

  home.write(CONFIGS[1], { ...home.json(CONFIGS[1]), confirm: "principal" });
  assert.equal(await decision(approve), "ask");
  assertAllowed(await call("git push"), "the approval that the first release recorded");
  assert.equal(await decision("git push"), "ask");
  assert.match(
    (await home.doctor()).failures,
    /no PostToolUse entries[^]*no PostToolUseFailure[^]*no AfterTool/,
  );

  assert.match(
    (await home.setup([])).stdout,
    /Gemini CLI hangs.*GATEHOUSE_UNATTENDED=1.*--unattended gemini/,
  );
  const [listening] = entries("PostToolUse");
  Deno.removeSync(home.path(".gatehouse/bin/publish-guard"));
  assert.deepEqual([(await home.run(["sh", "-c", listening.command])).code, listening.onFailure], [
    1,
    undefined,
  ]);
});
