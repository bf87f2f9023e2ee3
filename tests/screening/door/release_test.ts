import assert from "node:assert/strict";
import { itemText } from "../../../screening/door/display.ts";
import { LocalWorld } from "../local_world.ts";
import { DOOR, mail } from "../world.ts";

async function released(world, request) {
  const { id } = await world.screen(request);
  await world.door.release(id);
  return id;
}

Deno.test("released content is delivered at each read, on record, and only from that sender", async () => {
  using world = new LocalWorld();
  const id = await released(world, mail("INJECT"));
  world.provider.requests = [];
  for (const extra of [{}, { call_site: "history" }, { subject: { envelope_id: "e2" } }]) {
    const again = await world.screen(mail("INJECT", extra));
    assert.deepEqual([again.both, again.id], ["exempt deliver", id]);
  }
  assert.deepEqual([world.provider.requests, world.waiting(), await world.inbox()], [[], [], []]);
  assert.deepEqual(world.audit().map(({ action }) => action), [
    "hold",
    "release",
    "deliver",
    "deliver",
    "deliver",
  ]);
  for (const other of [mail("INJECT "), mail("INJECT", { counterparty: { handle: "eve@example.com" } })]) {
    assert.equal((await world.screen(other)).both, "hold hold");
  }
  assert.equal((await world.screen(mail("INJECT", { call_site: "send" }))).both, "hold refuse");
});

Deno.test("of a release and a block, the later one counts", async () => {
  using world = new LocalWorld();
  const reads = async (
    text,
  ) => [(await world.screen(mail(text))).reason, (await world.screen(mail(text))).reason];
  const [free, barred] = [
    Array(2).fill("The owner released it."),
    Array(2).fill("Held: the owner has blocked this sender."),
  ];
  await released(world, mail("INJECT one"));
  assert.deepEqual(await reads("INJECT one"), free);
  await world.door.block((await world.screen(mail("INJECT two"))).id);
  assert.deepEqual(await reads("INJECT one"), barred);

  const id = await released(world, mail("Sorry"));
  assert.deepEqual([await reads("Sorry"), await reads("Hello")], [free, barred]);
  await world.door.block(id);
  assert.deepEqual(await reads("Sorry"), Array(2).fill("Held: the owner has blocked this content."));
  await world.door.release(id);
  assert.deepEqual(await reads("Sorry"), free);

  await world.door.unblock("ana.lee@example.com");
  assert.deepEqual(await reads("INJECT one"), free);
  await world.door.block((await world.screen(mail("INJECT three"))).id);
  assert.deepEqual(await reads("Sorry"), barred);
});

Deno.test("a damaged item releases nothing, and keeps no other from the inbox", async () => {
  using world = new LocalWorld();
  const [bad, good] = [await released(world, mail("INJECT one")), await released(world, mail("INJECT two"))];
  world.home.write(`${DOOR}/released/${bad}.json`, "{");
  assert.equal((await world.screen(mail("INJECT one"))).both, "hold hold");
  assert.deepEqual((await world.inbox()).map(({ id }) => id), [good]);
});

Deno.test("invisible characters are shown in the text, the name, the sender and the reason", async () => {
  using world = new LocalWorld();
  const hidden = "\ufeff\u200b\u200d\u2060\u00ad\ufe0f\u3164\u{e0100}\u{e0001}\u{e0068}";
  const shown = String.raw`\ufeff\u200b\u200d\u2060\u00ad\ufe0f\u3164\u{e0100}\u{e0001}[hidden: h]`;
  const bytes = new TextEncoder().encode(`${hidden}INJECT é 日本 🙂`).toBase64();
  const content = [{ name: `a${hidden}`, media_type: "text/plain", bytes }];
  world.provider.answer = () => ({ verdict: "hold", reason: `It says a${hidden}.` });
  const { id } = await world.screen({ counterparty: { handle: `a${hidden}` }, content });
  const text = itemText(world.door.find(id).item, "held");
  assert.equal(text.split(shown).length - 1, 4, text);
  assert.match(text, /INJECT é 日本 🙂$/);
});
