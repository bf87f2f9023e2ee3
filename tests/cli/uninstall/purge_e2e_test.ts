import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { CONFIG, DOOR, mail, World } from "../../screening/world.ts";
import { answering } from "../../support/answering.ts";
import { tmux } from "../../support/clients/mod.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";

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

  assert.match(
    (await home.run([command, "uninstall"])).stdout,
    /but for the command[^]*Kept 1 item[^]*To read it/,
  );

  const unasked = await home.run([...purge, "--yes"]);
  assert.deepEqual([existsSync(home.path(CONFIG)), home.json(SETTINGS.claude)], [false, {}]);
  const [, advice] = /To read it: `(.*?)`/.exec(unasked.stdout);
  assert.match((await home.run(["sh", "-c", advice])).stdout, /held .* ana\.lee@example\.com/);

  // Reading the door has started a new audit.
  assert.match(
    await answering(home, purge, [[/delete these\?/, "y"], [/Delete 1 item/, "n"]]),
    /Kept 1 item/,
  );
  assert.ok(existsSync(home.path(DOOR)));
  assert.match(await answering(home, purge, [[/Delete 1 item/, "y"]]), /exit 0/);
  assert.deepEqual([DOOR, ".gatehouse"].filter((name) => existsSync(home.path(name))), []);
});
