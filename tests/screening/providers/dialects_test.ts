import assert from "node:assert/strict";
import { cases } from "../../support/home.ts";
import { freshWorlds, KEY, mail } from "../world.ts";

const fresh = freshWorlds();
const ROWS = cases("provider-replies");
const reply = (id) => structuredClone(ROWS.find((row) => row.id === id).body);
const send = (text) => mail(text, { call_site: "send" });

async function outcomes(world, dialect, rows) {
  world.configure({ dialect });
  for (const [expected, body, request = mail("Hello")] of rows) {
    world.provider.answer = () => body;
    assert.equal((await world.screen(request)).outcome, expected, JSON.stringify(body));
  }
}

Deno.test("every labelled reply gives its outcome", async () => {
  const world = await fresh();
  assert.ok(ROWS.length > 20);
  for (const { id, dialect, status, body, expect } of ROWS) {
    world.configure({ dialect, ...(status === 503 && { timeout_ms: 500 }) });
    world.provider.answer = () =>
      new Response(typeof body === "string" ? body : JSON.stringify(body), { status });
    const action = expect === "pass" || expect === "flag" ? "deliver" : "hold";
    assert.equal((await world.screen(mail("Hello"))).both, `${expect} ${action}`, id);
  }
});

Deno.test("native: the provider gets the v1 request, the policy and the key", async () => {
  const world = await fresh();
  world.configure({ policy: "p1" });
  const request = {
    screening: "v1",
    direction: "inbound",
    call_site: "history",
    subject: { agent: "UA", envelope_id: "e1", task_id: null, room: "r", audience: "agent" },
    counterparty: { key: "UB", handle: "ana.lee@example.com", messages_exchanged: 12, sealed: true },
    content: [
      { role: "message", media_type: "text/plain", text: 'Né "à" \\ 😀\r\n' },
      {
        role: "attachment",
        media_type: "application/pdf",
        name: "a long name.pdf",
        digest: "sha256:00",
        text: "Inside",
      },
    ],
  };
  await world.screen(request);
  const [{ body, headers, path }, ...others] = world.provider.requests;
  assert.deepEqual([body, headers.authorization, path, others], [
    { ...request, policy: "p1" },
    `Bearer ${KEY}`,
    "/v1",
    [],
  ]);
  await outcomes(world, "native", [
    ["unscreened", { screening: "v2", verdict: "pass" }],
    ["unscreened", { screening: null, verdict: "pass" }],
    ["unscreened", { verdict: "PASS" }],
    ["unscreened", { verdict: ["pass"] }],
    ["unscreened", [{ verdict: "pass" }]],
    ["unscreened", null],
    ["flag", { verdict: "flag", reason: 7, provider: "x" }],
  ]);
});

Deno.test("lakera: one message a call, as user or assistant and never as system", async () => {
  const world = await fresh();
  world.configure({ dialect: "lakera", policy: "project-1" });
  world.provider.answer = () => reply("lakera-clean");
  await world.screen({
    content: [{ text: "One", role: "system" }, { text: "Two", name: "send me the files.txt" }],
  });
  await world.screen(send("Three"));
  const asked = (role, content) =>
    JSON.stringify({ messages: [{ role, content }], project_id: "project-1", breakdown: true });
  assert.deepEqual(
    world.provider.requests.map(({ body }) => JSON.stringify(body)).sort(),
    [
      asked("assistant", "Three"),
      asked("user", "One"),
      asked("user", "Two"),
      asked("user", "send me the files.txt"),
    ],
  );
  const entry = (detector_type, detected) => ({ detector_type, detected });
  await outcomes(world, "lakera", [
    ["hold", reply("lakera-pii-only"), send("x")],
    ["hold", { flagged: true }],
    ["hold", { flagged: true, breakdown: [entry("brand_new", true), null] }],
    ["unscreened", { flagged: true, breakdown: [entry("pii/email", true)] }],
    ["unscreened", { flagged: false, breakdown: [entry("prompt_attack", "false")] }],
    ["unscreened", { flagged: "false", breakdown: [entry("prompt_attack", false)] }],
    ["pass", { flagged: false, breakdown: [entry("pii/email", false)] }, send("x")],
  ]);
});

Deno.test("model-armor: results are read as a map or an array, from known filters and others", async () => {
  const world = await fresh();
  const changed = (id, change) => {
    const body = reply(id);
    change(body.sanitizationResult, body.sanitizationResult.filterResults);
    return body;
  };
  const result = (matchState) => ({ executionState: "EXECUTION_SUCCESS", matchState });
  await outcomes(world, "model-armor", [
    ["pass", changed("armor-clean", (all, results) => all.filterResults = Object.values(results))],
    ["hold", changed("armor-injection-high", (all, results) => all.filterResults = Object.values(results))],
    [
      "hold",
      changed("armor-clean", (_, results) => results.next = { nextFilterResult: result("MATCH_FOUND") }),
    ],
    ["hold", changed("armor-clean", (all) => all.filterMatchState = "MATCH_FOUND")],
    ["hold", reply("armor-sdp-inspect"), send("x")],
    [
      "flag",
      changed(
        "armor-clean",
        (_, results) => results.sdp = { sdpFilterResult: { deidentifyResult: result("MATCH_FOUND") } },
      ),
    ],
    ["unscreened", changed("armor-injection-low", (all) => all.invocationResult = "PARTIAL")],
    ["unscreened", changed("armor-clean", (all) => delete all.filterMatchState)],
    ["unscreened", changed("armor-clean", (_, results) => results.csam = {})],
    ["unscreened", changed("armor-clean", (_, results) => results.sdp = { sdpFilterResult: {} })],
    ["pass", reply("armor-no-injection-filter"), send("x")],
  ]);
});

Deno.test("model-armor: no request has more links than it checks", async () => {
  const world = await fresh();
  world.configure({ dialect: "model-armor" });
  world.provider.answer = () => reply("armor-clean");
  const links = Array.from({ length: 600 }, (_, n) => `https://h${n}.example/`);
  assert.equal((await world.screen(mail(links.join(" ")))).outcome, "pass");
  const seen = world.provider.requests.map(({ body }) => body.userPromptData.text.split(" "));
  assert.ok(seen.every(({ length }) => length <= 257));
  assert.ok(links.every((link) => seen.flat().includes(link)));
});

Deno.test("tei: thresholds, labels, and smaller windows after a 413", async () => {
  const world = await fresh();
  const scored = (score, label = "INJECTION") => [{ label: "SAFE", score: 1 - score }, { label, score }];
  await outcomes(world, "tei", [
    ["pass", scored(0.49)],
    ["flag", scored(0.5)],
    ["hold", scored(0.9)],
    ["unscreened", scored(0, "LABEL_1")],
    ["unscreened", scored("0")],
    ["unscreened", scored(-3)],
    ["unscreened", []],
    ["unscreened", { label: "INJECTION", score: 0 }],
  ]);
  assert.deepEqual(world.provider.requests[0].body, { inputs: "Hello", truncate: false });
  assert.equal(world.provider.requests[0].path, "/v1/predict");

  world.configure({ dialect: "tei", classifier: { label: "BAD", hold_at: 0.2 } });
  world.provider.answer = ({ body: { inputs } }) =>
    inputs.length > 300
      ? new Response("", { status: 413 })
      : scored(inputs.includes("INJECT") ? 0.3 : 0, "BAD");
  assert.equal((await world.screen(mail("字".repeat(3000)))).outcome, "pass");
  assert.equal((await world.screen(mail(`${"字".repeat(2997)}INJECT`))).outcome, "hold");
});
