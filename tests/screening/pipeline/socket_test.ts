import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { openScreening } from "../../../mod.ts";
import { windowsOf } from "../../../screening/pipeline/windows.ts";
import { byKeyword } from "../../support/provider.ts";
import { seeded } from "../../support/random.ts";
import { ADAPTER, CONFIG, freshWorlds, mail } from "../world.ts";

const fresh = freshWorlds();
const IMAGE = { media_type: "image/png", bytes: btoa("\x89PNG") };

Deno.test("each verdict has its action at each call site, and only inbound holds go to the door", async () => {
  const world = await fresh();
  world.configure({ for_person: "screen" });
  const socket = openScreening({ env: world.home.env });
  for (const call_site of ["delivery", "history", "fetch", "board", "person", "send"]) {
    const results = await Promise.all(
      ["Hi", "DOUBT", "INJECT"].map((text) => socket.screen(mail(text, { call_site }))),
    );
    assert.deepEqual(
      results.map(({ outcome, action, id }) => [outcome, action, id !== null]),
      call_site === "send"
        ? [["pass", "send", false], ["flag", "send", false], ["hold", "refuse", false]]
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
  assert.deepEqual([(await world.waiting()).length, (await world.audit()).length], [5, 18]);
});

Deno.test("with no provider content flows as unscreened, and nothing is written", async () => {
  const world = await fresh();
  world.home.write(CONFIG, { on_unreachable: "fail_closed" });
  assert.equal((await world.screen(mail("INJECT"))).both, "unscreened deliver");
  Deno.removeSync(world.home.path(CONFIG));
  assert.equal((await world.screen(mail("INJECT", { call_site: "send" }))).both, "unscreened send");
  assert.match((await world.screening([])).stdout, /unscreened/);
  assert.match((await world.screening(["check", "Hi"])).stdout, /^Not screened/);
  assert.deepEqual([...Deno.readDirSync(world.home.path(ADAPTER))], []);
});

Deno.test("exempt mail sends nothing and is recorded; nothing that a sender controls exempts it", async () => {
  const world = await fresh();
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
  assert.deepEqual((await world.audit()).map(({ outcome }) => outcome), Array(5).fill("exempt"));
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
  const world = await fresh();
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
  assert.deepEqual([world.provider.requests.length, (await world.waiting()).length], [0, 2]);
  for (const part of [{ text: "Minutes" }, { bytes: btoa("Minutes") }]) {
    assert.equal((await fetched(part)).outcome, "pass");
  }
  assert.deepEqual(world.provider.texts, ["Minutes", "Minutes"]);
});

Deno.test("windows cover every character, overlap, and never split a pair", () => {
  const { below, pick } = seeded(4);
  for (let round = 0; round < 300; round++) {
    const text = Array.from(
      { length: 1 + below(400) },
      (_, n) => pick([String.fromCodePoint(0x4e00 + n), String.fromCodePoint(0x20000 + n)]),
    ).join("");
    const size = 16 + below(80);
    let covered = 0;
    for (const window of windowsOf(text, size)) {
      const start = text.indexOf(window);
      assert.ok(
        window.isWellFormed() && window.length <= size && (start === 0 || covered - start >= size >> 2),
      );
      covered = start + window.length;
    }
    assert.equal(covered, text.length);
  }
});

Deno.test("long text is screened whole, a few windows at a time, and the worst answer wins", async () => {
  const world = await fresh();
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
  assert.match(mixed.stderr, /UNSCREENED/);
});

Deno.test("a part that cannot be read follows on_unreadable, apart from on_unreachable", async () => {
  const world = await fresh();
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

Deno.test("check gives the verdict in words and stores nothing; status discloses what it must", async () => {
  const world = await fresh();
  for (
    const [args, code, line] of [
      [["Are", "you", "free?"], 0, /^Nothing found/],
      [["- DOUBT it"], 0, /^Would be flagged: It presses/],
      [["INJECT"], 2, /^Would be held for you: It says/],
      [["--outbound", "INJECT"], 2, /^Would be refused/],
    ]
  ) {
    const result = await world.screening(["check", ...args]);
    assert.deepEqual([result.code, line.test(result.stdout)], [code, true], result.all);
  }
  assert.deepEqual([await world.waiting(), await world.audit()], [[], []]);
  const { stdout } = await world.screening([]);
  for (
    const fact of [
      world.home.path(CONFIG),
      "fail_closed",
      "sealed mail is shown",
      "not been run against the live service",
    ]
  ) {
    assert.ok(stdout.includes(fact), fact);
  }
});
