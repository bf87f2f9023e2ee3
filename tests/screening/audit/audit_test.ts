import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { LocalWorld } from "../local_world.ts";
import { AUDIT, mail } from "../world.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

Deno.test("each entry has what the audit requires, and the hash of the line before", async () => {
  using world = new LocalWorld();
  world.configure({ policy: "p1" });
  await world.screen(mail("Hi", { subject: { envelope_id: "e1" } }));
  await world.screen(mail("Hi"), { env: { SCREENING_KEY: "" } });
  const lines = world.home.read(AUDIT).split("\n");
  const [{ at, ...first }, second] = world.audit();
  assert.ok(Date.parse(at));
  assert.deepEqual(first, {
    version: 1,
    seq: 1,
    direction: "inbound",
    call_site: "delivery",
    envelope_id: "e1",
    digest: `sha256:${sha256("Hi")}`,
    counterparty: { handle: "ana.lee@example.com" },
    outcome: "pass",
    action: "deliver",
    reason: "Nothing found.",
    cause: null,
    provider: { id: "stand-in", policy: "p1", version: "7" },
    detail: { length: 2 },
    id: null,
    prev: "0".repeat(64),
  });
  assert.deepEqual([second.prev, second.outcome, /not set/.test(second.cause)], [
    sha256(lines[0]),
    "unscreened",
    true,
  ]);
  assert.equal(Deno.statSync(world.home.path(AUDIT)).mode & 0o777, 0o600);
});

Deno.test("an edited, removed or moved line is detected, and later entries do not hide it", async () => {
  using world = new LocalWorld();
  for (const text of ["a", "b", "c"]) await world.screen(mail(text));
  const headPath = AUDIT.replace("audit.jsonl", "head");
  const [[a, b, c], head] = [world.home.read(AUDIT).split("\n"), world.home.read(headPath)];
  const edited = (line) => line.replace('"pass"', '"flag"');
  for (
    const lines of [[edited(a), b, c], [a, b, edited(c)], [a, b, `${c} `], [a, c], [a, b], [b, a, c], [
      a,
      "",
      b,
      c,
    ], []]
  ) {
    world.home.write(AUDIT, lines.map((line) => `${line}\n`).join(""));
    world.home.write(headPath, head);
    assert.equal(await world.verifies(), false, lines.join("\n"));
    assert.equal((await world.screen(mail("d"))).action, "deliver");
    assert.equal(await world.verifies(), false, lines.join("\n"));
  }
});

Deno.test("the chain goes on after a writer is killed at any point", async () => {
  using world = new LocalWorld();
  const headPath = AUDIT.replace("audit.jsonl", "head");
  world.provider.answer = () => ({ verdict: "pass", detail: "x".repeat(200_000) });
  await world.screen(mail("a"));
  const head = world.home.read(headPath);
  await world.screen(mail("b"));
  const whole = world.home.read(AUDIT);
  for (const [cut, entries] of [[0, 3], [1, 3], [2, 2], [150_000, 2]]) {
    world.home.write(AUDIT, whole.slice(0, whole.length - cut));
    world.home.write(headPath, head);
    assert.ok(await world.verifies());
    await world.screen(mail("c"));
    assert.deepEqual([await world.verifies(), world.audit().length], [true, entries]);
  }
});

Deno.test("a head that is lost or damaged fails the chain, and later entries do not hide it", async () => {
  using world = new LocalWorld();
  const headPath = AUDIT.replace("audit.jsonl", "head");
  for (const text of ["a", "b", "c"]) await world.screen(mail(text));
  const [first] = world.home.read(AUDIT).split("\n");
  const heads = [
    "garbage",
    "x".repeat(500),
    "",
    "{}",
    '{"seq":0,"hash":"x","size":0}',
    '{"seq":-1,"hash":"x","size":0}',
    undefined,
  ];
  for (const [chain, head] of [...heads.map((head) => [`${first}\n`, head]), ["", "garbage"]]) {
    world.home.write(AUDIT, chain);
    if (head === undefined) Deno.removeSync(world.home.path(headPath));
    else world.home.write(headPath, head);
    assert.equal(await world.verifies(), false, head);
    for (const text of ["d", "e"]) assert.equal((await world.screen(mail(text))).action, "deliver");
    assert.equal(await world.verifies(), false, head);
    assert.equal(world.audit().filter(({ action }) => action === "damage").length, 1);
  }
});
