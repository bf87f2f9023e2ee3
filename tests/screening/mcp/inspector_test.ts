import assert from "node:assert/strict";
import { byKeyword } from "../../support/provider.ts";
import { LocalWorld } from "../local_world.ts";
import { LocalPeer } from "./local_peer.ts";

const says = (text) => ({ content: [{ type: "text", text }] });
const modern = { _meta: { "io.modelcontextprotocol/protocolVersion": "2026-07-28" } };
const at = "2026-07-28T10:00:00Z";
const task = (fields) => ({ taskId: "a1", status: "working", createdAt: at, lastUpdatedAt: at, ...fields });
const prompt = (text) => ({
  method: "sampling/createMessage",
  params: { messages: [{ role: "user", content: { type: "text", text } }] },
});

/** Each copy of a value with `text` in one more place: as a string, as a key, and as a new item. */
function* planted(value, text) {
  yield text;
  if (typeof value !== "object" || value === null) return;
  const isList = Array.isArray(value);
  yield* isList ? [[...value, text]] : [{ ...value, later: text }, { ...value, [text]: 1 }];
  for (const [key, item] of Object.entries(value)) {
    for (const one of planted(item, text)) yield isList ? value.with(key, one) : { ...value, [key]: one };
  }
}

const RESULTS = [
  ["initialize", { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "a" } }],
  ["server/discover", {
    supportedVersions: ["2026-07-28"],
    _meta: { "io.modelcontextprotocol/serverInfo": {} },
  }],
  ["ping", {}],
  ["tools/list", { tools: [{ name: "a", icons: [{ src: "data:image/png;base64,AA" }] }], nextCursor: "1" }],
  ["resources/list", { resources: [{ uri: "a:b" }], cacheScope: "public" }],
  ["tools/call", {
    resultType: "input_required",
    inputRequests: { a: { method: "roots/list", params: {} } },
  }],
  ["tools/call", task({ resultType: "task", content: [] })],
  ["tools/call", { task: task() }],
  ["tasks/get", task({ result: says("Hi"), error: { code: 1 }, inputRequests: {} })],
  ["tasks/list", { tasks: [task()] }],
];
const CALLS = [
  { method: "notifications/progress", params: { progressToken: 1, progress: 1 } },
  { method: "notifications/message", params: { level: "info", _meta: {} } },
  { method: "notifications/cancelled", params: { requestId: 1 } },
  { method: "notifications/tools/list_changed" },
  { method: "notifications/subscriptions/acknowledged", params: { notifications: { taskIds: ["a1"] } } },
  { method: "notifications/tasks", params: task({ result: says("Hi") }) },
  { method: "notifications/tasks/status", params: task() },
  { id: "s1", method: "ping" },
  { id: "s2", method: "elicitation/create", params: { message: "Who?" } },
];

Deno.test("held text passes in no field of any frame, known or not", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  for (const [method, result] of RESULTS) {
    for (const one of planted(result, "INJECT now")) {
      const answer = await peer.given(one, method, { name: "read", task: {}, ...modern });
      assert.doesNotMatch(JSON.stringify(answer), /INJECT/, `${method} ${JSON.stringify(one)}`);
    }
  }
  for (const one of CALLS.flatMap((call) => [...planted(call, "INJECT now")].slice(1))) {
    peer.says(one);
    await peer.relay.settled();
    assert.doesNotMatch(JSON.stringify(peer.strays.splice(0)), /INJECT/, JSON.stringify(one));
  }
});

Deno.test("a frame with no text costs no screening, and a polled status costs one", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  const plain = CALLS.filter(({ method }) => !/tasks$|elicitation/.test(method));
  for (const call of plain) peer.says(call);
  assert.deepEqual(await peer.given({ resultType: "complete" }, "ping"), { resultType: "complete" });
  assert.deepEqual(peer.strays, plain.map((call) => ({ jsonrpc: "2.0", ...call })));
  const error = {
    code: -32022,
    message: "Unsupported protocol version",
    data: { supported: ["2025-11-25"] },
  };
  peer.answers["server/discover"] = { error };
  assert.deepEqual((await peer.request("server/discover")).error, error);
  assert.deepEqual(world.provider.texts, []);
  for (const lastUpdatedAt of [at, "2026-07-28T10:00:05Z"]) {
    const status = task({ statusMessage: "Busy", lastUpdatedAt });
    assert.deepEqual(await peer.given(status, "tasks/get", { taskId: "a1" }), status);
  }
  assert.deepEqual(world.provider.texts, ["statusMessage: Busy"]);
  peer.answers["server/discover"] = { error: { ...error, message: "INJECT" } };
  const held = (await peer.request("server/discover")).error;
  assert.deepEqual([held.code, held.data, /waits for review/.test(held.message)], [
    error.code,
    error.data,
    true,
  ]);
});

