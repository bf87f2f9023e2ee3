import assert from "node:assert/strict";
import { seeded } from "../../support/random.ts";
import { freshWorlds, mail } from "../world.ts";

const fresh = freshWorlds();
const verified = async (world) => (await world.screening(["log", "--verify"])).code === 0;

Deno.test("200 processes at once, some killed midway, lose no acknowledged hold", async () => {
  const world = await fresh();
  world.configure({ timeout_ms: 60_000 });
  const { below } = seeded(9);
  const children = [];
  const { promise: allAsked, resolve } = Promise.withResolvers();
  // The answers go out together, so the processes meet at the door and the lock.
  world.provider.answer = async ({ body }) => {
    if (world.provider.requests.length === 200) resolve();
    await allAsked;
    const n = Number(body.content[0].text);
    if (n % 4 === 0) {
      setTimeout(() => {
        try {
          children[n].kill("SIGKILL");
        } catch { /* It had ended. */ }
      }, below(600));
    }
    return { verdict: "hold" };
  };
  const results = await Promise.all(Array.from({ length: 200 }, async (_, n) => {
    const options = {
      args: ["screen"],
      clearEnv: true,
      env: world.home.env,
      stdin: "piped",
      stdout: "piped",
    };
    children[n] = new Deno.Command(world.home.path("dist/screening"), options).spawn();
    await new Blob([JSON.stringify(mail(String(n)))]).stream().pipeTo(children[n].stdin);
    const text = new TextDecoder().decode((await children[n].output()).stdout);
    return text ? [JSON.parse(text).id] : [];
  }));
  const acknowledged = results.flat();
  assert.ok(acknowledged.length >= 150 && acknowledged.length < 200, `${acknowledged.length} answered`);
  const [waiting, recorded] = [await world.waiting(), await world.audit()].map((rows) =>
    new Set(rows.filter(({ damaged }) => !damaged).map(({ id }) => id))
  );
  assert.deepEqual(acknowledged.filter((id) => !waiting.has(id) || !recorded.has(id)), []);
  assert.ok(await verified(world));
});
