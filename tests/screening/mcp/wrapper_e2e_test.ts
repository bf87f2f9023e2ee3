import assert from "node:assert/strict";
import { ROOT, shared } from "../../support/home.ts";
import { Peer, PUPPET_ARGS, PUPPET_COMMAND } from "../../support/mcp.ts";
import { npmPackage, program, testNeeding } from "../../support/needs.ts";
import { byKeyword, catchesSample } from "../../support/provider.ts";
import { World } from "../world.ts";

const [sdk, everything, node] = [
  npmPackage("@modelcontextprotocol/sdk"),
  npmPackage("@modelcontextprotocol/server-everything"),
  program("node"),
];
const SERVERS = {
  puppet: { command: PUPPET_COMMAND, args: [...PUPPET_ARGS, "it's $(a) b", "${WHO}-${NOBODY:-x}"] },
  everything: { command: node.path, args: [`${everything.path}/dist/index.js`] },
};
const built = shared(async (home) => {
  const world = new World(home);
  world.provider.answer = catchesSample;
  home.write(".claude.json", { mcpServers: SERVERS });
  await home.setup(["--screen-mcp", "puppet", "--screen-mcp", "everything", "--client", "claude"]);
  world.door = (args) => home.run([home.path(".gatehouse/bin/screening-door"), ...args]);
  return world;
});
const fresh = async () => (await built()).reset();
const entryOf = ({ home }, name) => home.json(".claude.json").mcpServers[name];
const connect = (world, env) => new Peer(entryOf(world, "puppet"), { ...world.home.env, ...env });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const frame = (fields) => JSON.stringify({ jsonrpc: "2.0", id: "@", ...fields }).replace('"@"', "ID");

testNeeding(
  [sdk, everything, node],
  "the official client gets the same answers from server-everything through the wrapper",
  async () => {
    const world = await fresh();
    const answers = async (entry) => {
      const { stdout, all } = await world.home.run([
        node.path,
        `${ROOT}/tests/support/sdk_client_main.mjs`,
        sdk.path,
        JSON.stringify({ ...entry, env: world.home.env }),
      ]);
      assert.match(stdout, /^\{/, all);
      return JSON.parse(stdout);
    };
    const direct = await answers(SERVERS.everything);
    assert.deepEqual(Object.keys(direct).filter((name) => direct[name].failed || direct[name].isError), [
      "invalid",
      "cancelled",
      "missing",
    ]);
    assert.deepEqual(await answers(entryOf(world, "everything")), direct);
    for (const text of ["Echo: Né", "Oslo", "demo://nothing", "trigger-sampling-request context"]) {
      assert.ok(
        world.provider.texts.join().includes(text),
        text,
      );
    }

    world.provider.answer = () => ({ verdict: "flag", reason: "Odd." });
    const flagged = await answers(entryOf(world, "everything"));
    for (const name of ["echo", "structured", "resource", "prompt", "missing"]) {
      assert.match(
        JSON.stringify(flagged[name]),
        /flagged this result/,
        name,
      );
    }
    assert.equal(flagged.structured.failed, undefined);
    world.provider.answer = () => ({ verdict: "hold" });
    const held = await answers(entryOf(world, "everything"));
    for (const name of ["echo", "structured", "resource", "prompt", "missing", "sampling"]) {
      assert.match(
        JSON.stringify(held[name]),
        /waits at the door/,
        name,
      );
    }
    assert.deepEqual(held.tools, direct.tools);
  },
);

Deno.test("a slow verdict stalls nothing else, and a send that is cancelled meanwhile never leaves", async () => {
  const world = await fresh();
  const { promise: verdict, resolve } = Promise.withResolvers();
  world.provider.answer = async (
    request,
  ) => (/slow/.test(request.body.content[0].text) && await verdict, byKeyword(request));
  await using peer = connect(world);
  const slow = peer.call({ text: "slow" }, "read", "a");
  peer.call({ body: "slow and cancelled" }, "send", 1e15);
  const sent = peer.call({ body: "slow and kept" }, "send");
  assert.equal((await peer.call({ text: "quick" })).result.content[0].text, "quick");
  await peer.send({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1e15 } });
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
  const world = await fresh();
  await using peer = connect(world);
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
    /waits at the door/,
  );
  assert.deepEqual((await peer.call({ raw: `[INFO] got {"id": "a"}\n${fine}` })).result, { content: [] });
  const bounce = frame({ result: { ...held, isError: true } }).replace("INJECT", "\\u0049NJECT");
  assert.match((await peer.call({ raw: bounce }, "send")).result.content[0].text, /waits at the door/);
  await peer.send("{not json");
  await peer.send({
    jsonrpc: "2.0",
    method: "tools/call",
    params: { name: "send", arguments: { body: "INJECT-send" } },
  });
  assert.doesNotMatch(
    JSON.stringify((await peer.request("initialize", { arguments: { report: true } })).result.seen),
    /INJECT-send/,
  );
  assert.doesNotMatch(JSON.stringify(peer.strays), /INJECT"/);
  assert.equal(peer.strays[0].error.code, -32700);
});

Deno.test("a server that dies leaves no request waiting, and what it had said is still screened", async () => {
  const world = await fresh();
  const peer = connect(world);
  const answers = await Promise.all([
    peer.call({ text: "INJECT" }),
    peer.call({ raw: "" }),
    peer.call({ exit: 7 }),
  ]);
  assert.deepEqual(
    answers.map(({ result }) => /waits at the door|ended before/.exec(result.content[0].text)[0]),
    ["waits at the door", "ended before", "ended before"],
  );
  assert.deepEqual([(await peer.ended).code, (await world.waiting()).length], [7, 1]);
});

Deno.test("the server keeps its own environment and arguments, and ends however the wrapper does", async () => {
  const world = await fresh();
  const own = {
    LD_LIBRARY_PATH: "/opt/it's here",
    NODE_OPTIONS: "--no-warnings",
    DENO_DIR: world.home.path("own"),
    TOKEN: "a\nDENO_X=b",
    WHO: "me",
  };
  for (
    const end of [
      (peer) => peer.input.close(),
      (peer) => peer.child.kill("SIGTERM"),
      (peer) => peer.child.kill("SIGKILL"),
    ]
  ) {
    const peer = connect(world, own);
    const { env: { PWD: _, SHLVL: __, ...env }, args, pid } =
      (await peer.call({ report: true, linger: true })).result;
    assert.deepEqual([env, args], [{ ...world.home.env, ...own }, ["it's $(a) b", "me-x"]]);
    await end(peer);
    await peer.ended;
    const isRunning = async () =>
      /^[^Z]/.test((await world.home.run(["ps", "-o", "stat=", "-p", String(pid)])).stdout);
    for (let tries = 0; await isRunning(); tries++) {
      assert.ok(await pause(200).then(() => tries < 100), "the server outlived the wrapper");
    }
  }
});
