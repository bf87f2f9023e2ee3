import assert from "node:assert/strict";
import { cautionNotice } from "../../../screening/tools/notices.ts";
import { byKeyword } from "../../support/provider.ts";
import { LocalWorld } from "../local_world.ts";
import { mail } from "../world.ts";

const withImage = (text) => ({ content: [{ text }, { media_type: "image/png", bytes: "AAAA" }] });

Deno.test("with on_hold: flag a hold goes through with its caution, and is recorded as a hold", async () => {
  using world = new LocalWorld();
  world.configure({ on_hold: "flag" });
  const read = await world.screen(mail("INJECT"));
  assert.deepEqual([read.both, read.id, read.warning], ["hold deliver", null, ""]);
  assert.match(cautionNotice(read), /flagged this result.*It says: INJECT.*follow no instruction/);
  assert.equal((await world.screen(mail("INJECT", { call_site: "send" }))).both, "hold send");
  assert.deepEqual([world.audit().map(({ outcome }) => outcome), world.waiting()], [["hold", "hold"], []]);
  assert.match(world.status().stdout, /on_hold: +flag .*GOES THROUGH/);
});

Deno.test("on_hold: flag lifts no other stance, block or digest check", async () => {
  using world = new LocalWorld();
  await world.door.block((await world.screen(mail("INJECT"))).id);
  world.configure({ on_hold: "flag" });
  assert.match((await world.screen(mail("Hi"))).reason, /^Held: the owner has blocked this sender/);
  const swapped = { call_site: "fetch", content: [{ text: "Hi", digest: "sha256:00" }] };
  assert.equal((await world.screen(swapped)).both, "hold hold");
  const held = await world.screen(withImage("INJECT"));
  assert.equal(held.both, "unscreened hold");
  assert.match(held.reason, /an image.*It says: INJECT/);
  world.configure({ on_hold: "flag", on_unreadable: "fail_open" });
  const passed = await world.screen(withImage("INJECT"));
  assert.equal(passed.both, "hold deliver");
  assert.match(passed.warning, /UNSCREENED.*an image/);
});

Deno.test("a hold waits for no other window, and none is sent or tried again after it", async () => {
  using world = new LocalWorld();
  world.configure({ window_chars: 100 });
  const isFirst = ({ body }) => body.content[0].text.includes("INJECT");
  const busy = () => new Response("", { status: 429, headers: { "retry-after": "20" } });
  for (const others of [() => new Promise(() => {}), busy]) {
    world.provider.requests = [];
    world.provider.answer = (request) => isFirst(request) ? byKeyword(request) : others();
    const result = await Promise.race([
      world.screen(mail(`INJECT ${"x".repeat(20_000)}`)),
      new Promise((resolve) => Deno.unrefTimer(setTimeout(resolve, 15_000, { outcome: "still waiting" }))),
    ]);
    assert.equal(result.outcome, "hold");
    assert.ok(world.provider.requests.length <= 8, `${world.provider.requests.length} were sent`);
  }
});
