import assert from "node:assert/strict";
import { SITES } from "../../guards/publish/world.ts";
import { Repo } from "../../support/git.ts";
import { Home, WORKSPACES } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { call, ROUTING } from "../log/world.ts";

async function installed(home, confirm) {
  const site = await Repo.create(home, "site");
  await site.commit();
  home.write(SITES, `{\n  // Mine\n  "auto_deploy_repos": ["~/site"],\n  "confirm": "${confirm}"\n}\n`);
  await home.setup(["--client", "claude", "--workspace", `${home.mkdir("acme")}=dana@acme.example`]);
  const run = (name, args, input) => home.run([home.path(`.gatehouse/bin/${name}`), ...args], { input });
  return {
    site,
    run,
    send: () => run(ROUTING, ["--client=claude"], call("mcp__mail__send_email", {}, home.path("acme"))),
    shell: (command) => run("publish-guard", ["--client=muse"], call("Bash", { command }, site.dir)),
    events: async (...args) =>
      JSON.parse((await home.succeed(["log", "--json", ...args])).stdout).map(({ event }) => event).join(" "),
  };
}

Deno.test("three blocks and two approvals are five lines of the log, which outlives the programs", async () => {
  using home = new Home();
  const { site, run, send, shell, events } = await installed(home, "chat");
  await home.succeed(["explain", "--cwd", site.dir, "git push"]);
  assert.equal((await home.succeed(["log"])).stdout, "No findings.\n");
  assert.doesNotMatch((await home.setup([])).all, /Building/);

  assertBlocked(await send(), "names no account");
  assertBlocked(await shell("git push"), "fresh approval");
  assertBlocked(await shell("git push --no-verify"), "No approval can cover");
  await home.succeed(["approve", site.dir, "--summary", "One"]);
  await run("publish-guard", ["--approve", site.dir, "--summary", "Two"]);
  assert.equal((await home.succeed(["log"])).stdout.trim().split("\n").length, 5);
  assertAllowed(await shell("git push"));
  assert.equal(await events(), "block block block approval approval publish");
  assert.equal(await events("--client", "muse"), "block block publish");
  assert.equal(await events("--program", ROUTING), "block");
  assert.equal(await events("--hook", "all"), "");

  const log = home.path(`.gatehouse/log/${ROUTING}.jsonl`);
  Deno.writeTextFileSync(log, "\n".repeat(5_000_000), { append: true });
  await send();
  assert.ok(Deno.statSync(log).size < 1000, "it rotates inside its sandbox");
  Deno.removeSync(log);
  await home.run(["mkfifo", log]);
  assertBlocked(await send(), "names no account");
  assert.match((await home.doctor()).warnings, /account-routing-guard.jsonl cannot be written/);

  await home.succeed(["uninstall"]);
  assert.equal(await events(), "block block block approval approval publish");
});

Deno.test("a pause needs no rebuild, keeps protection, shows everywhere, and leaves no trace in a config", async () => {
  using home = new Home();
  const { site, send, shell, events } = await installed(home, "principal");
  const configs = () =>
    [SITES, WORKSPACES].map((
      name,
    ) => [
      home.read(name),
      [...Deno.readDirSync(home.path(`${name}/..`))].filter(({ name }) => name.includes("backup")),
    ]);
  const before = configs();
  for (
    const args of [[], ["--for", "25h"], ["--for", "30"], ["git-reader", "--for", "1h"], [
      "screening",
      "--for",
      "1h",
    ]]
  ) {
    assert.equal((await home.gatehouse(["pause", ...args])).code, 2, `${args}`);
  }
  assert.deepEqual(configs(), before);

  assert.match(
    (await home.succeed(["pause", "--for", "30m"])).stdout,
    /^Paused until .*\n {2}account-routing-guard\n {2}publish-guard\n/,
  );
  assertAllowed(await send());
  assertAllowed(await shell("git push"));
  assertBlocked(await shell(`git push; rm ~/${SITES}`), "config");
  assertBlocked(await shell("gatehouse approve --summary ok; git push"), "approv");
  const { warnings, failures, todos } = await home.doctor();
  assert.doesNotMatch(todos, /pause/);
  assert.equal(failures, "");
  assert.match(warnings, /paused until .* resume publish-guard/);
  assert.match((await home.succeed(["explain", "ls"])).stdout, /publish-guard \(paused until/);

  assert.match((await home.succeed(["resume", ROUTING])).stdout, /Still paused:\n {2}publish-guard/);
  assertBlocked(await send(), "names no account");
  await home.succeed(["resume"]);
  assert.deepEqual(configs(), before);
  await site.commit();
  assertBlocked(await shell("git push"), "The last publish was");
  assert.equal(await events("--program", "publish-guard"), "pause publish block block resume block");

  home.write(WORKSPACES, { ...home.json(WORKSPACES), paused: { [ROUTING]: "tomorrow" } });
  assert.match((await home.doctor()).failures, /account-routing-guard.* pauses nothing.*resume/);
  assert.equal((await home.succeed(["resume"])).stdout, "Nothing is paused.\n");
  assert.equal(home.json(WORKSPACES).paused, undefined);
});
