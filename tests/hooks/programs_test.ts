import assert from "node:assert/strict";
import { DETECTORS } from "../../hooks/programs.ts";
import { localWorlds } from "./local_world.ts";
import { assertInert, inertConfigs } from "./provocations.ts";
import { HOOKS, stop } from "./world.ts";

// Those that run git-reader are tested as processes.
const detectors = DETECTORS.filter(({ helpers }) => !helpers);
const KEYS = detectors.map(({ key }) => key);
const fresh = localWorlds(...KEYS);

Deno.test("unless it is enabled with true in a config that works, a hook says nothing and writes nothing", async () => {
  const world = fresh();
  for (const config of inertConfigs(KEYS)) await assertInert(world, KEYS, config);
});

Deno.test("no payload makes a Stop hook fail or block, and doctor names what was skipped", async () => {
  const world = fresh();
  world.home.write(HOOKS, `\ufeff// Mine\r\n${world.home.read(HOOKS)}`);
  const odd = stop(7, { session_id: {}, cwd: [], transcript_path: world.home.write("elsewhere.jsonl", "") });
  for (const { key } of detectors.filter(({ subscriptions }) => subscriptions({})[0].event === "stop")) {
    for (const input of ["", "[]", {}, odd]) {
      assert.equal((await world.ask(key, input)).decision, undefined, key);
    }
    assert.match(await world.doctor(key), /state: enabled[^]*warning=a payload was skipped/);
    assert.equal((await world.run(key, ["--clint", "codex"])).code, 1);
  }
});
