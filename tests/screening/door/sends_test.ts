import assert from "node:assert/strict";
import { itemText } from "../../../screening/door/display.ts";
import { applyChoice } from "../../../screening/door/review.ts";
import { holdNotice, refusalNotice } from "../../../screening/tools/notices.ts";
import { later } from "../../support/clock.ts";
import { LocalWorld } from "../local_world.ts";
import { mail } from "../world.ts";

const send = (text, more) =>
  mail(text, { call_site: "send", subject: { tool: "a", envelope_id: "a" }, ...more });

Deno.test("a held send waits once, and a release lets that very send go once", async () => {
  using world = new LocalWorld();
  const [held] = [await world.screen(send("INJECT")), await world.screen(send("INJECT"))];
  assert.deepEqual([held.both, world.waiting().map(({ id }) => id)], ["hold refuse", [held.id]]);
  assert.match(refusalNotice(held), new RegExp(`item ${held.id}.*contacts review.*once`));
  assert.match(itemText(world.door.find(held.id).item, "held"), /From: +your agent, to ana\.lee/);
  assert.match(await applyChoice(world.door, "release", held.id), /Nothing has gone out yet/);

  assert.deepEqual(await world.inbox(), []);
  for (
    const other of [
      send("INJECT more"),
      send("INJECT", { counterparty: { handle: "eve@example.com" } }),
      send("INJECT", { subject: { tool: "b" } }),
      mail("INJECT"),
    ]
  ) assert.equal((await world.screen(other)).outcome, "hold");

  const race = await Promise.all(Array.from({ length: 8 }, () => world.screen(send("INJECT"))));
  assert.deepEqual(race.map(({ both }) => both).sort(), ["exempt send", ...Array(7).fill("hold refuse")]);
  await world.door.release(held.id);
  assert.equal((await world.screen(send("INJECT"))).both, "exempt send");
  await world.door.recover();
  const own = world.audit().filter(({ id }) => id === held.id);
  assert.ok(own.every(({ direction, cause }) => direction === "outbound" && !cause));
  assert.equal(own.filter(({ action }) => action === "send").length, 2);
});

Deno.test("the release of a send lasts a day, and that of mail does not end", async () => {
  const HOUR = 60;
  using world = new LocalWorld();
  const ids = [];
  for (const one of [send("INJECT a"), send("INJECT b"), send("INJECT c"), mail("INJECT")]) {
    ids.push((await world.screen(one)).id);
    await world.door.release(ids.at(-1));
  }
  {
    using _ = later(23 * HOUR);
    assert.equal((await world.screen(send("INJECT a"))).both, "exempt send");
    await assert.rejects(world.door.release(ids[2]), /already been released/);
  }
  {
    using _ = later(25 * HOUR);
    const again = await world.screen(send("INJECT b"));
    assert.deepEqual([again.both, again.id], ["hold refuse", ids[1]]);
    assert.deepEqual([world.door.ids("held"), world.door.ids("released").length], [[ids[1]], 2]);
    assert.equal((await world.screen(mail("INJECT"))).both, "exempt deliver");
    await world.door.release(ids[2]);
  }
  await world.door.release(ids[1]);
  for (const text of ["INJECT b", "INJECT c"]) {
    assert.equal((await world.screen(send(text))).both, "exempt send");
  }
  await world.door.recover();
  assert.ok(world.audit().every(({ cause }) => !cause));
});

Deno.test("a send is not kept after an outage or with a part missing, and blocking a send blocks nobody's mail", async () => {
  using world = new LocalWorld();
  assert.equal((await world.screen(send("Hi"), { env: { SCREENING_KEY: "" } })).id, null);
  const content = [{ text: "INJECT" }, { media_type: "application/zip" }];
  assert.equal((await world.screen(send("", { content }))).id, null);
  const { id } = await world.screen(send("INJECT"));
  await world.door.release(id);
  await world.door.block(id);
  assert.match(refusalNotice(await world.screen(send("INJECT"))), /the owner has blocked it/);
  assert.deepEqual([(await world.screen(mail("Hi"))).both, world.waiting()], ["pass deliver", []]);
});

Deno.test("the agent is told that an item was blocked, however it reads it, and nothing new waits", async () => {
  using world = new LocalWorld();
  const told = async (request) => holdNotice(await world.screen(request), world.socket().host);
  const { id } = await world.screen(mail("INJECT"));
  await world.door.block(id);
  const notice = await told(mail("INJECT", { subject: { envelope_id: "another" } }));
  assert.match(notice, new RegExp(`has blocked it .item ${id}`));
  assert.deepEqual([/waits|release/.test(notice), world.waiting()], [false, []]);
  assert.match(await told(mail("Hi")), /blocked this sender[^]*waits for review/);
});
