import assert from "node:assert/strict";
import { providerGrants, secretVariables } from "../../../screening/lib/grants.ts";
import { DIALECTS, dialectsThat } from "../../../screening/providers/dialects.ts";
import { keyInHeader } from "../../../screening/providers/lib/auth.ts";
import { cases } from "../../support/home.ts";
import { LocalWorld } from "../local_world.ts";
import { KEY, mail } from "../world.ts";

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
  using world = new LocalWorld();
  assert.ok(ROWS.length > 20);
  for (const { id, dialect, status, body, expect } of ROWS) {
    world.configure({ dialect, ...(status === 503 && { timeout_ms: 90 }) });
    world.provider.answer = () =>
      new Response(typeof body === "string" ? body : JSON.stringify(body), { status });
    const action = expect === "pass" || expect === "flag" ? "deliver" : "hold";
    assert.equal((await world.screen(mail("Hello"))).both, `${expect} ${action}`, id);
  }
});

Deno.test("native: the provider gets the v1 request, the policy and the key", async () => {
  using world = new LocalWorld();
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
  using world = new LocalWorld();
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
  using world = new LocalWorld();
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
  using world = new LocalWorld();
  world.configure({ dialect: "model-armor" });
  world.provider.answer = () => reply("armor-clean");
  const links = Array.from({ length: 600 }, (_, n) => `https://h${n}.example/`);
  assert.equal((await world.screen(mail(links.join(" ")))).outcome, "pass");
  const seen = world.provider.requests.map(({ body }) => body.userPromptData.text.split(" "));
  assert.ok(seen.every(({ length }) => length <= 257));
  assert.ok(links.every((link) => seen.flat().includes(link)));
});

Deno.test("tei: thresholds, labels, and smaller windows after a 413", async () => {
  using world = new LocalWorld();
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

Deno.test("a dialect claims its vendor's hosts and no others", () => {
  const claiming = (host) => dialectsThat(({ hosts }) => hosts?.test(host)).join();
  const hosts = ["modelarmor.eu.rep.googleapis.com", "api.lakera.ai", "api.lakera.ai.example", "localhost"];
  assert.deepEqual(hosts.map(claiming), ["model-armor", "lakera", "", ""]);
});

Deno.test("with a key, each dialect is granted its provider and that variable alone", () => {
  using world = new LocalWorld();
  const { host } = world.socket();
  for (const dialect of Object.keys(DIALECTS)) {
    world.configure({ dialect });
    const { net, env, ...others } = providerGrants(host);
    assert.deepEqual([net, env, Object.values(others).flat()], [[new URL(world.provider.url).host], [
      "SCREENING_KEY",
    ], []]);
    assert.deepEqual(secretVariables(host), env);
  }
});

Deno.test("each dialect says what to check after an error, and records its body", async () => {
  using world = new LocalWorld();
  for (
    const [dialect, status, hint] of [
      ["native", 403, /credential_env/],
      ["tei", 401, /credential_env/],
      ["lakera", 401, /this region/],
      ["model-armor", 403, /modelarmor\.user/],
      ["model-armor", 404, /template's name/],
    ]
  ) {
    world.configure({ dialect });
    world.provider.answer = () => Response.json({ error: status }, { status });
    assert.match((await world.screen(mail("Hi"))).reason, hint);
    assert.deepEqual(world.audit().at(-1).detail, { error: status });
  }
});

Deno.test("the header, what counts as too long and what is recorded are the dialect's to say", async () => {
  using world = new LocalWorld();
  using restore = new DisposableStack();
  restore.adopt(DIALECTS.native, (native) => DIALECTS.native = native);
  DIALECTS.native = {
    ...DIALECTS.native,
    auth: [keyInHeader("x-key")],
    readError: ({ body }) => ({ reason: "it is too long", fault: body.code }),
    recorded: ({ status }) => ({ status }),
  };
  world.provider.answer = ({ body }) =>
    body.content[0].text.length > 100
      ? Response.json({ code: "too_long" }, { status: 400 })
      : { verdict: "pass", detail: body };
  assert.equal((await world.screen(mail("x".repeat(150)))).outcome, "pass");
  const { headers } = world.provider.requests[0];
  assert.deepEqual([headers["x-key"], headers.authorization, world.audit()[0].detail], [KEY, undefined, {
    status: 200,
  }]);
});
