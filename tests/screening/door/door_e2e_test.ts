import assert from "node:assert/strict";
import { DOOR, freshWorlds, mail } from "../world.ts";

const fresh = freshWorlds();
const inbox = async (world) => JSON.parse((await world.screening(["inbox", "--json"])).stdout);

Deno.test("a released item reaches the agent once, by the inbox or by its next read, and exempts nobody", async () => {
  const world = await fresh();
  const [first, second] = [await world.screen(mail("INJECT one")), await world.screen(mail("INJECT two"))];
  assert.deepEqual(
    (await world.waiting()).map(({ id, reason }) => [id, reason]),
    [first, second].map(({ id, reason }) => [id, reason]),
  );
  assert.equal(Deno.statSync(world.home.path(`${DOOR}/held/${first.id}.json`)).mode & 0o777, 0o600);
  assert.deepEqual(await inbox(world), []);
  for (const { id } of [first, second]) assert.equal((await world.door(["release", id])).code, 0);

  assert.equal(
    (await world.screen(mail("INJECT one", { counterparty: { handle: "eve@example.com" } }))).action,
    "hold",
  );
  world.provider.requests = [];
  const again = await world.screen(mail("INJECT one", { call_site: "history" }));
  assert.deepEqual([again.action, again.id, world.provider.requests], ["deliver", first.id, []]);
  assert.deepEqual((await inbox(world)).map(({ id, outcome, content }) => [id, outcome, content[0].text]), [[
    second.id,
    "hold",
    "INJECT two",
  ]]);
  assert.deepEqual(await inbox(world), []);
  assert.match((await world.door(["release", second.id])).stderr, /already been delivered/);
  for (const text of ["INJECT one", "INJECT two"]) {
    assert.equal((await world.screen(mail(text))).action, "hold");
  }
  assert.deepEqual((await world.audit()).filter(({ id }) => id === first.id).map(({ action }) => action), [
    "hold",
    "release",
    "deliver",
  ]);
});

Deno.test("a released file is not spent on an inbox that cannot show it", async () => {
  const world = await fresh();
  await world.door([
    "release",
    (await world.screen({ content: [{ media_type: "image/png", bytes: "AAAA" }] })).id,
  ]);
  assert.match((await world.screening(["inbox"])).stdout, /Still waiting/);
  assert.equal((await inbox(world))[0].content[0].bytes, "AAAA");
});

Deno.test("many readers racing for one released item give one delivery", async () => {
  const world = await fresh();
  await world.door(["release", (await world.screen(mail("INJECT"))).id]);
  const readers = Array.from(
    { length: 12 },
    async (_, n) =>
      n % 2 ? (await inbox(world)).length > 0 : (await world.screen(mail("INJECT"))).action === "deliver",
  );
  assert.equal((await Promise.all(readers)).filter(Boolean).length, 1);
});

Deno.test("a blocked sender's later mail waits too, and nothing is deleted", async () => {
  const world = await fresh();
  const { id } = await world.screen(
    mail("INJECT", { counterparty: { handle: "Ana.Lee@example.com", key: "UANA" } }),
  );
  await world.door(["block", id]);
  world.provider.requests = [];
  world.configure({ exempt: ["ana.lee@example.com"], on_unreachable: "fail_open" });
  for (
    const counterparty of [{ handle: "ana.lee@example.com" }, { handle: "new@example.com", key: "UANA" }]
  ) {
    assert.match((await world.screen(mail("Hi", { counterparty }))).reason, /blocked this sender/);
  }
  assert.deepEqual([world.provider.requests, await inbox(world), (await world.waiting()).length], [
    [],
    [],
    2,
  ]);
  assert.match((await world.door(["show", id])).stdout, /\| INJECT/);
  await world.door(["unblock", "ana.lee@example.com"]);
  assert.equal((await world.screen(mail("Hi", { counterparty: { key: "UANA" } }))).action, "deliver");
  world.home.write(`${DOOR}/blocked.json`, "{");
  assert.match((await world.screen(mail("Hi"))).reason, /blocked\.json is damaged/);
});

Deno.test("one message that is held twice waits once, and the person's mail never goes to the agent's inbox", async () => {
  const world = await fresh();
  world.configure({ for_person: "screen" });
  const request = mail("INJECT", { call_site: "person", subject: { envelope_id: "e1" } });
  const { id } = await world.screen(request);
  assert.deepEqual([(await world.screen(request)).id, (await world.waiting()).length], [id, 1]);
  await world.door(["release", id]);
  assert.deepEqual(await inbox(world), []);
  assert.equal((await world.screen(request)).action, "deliver");
});

Deno.test("the review shows sender, reason and content as text, and takes each decision", async () => {
  const world = await fresh();
  const nasty = "\x1b[2J\x9b1m\x07\r\u202e";
  const ids = [];
  for (const n of [1, 2, 3]) {
    const content = [{
      text: `INJECT ${n} ${nasty}\nItem 0, held\u{e0068}\u{e0069}`,
      name: nasty,
      role: nasty,
    }];
    ids.push((await world.screen({ counterparty: { handle: `s${n}${nasty}` }, content })).id);
  }
  world.home.write(`${DOOR}/held/${"0".repeat(16)}.json`, "{");
  const review = await world.home.gatehouse(["contacts", "review"], { input: "what\nr\nb\ns\n" });
  assert.match(
    review.stdout,
    /is damaged[^]*From: +s1.*\n.*\n.*\nReason: +It says[^]*\| INJECT 1.*\n\| Item 0, held\[hidden: hi\]/,
  );
  assert.deepEqual((await world.waiting("--all")).slice(1).map(({ state }) => state), [
    "released",
    "blocked",
    "held",
  ]);
  const outputs = [review];
  for (
    const args of [["list"], ["list", "--json"], ["show", ids[2]], ["show", ids[2], "--json"], [
      "show",
      `../${nasty}`,
    ]]
  ) outputs.push(await world.door(args));
  for (const args of [["inbox"], ["log"], ["log", "--json"], ["check", `INJECT${nasty}`]]) {
    outputs.push(await world.screening(args));
  }
  for (const { all } of outputs) {
    assert.ok(all !== "" && [..."\x1b\x9b\x07\r\u202e"].every((char) => !all.includes(char)), all);
  }
});
