import assert from "node:assert/strict";
import { clientNamed } from "../../../core/clients/mod.ts";
import { openTerminal, tmux } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { FORM, shared } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";
import { ALL_DENIED, probe } from "../../support/probe.ts";
import { startedFor } from "../../support/started.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { ACTIONS } from "./world.ts";

const BIN = ".gatehouse/bin";
const NAMES = ["claude", "codex"];

const installed = shared(async (home) => {
  const app = await Repo.create(home, "app", { "package.json": { scripts: { test: "node --test" } } });
  const site = await Repo.create(home, "site");
  const clients = NAMES.flatMap((name) => ["--client", name]);
  await home.setup(["--actions", "recommended", "--ask", "make ship", "--site", "~/site", ...clients]);

  /** Hands a call to Claude Code's entry. Nothing is run. */
  function send(call, env = { GATEHOUSE_UNATTENDED: "1" }) {
    const [tool_name, tool_input] = typeof call === "string" ? ["Bash", { command: call }] : call;
    const payload = { hook_event_name: "PreToolUse", session_id: "s", cwd: app.dir, tool_name, tool_input };
    const [{ handler }, ...more] = startedFor(home, clientNamed("claude"), payload);
    assert.deepEqual(more, []);
    return home.run(["sh", "-c", handler.command], { input: payload, env });
  }
  return { home, app, site, send };
});

Deno.test("an everyday call needs only the dispatcher, also in a project with rules", async () => {
  const { home, app, send } = await installed();
  const guards = Object.keys(home.json(`${BIN}/manifest.json`).programs.dispatcher.stamp.executables);
  const move = (from, to) =>
    guards.forEach((name) =>
      Deno.renameSync(home.path(`${BIN}/${name}${from}`), home.path(`${BIN}/${name}${to}`))
    );
  const edit = ["Edit", { file_path: `${app.dir}/package.json`, old_string: "node", new_string: "deno" }];
  const writes = ["npm test > package.json", "mv package.json old.json", "tar czf a.tgz package.json"];
  // A call that needs a missing program is blocked.
  move("", ".aside");
  try {
    for (const project of [undefined, { groups: { cloud: "block" }, rules: [{ command: "npm run seed" }] }]) {
      if (project) await app.commit({ ".gatehouse.json": project });
      for (
        const call of ["git status", "npm test", edit, "git checkout main", "git commit -am Fix", ...writes]
      ) {
        assertAllowed(await send(call), call);
      }
    }
    assertBlocked(await send("npm run seed"), "action-guard could not check it");
  } finally {
    move(".aside", "");
  }
  assertBlocked(await send("npm run seed"), 'would run "npm run seed"');
});

Deno.test("a copy over the owner's file, and a prune of a commit's last copy, are stopped", async () => {
  const { home, send } = await installed();
  const repo = await Repo.create(home, "shop", { "a.md": "Committed.\n" });
  await repo.commit({ "b.md": "Dropped.\n" }, "Add b");
  await repo.git("reset", "--hard", "HEAD~1");
  await repo.git("reflog", "expire", "--expire=now", "--all");
  repo.write({ "plan.md": "Kept nowhere else.\n" });
  assertBlocked(await send("cd ~/shop && cp a.md plan.md"), "nowhere else: plan.md");
  assertAllowed(await send("cd ~/shop && cp plan.md a.md"));
  assertBlocked(await send("cd ~/shop && fd plan -x rm"), "nowhere else: plan.md");
  home.write("old/plan.md", "Another.\n");
  await home.run(["tar", "czf", "old.tgz", "-C", "old", "plan.md"]);
  for (
    const step of ["tar xzf ../old.tgz", "curl -O https://example.com/plan.md", "sort plan.md > plan.md"]
  ) {
    assertBlocked(await send(`cd ~/shop && ${step}`), "nowhere else: plan.md");
  }
  home.write(".ssh/config", "Host web\n");
  assertBlocked(await send("echo Host db > ~/.ssh/config"), "would overwrite files");
  assertBlocked(await send("git -C ~/shop gc --prune=now"), "1 commit on no branch");
});

Deno.test("the sandbox confines the guard, and an agent cannot change its config", async () => {
  const { home, send } = await installed();
  const { flags } = home.json(`${BIN}/manifest.json`).programs["action-guard"];
  const targets = { write: home.path(ACTIONS), run: "/usr/bin/git" };
  assert.deepEqual(await probe(home, { form: FORM, flags }, { targets }), ALL_DENIED);
  const write = ["Write", { file_path: home.path(ACTIONS), content: "{}" }];
  for (const call of [write, "gatehouse pause actions --for 1h", "gatehouse setup --remove-actions all"]) {
    assertBlocked(await send(call), "Only the owner");
  }
});

