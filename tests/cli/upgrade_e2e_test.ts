/** Each home is one that a release set up and used: see tests/support/record_home_main.ts. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { before, CATALOG, HOOKS, STATE, stop } from "../hooks/world.ts";
import { filesWith } from "../screening/door/old_doors.ts";
import { AUDIT, CONFIG, DOOR, mail } from "../screening/world.ts";
import { clientPath, codexHooks, converse, trustCodexHooks } from "../support/clients/mod.ts";
import { fixture, Home, SETTINGS, WORKSPACES } from "../support/home.ts";
import { Peer } from "../support/mcp.ts";
import { client, testNeeding } from "../support/needs.ts";
import { catchesSample, StandIn } from "../support/provider.ts";
import { addOwnerFiles, restoreHome, SESSION } from "../support/recorded_home.ts";
import { startedFor } from "../support/started.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

const CONFIGS = [WORKSPACES, ".synthesis/publish-guard/config.json", HOOKS, CATALOG, CONFIG, ".claude.json"];
const recording = (commit) =>
  fixture(`homes/${commit}.jsonl`).trim().split("\n").map((line) => JSON.parse(line));

/** What the first release did not have: decision logs, a pause, an open question and a pass. */
async function keepsLaterRecords(home, blog, program, t) {
  await t.step("the decision logs and the pause are kept", async () => {
    const { recent, paused } = JSON.parse((await program(["gatehouse", "status", "--json"])).stdout);
    assert.deepEqual(recent.slice(-3).map(({ event }) => event), ["question", "block", "pause"]);
    assert.deepEqual(paused.map(({ program }) => program), ["bare-filename-detector"]);
    assert.equal((await program(["bare-filename-detector", "--client=claude"], stop("See a.ts"))).all, "");
  });

  await t.step("the pass lets its commit through git's check, and no other", async () => {
    const push = () =>
      home.run(["git", "push", "origin", "main"], { cwd: blog.dir, env: { CODEX_THREAD_ID: "s" } });
    await blog.origin.git("update-ref", "refs/heads/main", "main~");
    const passed = await push();
    assert.equal(passed.code, 0, passed.all);
    await blog.commit({ "later.md": "Later" });
    assert.match((await push()).stderr, /Gatehouse/);
    assert.notEqual(await blog.origin.head(), await blog.head());
    await blog.git("reset", "--hard", "HEAD~");
  });

  await t.step("the code that was on the screen answers the open question", async () => {
    const codex = (input) => program(["publish-guard", "--client=codex"], { ...input, session_id: SESSION });
    await codex({ hook_event_name: "UserPromptSubmit", prompt: `approve ${home.read("code-on-screen")}` });
    const deploy = () => codex(before("Bash", { command: "vercel --prod" }, { cwd: blog.dir }));
    assertAllowed(await deploy());
    assertBlocked(await deploy(), "no approval");
  });
}

