import assert from "node:assert/strict";
import { AUDIT, DOOR, freshWorlds, mail } from "../world.ts";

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

Deno.test("of many inboxes that race for one released item, one gets it", async () => {
  const world = await fresh();
  await world.door(["release", (await world.screen(mail("INJECT"))).id]);
  assert.equal((await Promise.all(Array.from({ length: 8 }, () => inbox(world)))).flat().length, 1);
  assert.equal((await world.screen(mail("INJECT"))).both, "exempt deliver");
});

Deno.test("an inbox that is not read to its end loses nothing", async () => {
  const world = await fresh();
  for (const n of [1, 2, 3, 4, 5]) {
    await world.door(["release", (await world.screen(mail(`INJECT ${n}`))).id]);
  }
  const cut = await world.home.run(["sh", "-c", "dist/screening inbox | head -3"]);
  assert.match(cut.stderr, /not read to its end, so 5 items stay in the inbox/);
  const whole = await world.home.run(["sh", "-c", "dist/screening inbox | cat"]);
  assert.deepEqual([whole.stdout.match(/^\| INJECT/gm).length, await inbox(world)], [5, []]);
});

Deno.test("a locked audit is named, a hold is said to be stored, and the next run records it", async () => {
  const world = await fresh();
  const { id } = await world.screen(mail("INJECT one"));
  using head = Deno.openSync(world.home.path(AUDIT.replace("audit.jsonl", "head")), { write: true });
  head.lockSync(true);
  const [held, release, verify] = await Promise.all([
    world.screen(mail("INJECT two")),
    world.door(["release", id]),
    world.screening(["log", "--verify"]),
  ]);
  for (const said of [held.cause, release.stderr, verify.stderr]) {
    assert.match(said, /another process has kept .*head locked/);
  }
  head.unlockSync();
  assert.deepEqual((await world.waiting()).map((item) => item.id), [id, held.id]);
  assert.deepEqual((await world.audit()).map((entry) => entry.id), [id, held.id]);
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
