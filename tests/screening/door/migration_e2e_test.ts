import assert from "node:assert/strict";
import { LocalWorld } from "../local_world.ts";
import { DOOR } from "../world.ts";
import { filesBelow, filesWith, restoreDoor } from "./old_doors.ts";

const DENO_DIR = JSON.parse(
  new TextDecoder().decode(
    new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout,
  ),
).denoDir;

Deno.test("a migration that is killed at any step loses nothing, and the next run finishes it", async () => {
  for (const step of [0, 1, 2, 3, 6, 15]) {
    using world = new LocalWorld();
    const [items, entries] = [restoreDoor(world, "c395a69"), world.audit()];
    const found = () => items.map(({ item }) => world.door.find(item.id));
    const { signal } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", "--no-check", `${import.meta.dirname}/killed_migration_main.ts`, String(step)],
      env: { ...world.home.env, DENO_DIR },
      clearEnv: true,
    }).output();
    assert.deepEqual([signal, found()], ["SIGKILL", items]);

    await world.door.recover();
    const door = world.home.path(DOOR);
    assert.deepEqual([found(), world.audit(), filesWith("INJECT, ", door)], [items, entries, []]);
    assert.equal(
      filesBelow(door).filter((path) => /\/(held|released|blocked)\//.test(path)).length,
      items.length,
    );
  }
});
