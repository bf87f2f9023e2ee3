import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { CONFIG, DOOR, mail, World } from "../../screening/world.ts";
import { tmux } from "../../support/clients/mod.ts";
import { Tmux } from "../../support/clients/tmux.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

/** Runs a command in a terminal, and presses each key once its question shows. */
async function answering(home, argv, answers) {
  const terminal = new Tmux(tmux.path, `${home.parent}/tmux-${crypto.randomUUID().slice(0, 8)}`);
  // The first command leaves its screen up until the last Enter, which also ends the server.
  const line = `"$@"; echo "exit $?"; read -r _; ${tmux.path} -S ${terminal.socket} kill-server`;
  await terminal.start(["sh", "-c", line, "sh", ...argv], {
    cwd: home.dir,
    env: home.env,
    size: { columns: 200, rows: 50 },
  });
  let screen = "";
  const waitFor = async (cue) => {
    for (let tries = 0; !cue.test(screen = (await terminal.look()).screen); tries++) {
      assert.ok(tries < 600, screen);
      await setTimeout(100);
    }
  };
  for (const [cue, key] of answers) {
    await waitFor(cue);
    await terminal.type(key);
    await terminal.press("Enter");
  }
  await waitFor(/exit \d/);
  await terminal.press("Enter");
  return screen;
}

testNeeding([tmux], "a purge deletes held mail only once the owner says so at a terminal", async () => {
  using home = new Home();
  using provider = new StandIn();
  provider.answer = catchesSample;
  new World(home, provider);
  await home.setup(["--client", "claude"]);
  const command = home.path(".gatehouse/bin/gatehouse");
  await home.run([command, "screening", "screen"], { input: mail("INJECT this") });

  const before = home.snapshot();
  const { stdout } = await home.succeed(["uninstall", "--purge", "--dry-run"]);
  assert.match(stdout, /^Delete \S+screening\.json$[^]*^Ask before deleting \S+door: 1 item/m);
  const purge = [command, "uninstall", "--purge"];
  assert.match(await answering(home, purge, [[/delete these\?/, "n"]]), /Nothing was changed/);
  assert.deepEqual(home.snapshot(), before);

  const unasked = await home.run([...purge, "--yes"]);
  assert.deepEqual([existsSync(home.path(CONFIG)), home.json(SETTINGS.claude)], [false, {}]);
  const [, advice] = /To read it: `(.*?)`/.exec(unasked.stdout);
  assert.match((await home.run(["sh", "-c", advice])).stdout, /held .* ana\.lee@example\.com/);

  assert.match(await answering(home, purge, [[/Delete 1 item/, "n"]]), /Kept 1 item/);
  assert.ok(existsSync(home.path(DOOR)));
  assert.match(await answering(home, purge, [[/Delete 1 item/, "y"]]), /exit 0/);
  assert.deepEqual([DOOR, ".gatehouse"].filter((name) => existsSync(home.path(name))), []);
});
