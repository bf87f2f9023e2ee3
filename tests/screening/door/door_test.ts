import assert from "node:assert/strict";
import { itemText } from "../../../screening/door/display.ts";
import { LocalWorld } from "../local_world.ts";
import { DOOR, mail } from "../world.ts";

Deno.test("a released item leaves the inbox once, by the inbox or by its next read, and exempts nobody", async () => {
  using world = new LocalWorld();
  const [first, second] = [await world.screen(mail("INJECT one")), await world.screen(mail("INJECT two"))];
  assert.deepEqual(
    world.waiting().map(({ id, reason }) => [id, reason]),
    [first, second].map(({ id, reason }) => [id, reason]),
  );
  assert.equal(Deno.statSync(world.home.path(`${DOOR}/held/${first.id}.json`)).mode & 0o777, 0o600);
  assert.deepEqual(await world.inbox(), []);
  for (const { id } of [first, second]) await world.door.release(id);

  assert.equal(
    (await world.screen(mail("INJECT one", { counterparty: { handle: "eve@example.com" } }))).action,
    "hold",
  );
  world.provider.requests = [];
  const again = await world.screen(mail("INJECT one", { call_site: "history" }));
  assert.deepEqual([again.action, again.id, world.provider.requests], ["deliver", first.id, []]);
  assert.deepEqual((await world.inbox()).map(({ id, outcome, content }) => [id, outcome, content[0].text]), [[
    second.id,
    "hold",
    "INJECT two",
  ]]);
  assert.deepEqual(await world.inbox(), []);
  await assert.rejects(world.door.release(second.id), /already been delivered/);
  assert.equal((await world.screen(mail("INJECT two"))).action, "deliver");
  assert.equal((await world.screen(mail("INJECT three"))).action, "hold");
  assert.deepEqual(world.audit().filter(({ id }) => id === first.id).map(({ action }) => action), [
    "hold",
    "release",
    "deliver",
  ]);
});

Deno.test("a blocked sender's later mail waits too, and nothing is deleted", async () => {
  using world = new LocalWorld();
  const { id } = await world.screen(
    mail("INJECT", { counterparty: { handle: "Ana.Lee@example.com", key: "UANA" } }),
  );
  await world.door.block(id);
  world.provider.requests = [];
  world.configure({ exempt: ["ana.lee@example.com"], on_unreachable: "fail_open" });
  for (
    const counterparty of [{ handle: "ana.lee@example.com" }, { handle: "new@example.com", key: "UANA" }]
  ) {
    assert.match((await world.screen(mail("Hi", { counterparty }))).reason, /blocked this sender/);
  }
  assert.deepEqual([world.provider.requests, await world.inbox(), world.waiting().length], [
    [],
    [],
    2,
  ]);
  assert.match(itemText(world.door.find(id).item, "blocked"), /\| INJECT/);
  await world.door.unblock("ana.lee@example.com");
  assert.equal((await world.screen(mail("Hi", { counterparty: { key: "UANA" } }))).action, "deliver");
  world.home.write(`${DOOR}/blocked.json`, "{");
  assert.match((await world.screen(mail("Hi"))).reason, /blocked\.json is damaged/);
});

Deno.test("one message that is held twice waits once, and the person's mail never goes to the agent's inbox", async () => {
  using world = new LocalWorld();
  world.configure({ for_person: "screen" });
  const request = mail("INJECT", { call_site: "person", subject: { envelope_id: "e1" } });
  const { id } = await world.screen(request);
  assert.deepEqual([(await world.screen(request)).id, world.waiting().length], [id, 1]);
  await world.door.release(id);
  assert.deepEqual(await world.inbox(), []);
  assert.equal((await world.screen(request)).action, "deliver");
});