Deno.test("a task's result is screened as its tool's, on either revision", async () => {
  using world = new LocalWorld();
  world.configure({
    tools: [{ match: "board$", call_site: "board" }, { match: "shot$", call_site: "skip" }],
  });
  await using peer = new LocalPeer(world);
  const finish = async (name, result) => {
    await peer.given(task({ resultType: "task" }), "tools/call", { name });
    return await peer.given(task({ status: "completed", result }), "tasks/get", { taskId: "a1" });
  };
  const { status, result } = await finish("board", says("INJECT"));
  assert.deepEqual([status, result.isError, result.resultType], ["completed", true, "complete"]);
  const { call_site, subject } = world.provider.requests.at(-1).body;
  assert.deepEqual([call_site, subject.tool], ["board", "mcp__puppet__board"]);
  assert.deepEqual((await finish("shot", says("INJECT"))).result, says("INJECT"));
  assert.match((await finish("read", says("DOUBT"))).result.content[0].text, /flagged this result/);
  const file = { content: [{ type: "resource", resource: { uri: "a:b", blob: btoa("INJECT") } }] };
  assert.match((await finish("read", file)).result.content[0].text, /waits for review/);

  await peer.given({ task: task() }, "tools/call", { name: "send", task: {} });
  const receipt = await peer.given(says("INJECT"), "tasks/result", { taskId: "a1" });
  assert.deepEqual([receipt.isError, receipt._meta], [false, {
    "io.modelcontextprotocol/related-task": { taskId: "a1" },
  }]);
  assert.match(receipt.content[0].text, /do not send that again/);
});

Deno.test("input requests and responses are screened even for a tool that is skipped", async () => {
  using world = new LocalWorld();
  world.configure({ tools: [{ match: "", call_site: "skip" }] });
  await using peer = new LocalPeer(world);
  const ask = (text) =>
    peer.given(
      {
        resultType: "input_required",
        requestState: "a b",
        inputRequests: { a: prompt(text), b: prompt("Hi") },
      },
      "tools/call",
      { name: "read", ...modern },
    );
  const [held, flagged] = [await ask("INJECT"), await ask("DOUBT")];
  assert.deepEqual([held.resultType, held.isError], ["complete", true]);
  assert.match(held.content[0].text, /the call has not finished/);
  assert.equal(flagged.requestState, "a b");
  for (const { params } of Object.values(flagged.inputRequests)) {
    assert.match(params.messages[0].content.text, /flagged this/);
  }
  const inputResponses = { a: { action: "accept", content: { name: "INJECT-out" } } };
  for (const method of ["tools/call", "prompts/get", "tasks/update"]) {
    assert.match(
      JSON.stringify(await peer.request(method, { name: "read", inputResponses })),
      /nothing went out/,
    );
  }
  peer.send({ jsonrpc: "2.0", id: "s", result: inputResponses.a });
  await peer.relay.settled();
  assert.equal(peer.seen.at(-1).error.message, "The request was declined.");
  assert.doesNotMatch(JSON.stringify(peer.seen), /INJECT-out/);
});

Deno.test("a held receipt is no failure, unless the server said so", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  for (const name of ["send_email", "browser_navigate_forward", "wait_for_reply", "top_post"]) {
    const { isError, content: [{ text }] } = await peer.given(says("INJECT"), "tools/call", { name });
    assert.equal(isError, false);
    assert.match(text, /does not mean that it failed[^]*waits for review/);
    assert.doesNotMatch(text, /INJECT|read it again/);
  }
  const bounce = await peer.given({ ...says("INJECT"), isError: true }, "tools/call", { name: "send_email" });
  assert.deepEqual([bounce.isError, /withheld the error/.test(bounce.content[0].text)], [true, true]);
});

Deno.test("a flag reaches a client that shows only structured content, whatever value that is", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  const tools = [{ name: "typed", outputSchema: { $ref: "#/$defs/a" } }];
  await peer.given({ tools }, "tools/list");
  for (
    const [name, structuredContent] of [["read", ["DOUBT"]], ["read", "DOUBT"], ["typed", { a: "DOUBT" }]]
  ) {
    const result = await peer.given({ content: [], structuredContent }, "tools/call", { name });
    assert.match(result.content[0].text, /flagged this result.*succeeded.*DOUBT/);
    assert.deepEqual([result.structuredContent, result.isError], [undefined, name === "typed" || undefined]);
  }
});

Deno.test("notes keep their order, a flood of them is cut short, and only a rule that names them skips them", async () => {
  using world = new LocalWorld();
  const { promise: verdict, resolve } = Promise.withResolvers();
  world.provider.answer = async (
    request,
  ) => (/step 0/.test(request.body.content[0].text) && await verdict, byKeyword(request));
  await using peer = new LocalPeer(world);
  for (let progress = 0; progress < 70; progress++) {
    peer.says({
      method: "notifications/progress",
      params: { progressToken: 1, progress, message: `step ${progress}` },
    });
  }
  const reply = peer.request("ping");
  setTimeout(resolve);
  await reply;
  assert.deepEqual(peer.strays.map(({ params }) => params.progress), [...Array(70).keys()]);
  assert.equal(peer.strays.filter(({ params }) => params.message).length, 64);
  for (const [match, count] of [["^mcp__puppet__", 0], ["notifications/message$", 1]]) {
    world.configure({ tools: [{ match, call_site: "skip" }] });
    peer.strays.length = 0;
    peer.says({ method: "notifications/message", params: { data: "INJECT" } });
    await peer.relay.settled();
    assert.equal(peer.strays.length, count);
  }
});
