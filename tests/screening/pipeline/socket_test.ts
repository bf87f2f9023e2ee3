import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { openScreening } from "../../../mod.ts";
import { byKeyword } from "../../support/provider.ts";
import { LocalWorld } from "../local_world.ts";
import { ADAPTER, AUDIT, CONFIG, DOOR, mail } from "../world.ts";

const IMAGE = { media_type: "image/png", bytes: btoa("\x89PNG") };

Deno.test("each verdict has its action at each call site, and only holds go to the door", async () => {
  using world = new LocalWorld();
  world.configure({ for_person: "screen" });
  const socket = openScreening({ env: world.home.env });
  for (const call_site of ["delivery", "history", "fetch", "board", "person", "send"]) {
    const results = await Promise.all(
      ["Hi", "DOUBT", "INJECT"].map((text) => socket.screen(mail(text, { call_site }))),
    );
    assert.deepEqual(
      results.map(({ outcome, action, id }) => [outcome, action, id !== null]),
      call_site === "send"
        ? [["pass", "send", false], ["flag", "send", false], ["hold", "refuse", true]]
        : [["pass", "deliver", false], ["flag", "deliver", false], ["hold", "hold", true]],
    );
    const { body } = world.provider.requests.at(-1);
    assert.deepEqual([body.call_site, body.direction, body.subject.audience], [
      call_site,
      call_site === "send" ? "outbound" : "inbound",
      call_site === "person" ? "person" : "agent",
    ]);
  }
  await socket.close();
  assert.deepEqual([world.waiting().length, world.audit().length], [6, 18]);
});

Deno.test("with no provider content flows as unscreened, and nothing is written", async () => {
  using world = new LocalWorld();
  world.home.write(CONFIG, { on_unreachable: "fail_closed" });
  assert.equal((await world.screen(mail("INJECT"))).both, "unscreened deliver");
  Deno.removeSync(world.home.path(CONFIG));
  assert.equal((await world.screen(mail("INJECT", { call_site: "send" }))).both, "unscreened send");
  assert.match(world.status().stdout, /unscreened/);
  assert.deepEqual([...Deno.readDirSync(world.home.path(ADAPTER))], []);
});

Deno.test("exempt mail sends nothing and is recorded; nothing that a sender controls exempts it", async () => {
  using world = new LocalWorld();
  const from = (counterparty, extra) => mail("INJECT", { counterparty, ...extra });
  const exempt = ["Kim.Law@example.com"];
  for (
    const [config, request] of [
      [{ exempt }, from({ handle: "kim.LAW@example.com" })],
      [{ exempt }, from({ handle: "kim.law@example.com" }, { call_site: "send" })],
      [{ sealed: "skip" }, from({ sealed: true })],
      [{ directions: ["inbound"] }, from({}, { direction: "outbound" })],
      [{}, from({}, { call_site: "person" })],
    ]
  ) {
    world.configure(config);
    assert.match((await world.screen(request)).both, /^exempt (deliver|send)$/);
  }
  assert.deepEqual(world.provider.requests, []);
  assert.deepEqual(world.audit().map(({ outcome }) => outcome), Array(5).fill("exempt"));
  world.configure({ exempt });
  for (
    const request of [
      from({ sealed: true }),
      from({ handle: "\u212aim.law@example.com" }),
      from({ handle: "x.kim.law@example.com", name: exempt[0] }),
      from({}, { subject: { audience: "person" } }),
    ]
  ) assert.equal((await world.screen(request)).both, "hold hold");
});

Deno.test("a fetched file must have its digest, whatever the stance", async () => {
  using world = new LocalWorld();
  world.configure({ on_unreachable: "fail_open", exempt: ["ana.lee@example.com"] });
  const digest = `sha256:${createHash("sha256").update("Minutes").digest("hex")}`;
  const fetched = (part, counterparty) =>
    world.screen({
      call_site: "fetch",
      counterparty,
      content: [{ media_type: "text/plain", digest, ...part }],
    });
  for (
    const part of [{ text: "Minutes!" }, {
      bytes: btoa("Other"),
      text: "Minutes",
      media_type: "application/pdf",
    }]
  ) {
    assert.match((await fetched(part, { handle: "ana.lee@example.com" })).reason, /digest/);
  }
  assert.deepEqual([world.provider.requests.length, world.waiting().length], [0, 2]);
  for (const part of [{ text: "Minutes" }, { bytes: btoa("Minutes") }]) {
    assert.equal((await fetched(part)).outcome, "pass");
  }
  assert.deepEqual(world.provider.texts, ["Minutes", "Minutes"]);
});

