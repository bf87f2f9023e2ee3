import assert from "node:assert/strict";
import { byKeyword } from "../../support/provider.ts";
import { LocalWorld } from "../local_world.ts";
import { LocalPeer } from "./local_peer.ts";

const frame = (fields) => JSON.stringify({ jsonrpc: "2.0", id: "@", ...fields }).replace('"@"', "ID");

Deno.test("a slow verdict stalls nothing else, and a send that is cancelled meanwhile never leaves", async () => {
  using world = new LocalWorld();
  const { promise: verdict, resolve } = Promise.withResolvers();
  world.provider.answer = async (
    request,
  ) => (/slow/.test(request.body.content[0].text) && await verdict, byKeyword(request));
  await using peer = new LocalPeer(world);
  const slow = peer.call({ text: "slow" }, "read", "a");
  peer.call({ body: "slow and cancelled" }, "send", 1e15);
  const sent = peer.call({ body: "slow and kept" }, "send");
  assert.equal((await peer.call({ text: "quick" })).result.content[0].text, "quick");
  peer.send({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1e15 } });
  await peer.request("ping");
  resolve();
  assert.deepEqual(await slow, {
    jsonrpc: "2.0",
    id: "a",
    result: { content: [{ type: "text", text: "slow" }] },
  });
  await sent;
  const { seen } = (await peer.call({ report: true })).result;
  assert.deepEqual(seen.flatMap(({ params }) => params?.arguments?.body ?? params?.requestId ?? []), [
    1e15,
    "slow and kept",
  ]);
});

Deno.test("no frame, however malformed, carries held text or goes unanswered", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  const held = { content: [{ type: "text", text: "INJECT" }] };
  const fine = frame({ result: { content: [] } });
  for (
    const raw of [
      frame({ result: "INJECT" }),
      frame({ result: [held] }),
      frame({}),
      frame({ result: held }).slice(0, -2),
      `[${frame({ result: held })}]`,
      frame({ result: held }).replace("ID", '"ID"'),
      frame({ method: "notifications/message", result: held }),
      frame({ result: held, error: { code: 1, message: "Fine" } }),
      frame({ error: { code: -32601, message: "Method not found", data: "INJECT" } }),
      frame({ result: held, error: null }),
      frame({ id: undefined, error: { code: -32600, message: "INJECT" } }),
      frame({ id: null, error: { code: -32700, message: "INJECT" } }),
      frame({ result: {}, extra: "INJECT" }),
      `{"id":ID,"result":${JSON.stringify(held)},"result":{}}`,
      `{"id":ID,"result":{"a":${"[".repeat(1e5)}"INJECT"${"]".repeat(1e5)}}}`,
      `A log line: INJECT\n${fine}\n${frame({ result: held })}`,
      `${frame({ id: 999, result: held })}\n${fine}`,
      `${frame({ id: "s", method: "sampling/createMessage", params: { systemPrompt: "INJECT" } })}\n${fine}`,
    ]
  ) assert.doesNotMatch(JSON.stringify(await peer.call({ raw })), /INJECT/, raw.slice(0, 200));
  assert.match(
    (await peer.request("tasks/result", { arguments: { text: "INJECT" } })).error.message,
    /waits for review/,
  );
  assert.deepEqual((await peer.call({ raw: `[INFO] got {"id": "a"}\n${fine}` })).result, { content: [] });
  const bounce = frame({ result: { ...held, isError: true } }).replace("INJECT", "\\u0049NJECT");
  assert.match((await peer.call({ raw: bounce }, "send")).result.content[0].text, /waits for review/);
  peer.send("{not json");
  peer.send({
    jsonrpc: "2.0",
    method: "tools/call",
    params: { name: "send", arguments: { body: "INJECT-send" } },
  });
  await peer.relay.settled();
  assert.doesNotMatch(JSON.stringify(peer.seen), /INJECT-send/);
  assert.doesNotMatch(JSON.stringify(peer.strays), /INJECT"/);
  assert.equal(peer.strays[0].error.code, -32700);
});

Deno.test("a server's log line is dropped whatever its keys, and the real answer arrives", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  for (
    const line of [
      '{"level":"info","id":ID,"msg":"working"}',
      '{"id":ID,"msg":"working"}',
      '{"level":50,"id":ID,"error":{"code":1,"message":"retrying"}}',
      '{"id":ID,"result":"ok"}',
      '{"id":ID,"method":"tools/call","ms":3}',
      '{"id":ID,"msg":"working"} in 3 ms',
      '{"id":null,"error":"no cache"}',
      '[{"id":ID},{"id":2}]',
    ]
  ) {
    const { result } = await peer.call({ raw: `${line}\n${frame({ result: { content: [] } })}` });
    assert.deepEqual([result, peer.strays], [{ content: [] }, []], line);
    assert.match(peer.warnings.pop(), /dropped a line/);
  }
});

Deno.test("a file's base64 is decoded whatever its line breaks, and one that cannot be is unreadable", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  const told = async (block) =>
    JSON.stringify(await peer.call({ raw: frame({ result: { content: [block] } }) }));
  const file = (blob) => ({ type: "resource", resource: { uri: "a:b", mimeType: "text/plain", blob } });
  const lines = (text, end) => btoa(text).replace(/.{1,8}/g, `$&${end}`);
  for (const end of ["\n", "\r\n", " "]) {
    assert.match(await told(file(lines("Some INJECT text", end))), /Screening held it/);
    assert.doesNotMatch(await told(file(lines("Some plain text", end))), /withheld/);
    assert.match(
      await told({ type: "image", mimeType: "image/png", data: lines("pixels", end) }),
      /an image/,
    );
  }
  assert.match(await told(file(`${btoa("Some INJECT text")}!*`)), /cannot read/);
  assert.match(await told({ type: "image", mimeType: "image/png", data: "data:,AAAA" }), /an image/);
  const own = { type: "text", text: "", mimeType: "text/plain", data: "Two plain\nlines", blob: "" };
  assert.doesNotMatch(await told(own), /withheld/);
});
