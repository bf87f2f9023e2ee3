import assert from "node:assert/strict";
import { before } from "../../hooks/world.ts";
import { Home } from "../../support/home.ts";

Deno.test("setup leaves the scripts no log of their cache to read at each start, and the command adds none", async () => {
  using home = new Home();
  await home.succeed(["setup", "--form=script", "--hook", "installed_artifact_guard", "--client", "claude"]);
  const cache = home.path(".gatehouse/bin/gatehouse-runtime/cache/reading");
  const logged = () =>
    [...Deno.readDirSync(cache)].filter(({ name }) => name.endsWith("-wal"))
      .reduce((sum, { name }) => sum + Deno.statSync(`${cache}/${name}`).size, 0);
  assert.equal(logged(), 0);
  assert.equal((await home.run([home.path(".gatehouse/bin/gatehouse"), "status"])).code, 0);
  assert.equal(logged(), 0);
  // Setup has run no call that loads the reader of Makefiles.
  const input = before("Bash", { command: "make tidy" }, { cwd: home.dir });
  home.write("Makefile", "tidy:\n\trm ~/AGENTS.md\n");
  const { all } = await home.run([home.path(".gatehouse/bin/dispatcher"), "--client", "claude"], { input });
  assert.match(all, /steer every session/);
  assert.ok(logged() > 0, "code that runs for the first time is still cached");
});

Deno.test("scripts share a cache only if V8 has the same flags in them, or each would evict the other's code", async () => {
  using home = new Home();
  await home.succeed(["build", "--form=script", "--all", "--out", "dist"]);
  const launchers = Object.keys(home.json("dist/manifest.json").programs).map((name) =>
    home.read(`dist/${name}`)
  );
  const caches = Map.groupBy(launchers, (text) => /DENO_DIR=(\S+)/.exec(text)[1]);
  assert.ok(caches.size > 1);
  for (const [cache, texts] of caches) {
    assert.equal(new Set(texts.map((text) => /--v8-flags=\S+/.exec(text)[0])).size, 1, cache);
  }
});
