import assert from "node:assert/strict";
import { ROOT, shared } from "../../support/home.ts";
import { Peer, PUPPET_ARGS, PUPPET_COMMAND } from "../../support/mcp.ts";
import { npmPackage, program, testNeeding } from "../../support/needs.ts";
import { catchesSample } from "../../support/provider.ts";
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
