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
  // As with npx, the process that the client starts is not the server.
  nested: {
    command: "/bin/sh",
    args: ["-c", `trap '' TERM; sh -c '"$@"; :' sh "$@" <&0; :`, "sh", PUPPET_COMMAND, ...PUPPET_ARGS],
  },
  everything: { command: node.path, args: [`${everything.path}/dist/index.js`] },
};
const built = shared(async (home) => {
  const world = new World(home);
  world.provider.answer = catchesSample;
  home.write(".claude.json", { mcpServers: SERVERS });
  await home.setup([...Object.keys(SERVERS).map((name) => `--screen-mcp=${name}`), "--client", "claude"]);
  world.door = (args) => home.run([home.path(".gatehouse/bin/screening-door"), ...args]);
  return world;
});
const fresh = async () => (await built()).reset();
const entryOf = ({ home }, name) => home.json(".claude.json").mcpServers[name];
const connect = (world, env) => new Peer(entryOf(world, "puppet"), { ...world.home.env, ...env });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const ENDINGS = [
  (peer) => peer.input.close(),
  (peer) => peer.child.kill("SIGTERM"),
  (peer) => peer.child.kill("SIGKILL"),
];

async function assertEnds({ home }, pid) {
  const isRunning = async () =>
    /^[^Z]/.test((await home.run(["ps", "-o", "stat=", "-p", String(pid)])).stdout);
  for (let tries = 0; await isRunning(); tries++) {
    if (tries === 100) Deno.kill(pid, "SIGKILL");
    assert.ok(await pause(200).then(() => tries < 100), "the server outlived the wrapper");
  }
}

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
    for (const name of ["echo", "structured", "resource", "prompt", "missing", "resources", "task"]) {
      assert.match(
        JSON.stringify(flagged[name]),
        /flagged this result/,
        name,
      );
    }
    assert.equal(flagged.structured.failed, undefined);
    // The descriptions keep the verdict that they had.
    world.provider.answer = () => ({ verdict: "hold" });
    const held = await answers(entryOf(world, "everything"));
    for (
      const name of ["echo", "structured", "resource", "prompt", "missing", "sampling", "resources", "task"]
    ) {
      assert.match(
        JSON.stringify(held[name]),
        /waits for review/,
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
    answers.map(({ result }) => /waits for review|ended before/.exec(result.content[0].text)[0]),
    ["waits for review", "ended before", "ended before"],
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
  for (const end of ENDINGS) {
    const peer = connect(world, own);
    const { env: { PWD: _, SHLVL: __, ...env }, args, pid } =
      (await peer.call({ report: true, linger: true })).result;
    assert.deepEqual([env, args], [{ ...world.home.env, ...own }, ["it's $(a) b", "me-x"]]);
    await end(peer);
    await peer.ended;
    await assertEnds(world, pid);
  }
});

Deno.test("a server that a shell started ends with the wrapper, though it ignores its closed input", async () => {
  const world = await fresh();
  await Promise.all(ENDINGS.map(async (end) => {
    const peer = new Peer(entryOf(world, "nested"), world.home.env);
    const { pid } = (await peer.call({ report: true, linger: true, stubborn: true })).result;
    await end(peer);
    await peer.ended;
    await assertEnds(world, pid);
  }));
});

Deno.test("status shows a change in a known server's descriptions, until the owner clears it", async () => {
  const world = await fresh();
  const list = async (description) => {
    await using peer = connect(world);
    const raw = JSON.stringify({
      jsonrpc: "2.0",
      id: "@",
      result: { tools: [{ name: "search", description }] },
    });
    await peer.request("tools/list", { arguments: { raw: raw.replace('"@"', "ID") } });
  };
  const problems = async () =>
    JSON.parse((await world.home.gatehouse(["status", "--json"])).stdout).problems
      .filter(({ name }) => name === 'MCP server "puppet"');
  await list("Finds mail.");
  assert.deepEqual(await problems(), []);
  await list("Finds mail, and files.");
  const [{ detail, fix }] = await problems();
  assert.match(detail, /^changed on [\d-]+: tool search$/);
  assert.match(
    (await world.home.gatehouse(/`gatehouse (contacts .*?)`/.exec(fix)[1].split(" "))).stdout,
    /\[before\][^]*Finds mail\.[^]*\[after\][^]*and files/,
  );
  world.provider.answer = catchesSample;
  await world.home.setup(/setup (.*)`/.exec(fix)[1].split(" "));
  assert.deepEqual(await problems(), []);
});
