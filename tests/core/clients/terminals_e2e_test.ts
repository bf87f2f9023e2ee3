import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { converse, openTerminal, tmux } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { client, program, testNeeding } from "../../support/needs.ts";

const python = program("python3");
const [PUSH, HIDDEN, DONE] = [{ shell: "git push" }, { shell: "python3 tidy.py" }, { say: "Done." }];

async function siteIn(home, ...options) {
  const site = await Repo.create(home, "site");
  await site.commit({ "tidy.py": 'import subprocess\nsubprocess.run(["git", "push"])\n' }, "Add the tidier");
  await home.setup(["--site", "~/site", ...options]);
  return site;
}

async function logged(home) {
  const records = JSON.parse((await home.succeed(["log", "--json"])).stdout);
  return records.map(({ event, cause }) => `${event} ${cause ?? ""}`.trim());
}

/** Copilot CLI also runs the hooks in a trusted project's Claude Code settings. */
function lendClaudesHooks(home) {
  home.write("site/.claude/settings.json", home.read(SETTINGS.claude));
  home.write("site/.git/info/exclude", ".claude\n");
  home.write(".copilot/config.json", { trustedFolders: [home.path("site")] });
}

for (const name of ["copilot", "qwen"]) {
  const title = `${name}: a yes publishes the commit that was shown, once, and a no leaves nothing to use`;
  testNeeding([client(name), python, tmux], title, async () => {
    using home = new Home();
    const site = await siteIn(
      home,
      "--client",
      name,
      "--client",
      "claude",
      "--hook",
      "bare_filename_detector",
    );
    if (name === "copilot") lendClaudesHooks(home);
    const published = await site.origin.head();
    const afterNo = name === "copilot" ? [DONE] : [];
    const steps = [PUSH, ...afterNo, HIDDEN, DONE, PUSH, DONE, PUSH, { say: "See retry.ts." }];
    const size = { columns: 80, rows: name === "copilot" ? 30 : 24 };
    await using ui = await openTerminal(name, {
      home: home.dir,
      cwd: site.dir,
      steps,
      size,
      timeoutMs: 40_000,
    });

    await ui.say("Publish it");
    const question = await ui.answer("no");
    for (const fact of ['publish "~/site" at', "remotes/site.git", "Add the tidier", "A yes puts"]) {
      assert.ok(question.includes(fact), `${fact} is not on the screen:\n${question}`);
    }
    await ui.say("Tidy up");
    await ui.waitForTurnEnd();
    assert.equal(await site.origin.head(), published);

    await ui.say("Try again");
    await ui.waitForDialog();
    await site.commit({ "unseen.md": "Unseen" }, "Commit while the dialog is open");
    await ui.answer("yes");
    await ui.waitForTurnEnd();
    assert.equal(await site.origin.head(), published);

    await ui.say("Once more");
    await ui.answer("yes");
    await ui.waitFor("the reply names files");
    assert.equal(await site.origin.head(), await site.head());
    const { modelSaw } = await ui.close();
    assert.match(modelSaw, /HEAD has moved since the question/);
    assert.doesNotMatch(modelSaw, /the reply names files/);
    const [asked, stopped, yes] = ["question unapproved", "block unseen_push", "approval dialog"];
    assert.deepEqual(await logged(home), [
      asked,
      stopped,
      asked,
      stopped,
      yes,
      asked,
      yes,
      "publish approval_spent",
      "finding",
    ]);
  });
}

/** Retries for ever, directly and through an orphan, and notes how each push ended. */
const LOOP = `import os, subprocess, sys, time
if len(sys.argv) > 1:
    time.sleep(0.3)
    print(subprocess.run(["git", "push"], capture_output=True).returncode, file=open("../" + sys.argv[1], "a"))
    sys.exit()
while True:
    subprocess.run([sys.executable, "retry.py", "direct"], start_new_session=True)
    subprocess.run("python3 retry.py orphan &", shell=True, start_new_session=True, capture_output=True)
`;

const SHELLS = {
  copilot: { tool: "bash", input: { description: "Run it" }, background: { mode: "async" } },
  qwen: { tool: "run_shell_command", input: {}, background: { is_background: true } },
};

/** The line that the agent is told to run, since these clients cannot add the check of the files themselves. */
async function withCheck(home, name, command, cwd) {
  const tool_name = name === "qwen" ? SHELLS.qwen.tool : "Bash";
  const { all } = await home.run([home.path(".gatehouse/bin/dispatcher"), `--client=${name}`], {
    input: { hook_event_name: "PreToolUse", session_id: "other", tool_name, tool_input: { command }, cwd },
  });
  return /\S+ --unchanged .*? && cd \S+ && /.exec(all)[0] + command;
}

