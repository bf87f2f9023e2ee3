import assert from "node:assert/strict";
import { holdNotice, refusalNotice } from "../../../screening/tools/notices.ts";
import { LocalWorld } from "../local_world.ts";
import { AUDIT, DOOR, mail } from "../world.ts";

const actionsOn = (world, id) => world.audit().filter((entry) => entry.id === id).map(({ action }) => action);
const namesIn = ({ home }, state) =>
  [...Deno.readDirSync(home.path(`${DOOR}/${state}`))].map(({ name }) => name).sort();

Deno.test("a move that a killed process did not record is recorded by the next run, once", async () => {
  using world = new LocalWorld();
  const { id } = await world.screen(mail("INJECT"));
  const expected = ["hold"];
  for (
    const [from, to, action] of [["held", "blocked", "block"], ["blocked", "released", "release"], [
      "released",
      "delivered",
      "deliver",
    ]]
  ) {
    world.door.items.move(id, from, to);
    for (const _ of [1, 2]) await world.screen(mail("Hi"));
    expected.push(action);
    assert.deepEqual(actionsOn(world, id), expected);
    assert.match(
      world.audit().findLast((entry) => entry.id === id).cause,
      new RegExp(`recorded late.*found ${to}`),
    );
  }
  assert.ok(await world.verifies());
});

Deno.test("a killed hold's file is kept if it is whole and removed if not, but a live one is left alone", async () => {
  using world = new LocalWorld();
  const { id } = await world.screen(mail("INJECT"));
  const [item, other] = [world.door.find(id).item, "f".repeat(16)];
  world.home.write(`${DOOR}/held/.a.tmp`, '{"version":1,"id":"');
  world.home.write(`${DOOR}/held/.b.tmp`, { ...item, id: other });
  world.home.write(`${DOOR}/held/.c.tmp`, item);

  const live = world.door.items.openHoldLock();
  live.lockSync(false);
  await world.door.recover();
  assert.equal(namesIn(world, "held").length, 4);
  live.unlockSync();
  live.close();

  await world.screen(mail("Hi"));
  assert.deepEqual(namesIn(world, "held"), [`${id}.json`, `${other}.json`]);
  assert.deepEqual([actionsOn(world, id), actionsOn(world, other)], [["hold"], ["hold"]]);
});

Deno.test("holds and decisions at the same time are each recorded once", async () => {
  using world = new LocalWorld();
  await Promise.all(Array.from({ length: 12 }, async (_, n) => {
    await world.door.release((await world.screen(mail(`INJECT ${n}`))).id);
    await world.door.recover();
  }));
  assert.deepEqual([world.audit().length, world.audit().filter(({ cause }) => cause)], [24, []]);
});

Deno.test("what the audit alone stops is not said to be held or unscreened, and is recorded later", async () => {
  using world = new LocalWorld();
  const { id } = await world.screen(mail("INJECT"));
  await world.door.release(id);
  const [path, aside] = [world.home.path(AUDIT), world.home.path("aside")];
  Deno.renameSync(path, aside);
  Deno.mkdirSync(path);
  const [passed, again] = [await world.screen(mail("Hi")), await world.screen(mail("INJECT"))];
  const sent = await world.screen(mail("Hi", { call_site: "send" }));
  assert.deepEqual([passed.both, again.both, again.id, sent.both], [
    "pass hold",
    "exempt hold",
    id,
    "pass refuse",
  ]);
  const { host } = world.socket();
  for (const notice of [holdNotice(passed, host), holdNotice(again, host), refusalNotice(sent)]) {
    assert.match(notice, /Why: Screening did not hold it, but the audit could not be written/);
  }
  Deno.removeSync(path);
  Deno.renameSync(aside, path);
  assert.equal((await world.screen(mail("INJECT"))).both, "exempt deliver");
  assert.deepEqual([actionsOn(world, passed.id), await world.verifies()], [["hold"], true]);
});
