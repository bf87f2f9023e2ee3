import assert from "node:assert/strict";
import { before } from "../../hooks/world.ts";
import { Home } from "../../support/home.ts";

Deno.test("setup leaves the scripts no log of their cache to read at each start, and the command adds none", async () => {
  using home = new Home();
  await home.succeed(["setup", "--form=script", "--hook", "installed_artifact_guard", "--client", "claude"]);
  const cache = home.path(".gatehouse/bin/gatehouse-runtime/cache");
  const logged = () =>
    [...Deno.readDirSync(cache)].filter(({ name }) => name.endsWith("-wal"))
      .reduce((sum, { name }) => sum + Deno.statSync(`${cache}/${name}`).size, 0);
  assert.equal(logged(), 0);
  assert.equal((await home.run([home.path(".gatehouse/bin/gatehouse"), "status"])).code, 0);
  assert.equal(logged(), 0);
  const input = before("Bash", { command: "rm ~/AGENTS.md" });
  const { stdout } = await home.run([home.path(".gatehouse/bin/installed-artifact-guard")], { input });
  assert.match(stdout, /is an installed copy/);
  assert.ok(logged() > 0, "code that runs for the first time is still cached");
});
