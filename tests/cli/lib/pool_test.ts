import assert from "node:assert/strict";
import { pooledMap } from "../../../cli/lib/pool.ts";

Deno.test("a pool keeps to its size, and gives the results in order", async () => {
  let [running, most] = [0, 0];
  const results = await pooledMap(2, [9, 1, 3, 0, 2], async (turns) => {
    most = Math.max(most, ++running);
    for (let turn = 0; turn < turns; turn++) await Promise.resolve();
    running--;
    return turns * 10;
  });
  assert.deepEqual([results, most], [[90, 10, 30, 0, 20], 2]);
});
