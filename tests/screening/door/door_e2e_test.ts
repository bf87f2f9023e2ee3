import assert from "node:assert/strict";
import { DOOR, freshWorlds, mail } from "../world.ts";

const fresh = freshWorlds();
const inbox = async (world) => JSON.parse((await world.screening(["inbox", "--json"])).stdout);

Deno.test("each of the door's commands does what it says, and a refusal exits 2", async () => {
  const world = await fresh();
  const { id, reason } = await world.screen(mail("INJECT"));
  assert.deepEqual((await world.waiting()).map((item) => [item.id, item.reason]), [[id, reason]]);
  for (
    const [args, code, said] of [
      [["block", id], 0, /^Blocked/],
      [["show", id], 0, /\| INJECT/],
      [["unblock", "ana.lee@example.com"], 0, /^Unblocked/],
      [["release", id], 0, /^Released/],
      [["release", id], 2, /already been released/],
    ]
  ) {
    const result = await world.door(args);
    assert.deepEqual([result.code, said.test(result.all)], [code, true], result.all);
  }
  assert.deepEqual((await inbox(world)).map((item) => [item.id, item.outcome]), [[id, "hold"]]);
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
