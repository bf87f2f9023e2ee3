import assert from "node:assert/strict";
import { world } from "./world.ts";

Deno.test("--doctor runs nine controls, whatever the workspace's options", async () => {
  const { run, configure } = world();
  const doctor = () => run("--doctor");
  for (const rules of [{}, { servers: ["a"], aliases: [] }, { servers: [], bound_servers: ["b"] }]) {
    configure(rules);
    const { code, stdout } = await doctor();
    assert.equal(code, 0, stdout);
    assert.deepEqual([stdout.match(/is blocked$/gm).length, stdout.match(/passes$/gm).length], [3, 6]);
    assert.match(stdout, /\nHEALTHY$/);
  }
  configure({ servers: [] });
  assert.match(
    (await doctor()).stdout,
    /warn .*no server can prove[^]*FAIL +event as the right account[^]*UNHEALTHY/,
  );
});