Deno.test("long text is screened whole, a few windows at a time, and the worst answer wins", async () => {
  using world = new LocalWorld();
  world.configure({ window_chars: 100, on_unreachable: "fail_open" });
  let [active, most] = [0, 0];
  world.provider.answer = async (request) => {
    most = Math.max(most, ++active);
    await new Promise((resolve) => setTimeout(resolve, 10));
    active--;
    return request.body.content[0].text.includes("DOWN")
      ? new Response("", { status: 500 })
      : byKeyword(request);
  };
  const filler = "x".repeat(2000);
  const outcome = async (text) => (await world.screen(mail(text))).both;
  assert.equal(await outcome(filler), "pass deliver");
  assert.ok(most > 1 && most <= 8, `${most} at once`);
  assert.equal(await outcome(`${"x".repeat(97)}INJECT${filler}`), "hold hold");
  assert.equal(await outcome(`${filler}DOUBT`), "flag deliver");
  assert.equal(await outcome(`DOWN${filler}INJECT`), "hold hold");
  const mixed = await world.screen(mail(`DOUBT${filler}DOWN`));
  assert.deepEqual([mixed.both, mixed.flag], ["unscreened deliver", "It presses for haste."]);
  assert.match(mixed.warning, /UNSCREENED/);
});

Deno.test("a part that cannot be read follows on_unreadable, apart from on_unreachable", async () => {
  using world = new LocalWorld();
  const withText = (part, text = "Hi") => world.screen({ content: [{ text }, part] });
  world.configure({ on_unreachable: "fail_open", on_unreadable: "fail_closed" });
  for (
    const part of [
      IMAGE,
      { ...IMAGE, text: "" },
      { media_type: "application/pdf", text: " " },
      { name: "a.zip" },
      { media_type: "text/plain", bytes: btoa("\xff\xfe") },
      {
        text: "x".repeat(2 ** 24),
      },
    ]
  ) {
    const { both, reason } = await withText(part);
    assert.deepEqual([both, reason.includes("on_unreadable")], ["unscreened hold", true]);
  }
  world.configure({ on_unreadable: "fail_open" });
  assert.equal((await withText(IMAGE)).both, "unscreened deliver");
  assert.equal((await withText(IMAGE, "INJECT")).both, "hold hold");
  for (
    const part of [{ media_type: "text/plain", bytes: btoa("INJECT caf\xe9") }, { bytes: btoa("INJECT") }]
  ) assert.equal((await withText(part)).both, "hold hold");
  world.provider.answer = () => new Response("", { status: 413 });
  assert.equal((await withText({ text: "x" })).both, "unscreened deliver");
  world.provider.answer = () => new Response("", { status: 500 });
  assert.equal((await withText(IMAGE)).both, "unscreened hold");
});

Deno.test("a request that cannot be read goes nowhere, and is not said to be stored", async () => {
  using world = new LocalWorld();
  for (
    const input of [
      null,
      {},
      { content: [] },
      { content: "INJECT" },
      { content: [{ text: 7 }] },
      { content: [{ bytes: "*" }] },
      mail("x", { call_site: "INJECT" }),
      mail("x", { call_site: "delivery", direction: "outbound" }),
    ]
  ) {
    const { outcome, action, id, reason } = await world.screen(input);
    assert.deepEqual([outcome, ["hold", "refuse"].includes(action), id, reason.includes("INJECT")], [
      "unscreened",
      true,
      null,
      false,
    ]);
  }
  assert.deepEqual(world.provider.requests, []);
});

Deno.test("an unwritable door or audit delivers nothing that it should not", async () => {
  using world = new LocalWorld();
  world.home.write(`${DOOR}/held`, "not a folder");
  const held = await world.screen(mail("INJECT"));
  assert.deepEqual([held.both, held.id, /could not be stored/.test(held.reason)], ["hold hold", null, true]);
  world.reset().home.mkdir(AUDIT);
  const unrecorded = await world.screen(mail("Hi"));
  assert.deepEqual([unrecorded.action, /audit could not be written/.test(unrecorded.reason)], ["hold", true]);
  await assert.rejects(world.door.release(unrecorded.id), /audit cannot be written.*stays held/);
  assert.equal(world.waiting().length, 1);
});
