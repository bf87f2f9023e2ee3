import assert from "node:assert/strict";
import { logAnswer } from "../../../screening/command/log.ts";
import { pruneAnswer } from "../../../screening/command/prune.ts";
import { prune } from "../../../screening/door/prune.ts";
import { summariesOf } from "../../../screening/door/review.ts";
import { STATES } from "../../../screening/door/items.ts";
import { LocalWorld } from "../local_world.ts";
import { ADAPTER, AUDIT, mail } from "../world.ts";
import { restoreDoor } from "./old_doors.ts";

const pruned = (world, before) => prune(world.door, before, false, world.socket().host);
const verified = async (world) => (await logAnswer(world.socket().host, true, false)).stdout;
const states = (world) => summariesOf(world.door, STATES).map(({ state }) => state).sort();

/** A time after all that has happened, and before all that will. */
async function now() {
  const tick = () => new Promise((resolve) => setTimeout(resolve, 3));
  const time = await tick().then(() => new Date());
  await tick();
  return time;
}

Deno.test("a prune removes old entries and old delivered items, and nothing else", async () => {
  using world = new LocalWorld();
  const from = (handle) => mail("INJECT", { counterparty: { handle } });
  const ids = {};
  for (const name of ["old", "reread", "waiting", "blocked", "held"]) {
    ids[name] = (await world.screen(from(name))).id;
  }
  for (const name of ["old", "reread"]) await world.door.release(ids[name]);
  await world.inbox();
  await world.door.release(ids.waiting);
  await world.door.block(ids.blocked);
  const before = await now();
  await world.screen(from("reread"));
  const [whole, last] = [world.home.read(AUDIT), world.home.read(AUDIT).split("\n").at(-2)];

  const dry = await prune(world.door, before, true, world.socket().host);
  assert.deepEqual([dry.entries, dry.items, world.home.read(AUDIT), states(world).length], [
    11,
    [ids.old],
    whole,
    5,
  ]);
  assert.deepEqual(await pruned(world, before), dry);
  assert.deepEqual(states(world), ["blocked", "delivered", "held", "released"]);
  assert.ok(world.home.read(AUDIT).startsWith(`${last}\n`));
  assert.equal(Deno.statSync(world.home.path(AUDIT)).mode & 0o777, 0o600);
  assert.match(world.audit()[1].reason, /^Removed 11 audit entries and 1 delivered item from before/);
  assert.match(await verified(world), /intact: 2 entries.*\nIt starts at entry 12. The last prune/);

  const again = await world.screen(from("old"));
  assert.deepEqual([again.both, again.id], ["exempt deliver", ids.old]);
  assert.match((await world.screen(from("blocked"))).reason, /blocked this content/);
  assert.deepEqual(world.audit().map(({ seq }) => seq), [12, 13, 14, 15]);

  await pruned(world, await now());
  await world.door.release(ids.held);
  assert.deepEqual(world.audit().map(({ action }) => action), ["prune", "release"]);
  assert.match(await verified(world), /intact: 2 entries.*\nIt starts at entry 16/);
  for (const name of ["old", "reread"]) assert.equal((await world.screen(from(name))).both, "exempt deliver");
});

Deno.test("a prune hides no tampering, and no cut by hand passes for a prune", async () => {
  using world = new LocalWorld();
  for (const text of "abc") await world.screen(mail(text));
  const before = await now();
  for (const text of "de") await world.screen(mail(text));
  const whole = world.home.read(AUDIT);
  const withoutFirst = (text) => text.slice(text.indexOf("\n") + 1);
  for (const text of [whole.replace('"pass"', '"flag"'), withoutFirst(whole)]) {
    world.home.write(AUDIT, text);
    await assert.rejects(pruned(world, before), /Nothing was pruned, since the audit does not verify/);
    assert.equal(world.home.read(AUDIT), text);
  }
  world.home.write(AUDIT, whole);
  await pruned(world, before);
  const kept = world.home.read(AUDIT);
  for (
    const [text, problem] of [
      [withoutFirst(kept), /starts at entry 5, and no prune accounts/],
      [kept.replace(/.*\n$/, ""), /starts at entry 4, and no prune accounts/],
      [withoutFirst(kept).replace('"through":3', '"through":4'), /does not have the hash/],
      ["", /ends at entry 0, but 6 were written/],
    ]
  ) {
    world.home.write(AUDIT, text);
    assert.match(await verified(world), problem);
  }
});

