import assert from "node:assert/strict";
import { knownServerPath, readKnownServer, summaryOf } from "../../../screening/tools/known_servers.ts";
import { byKeyword } from "../../support/provider.ts";
import { LocalWorld } from "../local_world.ts";
import { CONFIG } from "../world.ts";
import { LocalPeer } from "./local_peer.ts";

const ID = "claude-puppet";
const tool = (name, description = "Works.") => ({ name, description, inputSchema: { type: "object" } });

/** One start of the server. `asked` counts the provider's calls. */
async function session(world, tools, instructions) {
  await using peer = new LocalPeer(world);
  const before = world.provider.requests.length;
  const greeting = await peer.given({ instructions }, "initialize");
  const listed = (await peer.given({ tools }, "tools/list")).tools;
  const asked = world.provider.requests.length - before;
  return {
    ...greeting,
    tools: listed,
    names: listed.map(({ name }) => name),
    asked,
    warnings: peer.warnings,
  };
}

const known = (world) => readKnownServer(ID, world.socket().host);

Deno.test("each version is screened once, and again under another provider", async () => {
  using world = new LocalWorld();
  const tools = [tool("a"), tool("b", "DOUBT"), tool("c", "INJECT")];
  const first = await session(world, tools, "Use a.");
  assert.deepEqual([first.asked, first.names, first.tools[0]], [4, ["a", "b", "gatehouse_notice"], tools[0]]);
  assert.match(first.tools[1].description, /flagged this description[^]*\nDOUBT$/);
  const reordered = tools.map((one) => Object.fromEntries(Object.entries(one).reverse()));
  world.configure({ timeout_ms: 20_000 });
  assert.deepEqual(await session(world, reordered, "Use a."), { ...first, asked: 0 });
  world.configure({ policy: "stricter" });
  assert.deepEqual(await session(world, tools, "Use a."), first);
  world.home.write(CONFIG, "{");
  assert.deepEqual(await session(world, tools, "Use a."), { ...first, asked: 0 });
  assert.deepEqual([known(world).changes, world.waiting().length], [[], 1]);
});

Deno.test("a description that the owner releases stays listed, and one that they block stays out", async () => {
  using world = new LocalWorld();
  const tools = [tool("a", "INJECT")];
  const held = await session(world, tools, "INJECT too");
  const idIn = (text) => /item (\w+)/.exec(text)[1];
  await world.door.release(idIn(held.tools[0].description));
  await world.door.block(idIn(held.instructions));
  for (const _ of [1, 2]) {
    const now = await session(world, tools, "INJECT too");
    assert.deepEqual([now.tools, now.asked], [tools, 0]);
    assert.match(now.instructions, /the owner has blocked/);
  }
});

Deno.test("an outage is no verdict, and costs a long list few waits and few items", async () => {
  for (const stance of ["fail_closed", "fail_open"]) {
    using world = new LocalWorld();
    world.configure({ on_unreachable: stance });
    const tools = Array.from({ length: 12 }, (_, index) => tool(`t${index}`, index ? "Works." : "INJECT"));
    world.provider.answer = () => new Response("", { status: 400 });
    const down = await session(world, tools);
    assert.deepEqual([down.asked, down.tools.length], [5, stance === "fail_open" ? 12 : 1]);
    for (const { description } of down.tools) {
      assert.match(description, /could not be screened|through unscreened/);
    }
    world.provider.answer = byKeyword;
    const up = await session(world, tools);
    assert.deepEqual([up.asked, up.tools.slice(0, -1), known(world).changes], [12, tools.slice(1), []]);
  }
});

Deno.test("the owner is told what has changed in a known server, but never a held name", async () => {
  using world = new LocalWorld();
  await session(world, [tool("a"), tool("b")]);
  const changed = [tool("a", "Works well."), tool("b"), tool("INJECT")];
  const { warnings, asked } = await session(world, changed, "Use a.");
  assert.equal(asked, 3);
  assert.match(
    warnings.join("\n"),
    /"puppet" has changed: its instructions[^]*changed: tool a, a new tool\./,
  );
  assert.equal(summaryOf(known(world).changes), "its instructions, tool a, a new tool");
  assert.deepEqual((await session(world, changed, "Use a.")).warnings, []);
  assert.equal(known(world).changes.length, 3);
});

Deno.test("a later page is no change, and a damaged record means screening again", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  const pages = [
    await peer.given({ tools: [tool("INJECT1")], nextCursor: "2" }, "tools/list"),
    await peer.given({ tools: [tool("INJECT2")] }, "tools/list", { cursor: "2" }),
  ];
  assert.notEqual(pages[0].tools[0].name, pages[1].tools[0].name);
  assert.deepEqual(known(world).changes, []);
  await session(world, [tool("a")]);
  world.home.write(knownServerPath(ID, world.socket().host), '{"version": 1, "chan');
  assert.deepEqual([(await session(world, [tool("a")])).asked, known(world).wasDamaged], [1, true]);
});

Deno.test("a hold that was only flagged is held once holding is on, or the config cannot say", async () => {
  const tools = [tool("a", "INJECT"), tool("b")];
  for (const edit of [(world) => world.configure({}), (world) => world.home.write(CONFIG, "{")]) {
    using world = new LocalWorld();
    world.configure({ on_hold: "flag" });
    assert.deepEqual((await session(world, tools)).names, ["a", "b"]);
    edit(world);
    assert.deepEqual((await session(world, tools)).names, ["b", "gatehouse_notice"]);
  }
});

Deno.test("a block takes back the release of a description", async () => {
  using world = new LocalWorld();
  const tools = [tool("a", "INJECT")];
  await session(world, tools);
  const [{ id }] = world.waiting();
  await world.door.release(id);
  assert.deepEqual((await session(world, tools)).names, ["a"]);
  await world.door.block(id);
  assert.match((await session(world, tools)).tools[0].description, /the owner has blocked/);
});