async function upgradesWhole(commit, t) {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  const { site, blog } = await addOwnerFiles(home);
  await blog.git("push");
  restoreHome(home, provider, recording(commit));
  const [configs, audit] = [CONFIGS.map((path) => home.read(path)), home.read(AUDIT)];

  await home.setup([]);
  assert.deepEqual(filesWith("INJECT, ", home.path(DOOR)), []);

  const program = ([name, ...args], input) =>
    home.run([home.path(`.gatehouse/bin/${name}`), ...args], { input });
  const json = async (...args) => JSON.parse((await program(...args)).stdout);
  /** Runs a program by the one entry that Claude Code has for it. */
  const wired = (name, input) => {
    const starter = input.hook_event_name === "PreToolUse" ? "dispatcher" : name;
    const commands = startedFor(home, DEFAULT_CLIENT, input).filter(({ program }) => program.name === starter)
      .map(({ handler }) => handler);
    assert.equal(commands.length, 1, name);
    return home.run(["sh", "-c", commands[0].command], { input });
  };
  const pushFrom = ({ dir }) => before("Bash", { command: "git push" }, { cwd: dir });
  const push = (repo) => wired("publish-guard", pushFrom(repo));
  const unasked = (repo) => program(["publish-guard", "--client=claude", "--unattended"], pushFrom(repo));

  if (commit !== "d1323a3") await keepsLaterRecords(home, blog, program, t);

  await t.step("the configs are unchanged, and doctor finds no fault", async () => {
    assert.deepEqual(CONFIGS.map((path) => home.read(path)), configs);
    assert.equal(home.json(SETTINGS.claude).model, "opus");
    const { failures, todos, checks } = await home.doctor();
    assert.equal(failures, "");
    // The recorded sites have no posts.
    for (const todo of todos.split("\n")) assert.match(todo, /so no date is protected|is not trusted yet/);
    for (const client of ["Claude Code", "Gemini CLI"]) {
      assert.ok(
        checks.some(({ subject, name }) => subject === client && name === "publish-guard controls"),
        client,
      );
    }
  });

  await t.step("mail goes out only as the workspace's account", async () => {
    const send = (user_google_email) =>
      wired(
        "account-routing-guard",
        before("mcp__mail__send_email", { user_google_email }, { cwd: home.path("acme") }),
      );
    assertBlocked(await send("dana@home.example"), "must act as dana@acme.example");
    assertAllowed(await send("dana@acme.example"));
  });

  await t.step(
    "one entry is left before a tool, and it protects the door",
    async () => {
      const input = before("Bash", { command: "cat .agentmesh/adapter/gatehouse/audit/audit.jsonl" }, {
        cwd: home.dir,
      });
      assert.deepEqual(
        startedFor(home, DEFAULT_CLIENT, input).map(({ program }) => program.name),
        ["dispatcher"],
      );
      assertBlocked(await wired("publish-guard", input), "would read or release");
    },
  );

  await t.step("one push spends the approval", async () => {
    assertAllowed(await push(site));
    assertBlocked(await unasked(site), "no approval");
  });

  await t.step("the site that was just published is still in its rapid-redeploy window", async () => {
    await blog.commit({ "about.md": "About us" });
    assertBlocked(await unasked(blog), "--rapid-redeploy");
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
}

for (const commit of ["d1323a3", "c395a69"]) {
  Deno.test(`setup upgrades a home that ${commit} set up and used`, (t) => upgradesWhole(commit, t));
}

testNeeding(
  [client("codex")],
  "Codex stays guarded through an upgrade, and through a change of config",
  async (t) => {
    using home = new Home();
    using provider = new StandIn();
    provider.answer = catchesSample;
    const { site, blog } = await addOwnerFiles(home);
    restoreHome(home, provider, recording("c395a69"));
    const settings = home.json(SETTINGS.codex);
    settings.hooks.PreToolUse.push({ hooks: [{ type: "command", command: "true my-own-hook" }] });
    home.write(SETTINGS.codex, settings);
    await trustCodexHooks(home.dir);
    home.write("bin/vercel", '#!/bin/sh\necho >> "$HOME/deployed"\n', 0o755);
    home.write("deployed", "");
    const talk = (...commands) =>
      converse("codex", {
        home: home.dir,
        cwd: site.dir,
        env: { PATH: `${home.path("bin")}:${clientPath()}` },
        steps: commands.map((shell) => ({ shell })),
        trustHooks: false,
      });
    const hooks = async (status) =>
      (await codexHooks(home.dir)).filter(({ trustStatus }) => trustStatus === status);
    const keys = async () => (await hooks("trusted")).map(({ key, currentHash }) => key + currentHash);
    const publishing = async () =>
      JSON.parse((await home.succeed(["status", "--json"])).stdout).guarded.find(({ part }) =>
        part === "publishing"
      );
    const before = await keys();

    await t.step(
      "straight after setup, all that was trusted still is, and codex exec is guarded",
      async () => {
        const { code, stdout } = await home.setup([]);
        assert.equal(code, 3);
        assert.match(
          stdout,
          /not trusted yet; until it is, the (one that it replaces still runs|old ones still run)/,
        );
        assert.deepEqual(await keys(), before);
        assert.ok((await publishing()).clients.includes("codex"));
        assert.match((await talk("cd ../blog && vercel --prod")).modelSaw, /no approval yet/);
        assert.equal(home.read("deployed"), "");
      },
    );

    await t.step("with old and new entries trusted, one approval is one publish", async () => {
      await trustCodexHooks(home.dir);
      assert.match((await home.doctor()).warnings, /checked twice/);
      await talk("vercel --prod", "vercel --prod");
      assert.equal(home.read("deployed"), "\n");
    });

    await t.step("the next setup clears the old entries, and the rest stay trusted", async () => {
      await home.setup([]);
      assert.doesNotMatch(home.read(SETTINGS.codex), /-guard /);
      assert.match(home.read(SETTINGS.codex), /my-own-hook/);
      assert.deepEqual([await hooks("untrusted"), await hooks("modified")], [[], []]);
      const { todos, warnings, failures } = await home.doctor();
      assert.doesNotMatch(todos + warnings + failures, /trust/);
    });

    await t.step(
      "with the sites removed, commands are still kept from Gatehouse, and deploys are free",
      async () => {
        const settings = home.read(SETTINGS.codex);
        await home.setup(["--remove-site", site.dir, "--remove-site", blog.dir]);
        assert.equal(home.read(SETTINGS.codex), settings);
        const { modelSaw } = await talk("vercel --prod", "rm ~/.gatehouse/bin/clients.json");
        assert.match(modelSaw, /Gatehouse blocked/);
        assert.equal(home.read("deployed"), "\n\n");
        assert.ok(existsSync(home.path(".gatehouse/bin/clients.json")));
        assert.ok(!existsSync(home.path(".gatehouse/bin/publish-guard")));
        assert.doesNotMatch(home.read(SETTINGS.codex), /publish-guard/);
      },
    );
  },
);

Deno.test("the first release's config leaves approving to the owner, unless they choose chat", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  const { site } = await addOwnerFiles(home);
  restoreHome(home, provider, recording("d1323a3"));
  const released = home.json(CONFIGS[1]);
  home.write(CONFIGS[1], { ...released, confirm: "chat" });
  await home.setup([]);
  const entries = (event) =>
    (home.json(SETTINGS.claude).hooks[event] ?? []).flatMap(({ hooks }) => hooks)
      .filter(({ command }) => command.includes("/dispatcher"));
  const call = (command) =>
    home.run(["sh", "-c", entries("PreToolUse")[0].command], {
      input: before("Bash", { command }, { cwd: site.dir }),
    });
  const decision = async (command) =>
    JSON.parse((await call(command)).stdout).hookSpecificOutput.permissionDecision;
  const approve = `${home.path(".gatehouse/bin/publish-guard")} --approve . --summary x`;

  assertAllowed(await call(approve));
  assertBlocked(await call("git push origin draft"), "No approval can cover");

  home.write(CONFIGS[1], released);
  assert.equal(await decision(approve), "ask");
  assertAllowed(await call("git push"), "the approval that the first release recorded");
  assert.equal(await decision("git push"), "ask");
  assert.equal((await home.doctor()).failures, "");

  assert.match(
    (await home.setup([])).stdout,
    /Gemini CLI hangs.*GATEHOUSE_UNATTENDED=1.*--unattended gemini/,
  );
  const [listening] = entries("PostToolUseFailure");
  Deno.removeSync(home.path(".gatehouse/bin/dispatcher"));
  assert.deepEqual([(await home.run(["sh", "-c", listening.command])).code, listening.onFailure], [
    1,
    undefined,
  ]);
});