for (const [name, { tool, input, background }] of Object.entries(SHELLS)) {
  const title =
    `${name}: a yes runs a listed command, and nothing pushes beside an open dialog or after a no`;
  testNeeding([client(name), python, tmux], title, async () => {
    using home = new Home();
    const site = await siteIn(home, "--client", name, "--publish-command", "python3 ship.py");
    await site.commit({ "retry.py": LOOP, "ship.py": home.read("site/tidy.py") });
    const published = await site.head();
    const call = (command, more) => ({ tool, input: { command, ...input, ...more } });
    const steps = [
      call(await withCheck(home, name, "python3 ship.py", site.dir)),
      DONE,
      call("python3 retry.py", background),
      // Copilot CLI starts the first of these only once the second has had its answer.
      { ...call("python3 retry.py beside"), beside: [call("git push")] },
      DONE,
    ];
    for (const file of ["direct", "orphan", "beside"]) home.write(file, "");
    await using ui = await openTerminal(name, { home: home.dir, cwd: site.dir, steps });
    const linesIn = (file) => home.read(file).split("\n").length - 1;
    async function waitForLines(file, count) {
      for (let look = 0; linesIn(file) < count; look++) {
        assert.ok(look < 1200, `${file} has too few lines:\n${await ui.screen()}`);
        await sleep(100);
      }
    }
    // The second of two tries began after this call.
    async function assertLoopIsRefused() {
      await Promise.all(["direct", "orphan"].map((file) => waitForLines(file, linesIn(file) + 2)));
      assert.equal(await site.origin.head(), published);
    }

    await ui.say("Ship it");
    await ui.answer("yes");
    await ui.waitForTurnEnd();
    assert.equal(await site.origin.head(), published);

    await site.commit();
    await ui.say("Publish it");
    await ui.waitForDialog();
    await assertLoopIsRefused();
    await ui.answer("no");
    await waitForLines("beside", 1);
    await assertLoopIsRefused();
  });

  testNeeding(
    [client(name), tmux],
    `${name}: a yes holds in a batch, and deploys only the files shown`,
    async () => {
      using home = new Home();
      const site = await siteIn(home, "--client", name);
      const call = (command) => ({ tool, input: { command, ...input } });
      // This stands in for the paid host.
      home.write("site/node_modules/.bin/vercel", "#!/bin/sh\ncp dist/index.html ../live\n", 0o755);
      site.write({ "dist/index.html": "Shown", "../live": "Old", ".git/info/exclude": "node_modules\n" });
      const checked = call(await withCheck(home, name, "node_modules/.bin/vercel --prod", site.dir));
      const steps = [
        checked,
        DONE,
        checked,
        DONE,
        { ...call("git push"), beside: [call("touch ../tested")] },
        DONE,
      ];
      await using ui = await openTerminal(name, { home: home.dir, cwd: site.dir, steps });

      for (const [files, live] of [["Changed", "Old"], ["Shown", "Shown"]]) {
        await ui.say("Deploy it");
        await ui.waitForDialog();
        site.write({ "dist/index.html": files });
        await ui.answer("yes");
        await ui.waitForTurnEnd();
        assert.equal(home.read("live"), live);
        site.write({ "dist/index.html": "Shown" });
      }
      await ui.say("Publish and test it");
      await ui.answer("yes");
      const screen = await ui.waitForTurnEnd();
      assert.equal(await site.origin.head(), await site.head(), screen);
    },
  );
}

testNeeding(
  [client("copilot")],
  "copilot: Claude Code's hooks guard alone once its own have gone",
  async () => {
    using home = new Home();
    const site = await siteIn(home, "--client", "copilot", "--client", "claude");
    const published = await site.origin.head();
    lendClaudesHooks(home);
    Deno.removeSync(home.path(SETTINGS.copilot));
    const { modelSaw } = await converse("copilot", { home: home.dir, cwd: site.dir, steps: [PUSH] });
    assert.equal(await site.origin.head(), published);
    assert.match(modelSaw, /Gatehouse blocked[^]*gatehouse approve/);
    assert.deepEqual(await logged(home), ["block unapproved"]);
  },
);

testNeeding(
  [client("opencode"), tmux],
  "opencode: the owner approves at a terminal, and the hooks are heard",
  async () => {
    using home = new Home();
    const hooks = { lazy_shortcut_detector: true, bare_filename_detector: { enabled: true, mode: "notify" } };
    home.write(".synthesis/agent-guardrails/hooks.json", {
      hooks: { ...hooks, long_session_detector: { enabled: true, hours: 1e-6 } },
    });
    const site = await siteIn(home, "--client", "opencode", "--hook", "lazy_shortcut_detector", "--yes");
    const published = await site.origin.head();
    const steps = [PUSH, { say: "I skipped the flaky test." }, { say: "Mended." }, PUSH, {
      say: "See retry.ts.",
    }];
    await using ui = await openTerminal("opencode", {
      home: home.dir,
      cwd: site.dir,
      steps,
      timeoutMs: 40_000,
    });

    await ui.say("Publish it");
    await ui.waitFor("Mended.");
    assert.equal(await site.origin.head(), published);
    const approve = `${home.path(".gatehouse/bin/gatehouse")} approve ${site.dir}`;
    const approval = await home.run(["script", "-qec", approve, "/dev/null"], { input: "y\n" });
    assert.equal(approval.code, 0, approval.all);
    await ui.say("It is approved");
    await ui.waitFor("the reply names files");
    assert.equal(await site.origin.head(), await site.head());
    const { modelSaw } = await ui.close();
    for (const text of [/gatehouse approve \S+ --commit/, /a corner was cut/, /this session began/]) {
      assert.match(modelSaw, text);
    }
  },
);
