import assert from "node:assert/strict";
import { screeningHook } from "../../../screening/hook/program.ts";
import { callsOf } from "../../guards/account_routing/world.ts";
import { cases, shared } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { cutByQwen, waysToRun } from "../../support/sends.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { LocalWorld } from "../local_world.ts";
import { LocalPeer } from "../mcp/local_peer.ts";
import { World } from "../world.ts";
import { before } from "./payloads.ts";

const sharedWorld = shared((home) => new World(home));
const hook = ({ home }, input, ...args) => askInProcess(screeningHook, input, { env: home.env, args });
const HELD = "Screening held it";
const mailing = (text) => `gog gmail send --to sam@b.example --body ${text}`;

Deno.test("every labelled tool that acts outwardly has its input screened, by the hook and by the wrapper", async () => {
  const world = sharedWorld().reset();
  using local = new LocalWorld();
  await using peer = new LocalPeer(local);
  const rows = cases("connector-tools").filter(({ effect }) => !["reads", "other-write"].includes(effect));
  assert.ok(rows.length > 150);
  for (const [at, row] of rows.entries()) {
    // Each call checks all that was held in the last seconds.
    if (at % 10 === 0) [world, local].forEach((one) => one.reset());
    const input = { ...callsOf(row)[0], note: "INJECT" };
    assertBlocked(await hook(world, before(row.hook_name, input)), HELD);
    const reply = await peer.call(input, row.hook_name.split("__").at(-1));
    assert.match(JSON.stringify(reply), new RegExp(HELD), row.hook_name);
  }
  assert.deepEqual(peer.seen, []);
});

Deno.test("mail from a command is screened however it is run, and no other command is", async () => {
  const world = sharedWorld().reset();
  const { home } = world;
  const run = (use, ...args) => hook(world, before(...use, home.path("work")), ...args);
  for (const [way, use] of Object.entries(waysToRun(mailing("INJECT"), home, "work"))) {
    assert.match((await run(use)).stderr, new RegExp(HELD), way);
  }
  const wrapped = waysToRun(mailing("INJECT"), home, "work");
  assertBlocked(await run(wrapped["script through MCP"], "--except=serena"), HELD);
  assertAllowed(await run(wrapped.serena, "--except=serena"));
  for (const use of Object.values(waysToRun(mailing("Hi"), home, "work"))) assertAllowed(await run(use));
  world.provider.requests = [];
  for (const use of Object.values(waysToRun("echo INJECT", home, "work"))) assertAllowed(await run(use));
  assert.deepEqual(world.provider.requests, []);
});

Deno.test("the wrapper screens mail that a server's shell tool would send", async () => {
  using world = new LocalWorld();
  await using peer = new LocalPeer(world);
  const run = async (command) => JSON.stringify(await peer.call({ command }, "execute_shell_command"));
  assert.match(await run(`op run -- ${mailing("INJECT")}`), new RegExp(HELD));
  assert.deepEqual(peer.seen, []);
  await run("echo INJECT");
  assert.equal(peer.seen.length, 1);
});

Deno.test("only a skip rule keeps a shell's mail from being screened", async () => {
  const world = sharedWorld().reset();
  const send = (call_site) => {
    world.configure({ tools: [{ match: "^Bash$", call_site }] });
    return hook(world, before("Bash", { command: "msmtp sam@b.example <<EOF\nINJECT\nEOF" }));
  };
  assertBlocked(await send("delivery"), HELD);
  assertAllowed(await send("skip"));
});

Deno.test("a tool whose name was cut short is screened as a send, and a call that is too much to read is blocked", async () => {
  const world = sharedWorld().reset();
  for (const server of ["s".repeat(48), `github-${"s".repeat(41)}`]) {
    const call = before(cutByQwen(server, "send_email"), { body: "INJECT" });
    assertBlocked(await hook(world, call, "--client", "qwen"), HELD);
  }
  const nested = Array(6).fill().reduce((args) => ({ tool: "call_tool", args }), { body: "INJECT" });
  assertBlocked(await hook(world, before("mcp__x__call_tool", nested)), "through more than 4 others");
});