Deno.test("the chain survives a prune that is killed, and one that others write during", async () => {
  using world = new LocalWorld();
  const headPath = AUDIT.replace("audit.jsonl", "head");
  for (const text of "abc") await world.screen(mail(text));
  const head = world.home.read(headPath);
  world.home.write(`${AUDIT}.new`, "left by a killed prune\n".repeat(500));
  await pruned(world, await now());
  world.home.write(headPath, head);
  assert.match(await verified(world), /intact: 1 entry/);
  await world.screen(mail("d"));

  const [before, { audit }] = [await now(), world.door];
  const writes = Array.from({ length: 30 }, () => audit.append({ action: "unblock" }, false));
  await Promise.all([pruned(world, before), pruned(world, before), ...writes]);
  assert.match(await verified(world), /intact: 31 entries/);
});

Deno.test("a prune needs a span, and with nothing to remove it writes nothing", async () => {
  using world = new LocalWorld();
  const run = (age) => pruneAnswer(world.socket(), { "older-than": age });
  await assert.rejects(run(undefined), /Say how much to keep/);
  for (const age of ["90", "-1d", "3 months", ""]) await assert.rejects(run(age), /takes a span such as 90d/);
  assert.match((await run("0d")).stdout, /^There is nothing to remove/);
  assert.equal([...Deno.readDirSync(world.home.path(ADAPTER))].length, 1);
  await world.screen(mail("Hi"));
  for (const age of ["90d", "99999999999999w"]) {
    assert.match((await run(age)).stdout, /^There is nothing to remove/);
  }
  assert.equal(world.audit().length, 1);
});

Deno.test("the door and the audit of d1323a3 open whole, before a prune and after it", async () => {
  using world = new LocalWorld();
  restoreDoor(world, "d1323a3");
  const items = () => summariesOf(world.door, STATES).map(({ id }) => world.door.find(id));
  const [recorded, { length }] = [items(), world.audit()];
  await world.door.recover();
  assert.deepEqual(states(world), ["blocked", "held", "held", "released"]);
  assert.match(await verified(world), new RegExp(`intact: ${length} entries`));

  assert.equal((await pruned(world, new Date(Date.parse(world.audit().at(-1).at) + 1))).entries, length);
  assert.deepEqual(items(), recorded);
  assert.deepEqual((await world.inbox()).map(({ content }) => content[0].text), ["INJECT, released"]);
  assert.match(
    (await world.screen(mail("Hi", { counterparty: { handle: "spam@example.com" } }))).reason,
    /blocked/,
  );
  assert.deepEqual(world.audit().map(({ action }) => action), ["prune", "deliver", "hold"]);
  assert.match(await verified(world), /intact: 3 entries/);
});

Deno.test("an entry dated in the future is pruned with its neighbours, and one that is only out of order is named", async () => {
  using world = new LocalWorld();
  for (const days of [-30, 365, -29, -2, -28, 0]) {
    const at = new Date(Date.now() + days * 86_400_000).toISOString();
    await world.door.audit.append({ action: "deliver", at });
  }
  const { stdout } = await pruneAnswer(world.socket(), { "older-than": "7d" });
  assert.match(stdout, /^Removed 3 audit entries[^]*Entry 4 is dated/);
  assert.deepEqual([world.audit().map(({ seq }) => seq), await world.verifies()], [[4, 5, 6, 7], true]);
});