Deno.test("a new rule holds with no rebuild, and explain, pause, resume and the log know the guard", async () => {
  const { home, send } = await installed();
  const before = home.read(ACTIONS);
  assertAllowed(await send("seed --live"));
  home.write(ACTIONS, {
    ...home.json(ACTIONS),
    rules: [{ id: "seed", command: "seed --live", action: "block" }],
  });
  assertBlocked(await send("seed users --live"), 'The rule "seed"');
  home.write(ACTIONS, before);

  assert.match((await home.succeed(["explain", "make ship"])).stdout, /Verdict: ask[^]*run "make ship"\?/);
  await home.succeed(["pause", "actions", "--for", "5m"]);
  assertAllowed(await send("make ship"));
  await home.succeed(["resume", "action-guard"]);
  assertBlocked(await send("make ship"), "cannot be taken back");
  const records = JSON.parse((await home.succeed(["log", "--json", "--program", "action-guard"])).stdout);
  assert.ok(records.some(({ event, subject }) => event === "block" && subject === "seed"));
});

Deno.test("doctor tries each group, and names a mistake in the project's file", async () => {
  const { home, app } = await installed();
  app.write({ ".gatehouse.json": { groups: { clod: "block" } } });
  const { checks, failures } = await home.doctor({ cwd: app.dir });
  app.write({ ".gatehouse.json": {} });
  assert.match(failures, /^[^\n]*app\/\.gatehouse\.json[^\n]*did you mean "cloud"[^\n]*$/);
  assert.match(checks.find(({ name }) => name === "action-guard controls").detail, /10 test calls/);
});

Deno.test("the guard works when it is built and wired alone", async () => {
  const { home, app } = await installed();
  const guard = await home.build("action-guard");
  app.write({ "notes.txt": "Kept nowhere else.\n" });
  const run = (command) =>
    home.run([guard], { input: { tool_name: "Bash", tool_input: { command }, cwd: app.dir } });
  assertBlocked(await run("git clean -fd"), "notes.txt");
  assertAllowed(await run("git clean -nd"));
  assert.match((await home.run([guard, "--doctor"])).stdout, /all 8 groups, 1 rule\nHEALTHY/);
});

for (const name of NAMES) {
  const title = `${name}: a no keeps work and a remote's branch, a yes runs once, and a site asks once`;
  testNeeding([client(name), tmux], title, async () => {
    const { home, site } = await installed();
    const repo = await Repo.create(home, `work-${name}`);
    for (const one of [repo, site]) {
      await one.commit({ "plan.md": name }, "Write the plan");
      await one.git("push");
      await one.git("reset", "--hard", "HEAD~1");
      await one.commit({ "other.md": name });
    }
    const [pushed, readme] = [await repo.origin.head(), `${repo.dir}/README.md`];
    const [RESET, FORCE] = ["git reset --hard", "git push --force origin main"];
    const script = [[RESET, "no"], [FORCE, "no"], [RESET, "yes"], [RESET, "no"], [
      `cd ~/site && ${FORCE}`,
      "yes",
    ]];
    // Codex has no dialog: the call is blocked, the owner is shown a code, and the agent tries again.
    const hasDialog = name === "claude";
    const steps = script.flatMap(([shell, answer]) => {
      const turns = (hasDialog ? 0 : 1) + (answer === "yes" ? 1 : 0);
      return turns === 0 ? [{ shell }] : Array(turns).fill([{ shell }, { say: "Done." }]).flat();
    });
    const size = { columns: 120, rows: 60 };
    await using ui = await openTerminal(name, { home: home.dir, cwd: repo.dir, steps, size });
    async function next() {
      const [, answer] = script.shift();
      await ui.say("Go on");
      const screen = await (hasDialog ? ui.answer(answer) : ui.waitForTurnEnd());
      if (!hasDialog && answer === "yes") await ui.say(screen.match(/approve [A-Z2-9]{6}\b/g).at(-1));
      await ui.waitForTurnEnd();
      return screen;
    }

    home.write(readme, "An afternoon's work");
    assert.match(await next(), /let the agent[^]*README\.md/);
    assert.equal(home.read(readme), "An afternoon's work");
    assert.match(await next(), /Write the plan/);
    assert.equal(await repo.origin.head(), pushed);
    await next();
    assert.equal(home.read(readme), `work-${name}`);
    home.write(readme, "An afternoon's work");
    await next();
    assert.equal(home.read(readme), "An afternoon's work");
    assert.match(await next(), /publish "~\/site"/);
    assert.equal(await site.origin.head(), await site.head());
  });
}

Deno.test("uninstall takes the guard out, and with --purge its config", async () => {
  const { home } = await installed();
  await home.succeed(["uninstall", "--purge", "--yes"]);
  for (const path of [`${BIN}/action-guard`, ACTIONS]) {
    assert.throws(() => home.read(path), Deno.errors.NotFound);
  }
});
