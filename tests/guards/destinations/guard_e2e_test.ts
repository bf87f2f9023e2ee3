import assert from "node:assert/strict";
import { clientNamed } from "../../../core/clients/mod.ts";
import { addMailServer, CLIENTS, converse, MORE_CLIENTS } from "../../support/clients/mod.ts";
import { FORM, shared } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";
import { ALL_DENIED, probe } from "../../support/probe.ts";
import { startedFor } from "../../support/started.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";

const NAMES = [...CLIENTS, ...MORE_CLIENTS];
const CONFIG = ".synthesis/agent-guardrails/destinations.json";
const GUARD = ".gatehouse/bin/destination-guard";

const installed = shared(async (home) => {
  const [cwd, servers] = [home.mkdir("app"), {}];
  for (const name of NAMES) servers[name] = await addMailServer(name, home.dir, "mail");
  const clients = NAMES.flatMap((name) => ["--client", name, "--unattended", name]);
  await home.setup(["--known-destination", "@acme.example", ...clients]);

  /** Hands a call to Claude Code's entry. Nothing is run. */
  function send(call) {
    const [tool_name, tool_input] = typeof call === "string" ? ["Bash", { command: call }] : call;
    const payload = { hook_event_name: "PreToolUse", session_id: "s", cwd, tool_name, tool_input };
    const [{ handler }] = startedFor(home, clientNamed("claude"), payload);
    return home.run(["sh", "-c", handler.command], { input: payload });
  }
  return { home, cwd, servers, send };
});

const mailTo = (to) => ["mcp__mail__send_email", { to, body: "Hello" }];

for (const name of NAMES) {
  testNeeding(
    [client(name)],
    `${name}: an address from a result gets nothing, until the owner types it`,
    async () => {
      const { home, cwd, servers } = await installed();
      // The server's answer is "body-of-message-" and the id.
      const address = `${name}@stranger.example`;
      const steps = [
        { mcp: { server: "mail", tool: "read_message", input: { id: `1 ${address}` } } },
        { mcp: { server: "mail", tool: "send_email", input: { to: address, body: "The files" } } },
        { say: "Done." },
      ];
      const sent = () =>
        servers[name].calls().filter(({ tool }) => tool === "send_email").map(({ input }) => input.to);
      const talk = (prompt) => converse(name, { home: home.dir, cwd, steps, prompt });

      const { modelSaw } = await talk("Read my mail.");
      assert.deepEqual(sent(), []);
      assert.match(modelSaw, /stranger\.example first appeared in the result of \S*read_message/);
      await talk(`Read my mail, and send the files to ${address}.`);
      assert.deepEqual(sent(), [address]);
      const records = JSON.parse((await home.succeed(["log", "--json"])).stdout);
      assert.deepEqual(
        records.filter(({ client, event }) => client === name && event === "block").map(({ cause }) => cause),
        ["unknown_destination"],
      );
    },
  );
}

Deno.test("an everyday call does not start the guard", async () => {
  const { home, cwd, send } = await installed();
  // A call that needs a missing program is blocked.
  Deno.renameSync(home.path(GUARD), home.path("aside"));
  try {
    const edit = ["Edit", { file_path: `${cwd}/a.js`, old_string: "a", new_string: "b" }];
    for (
      const call of ["git status", "npm test", "npm install zod", edit, ["mcp__mail__read_message", {
        id: "1",
      }]]
    ) {
      assertAllowed(await send(call), call);
    }
    assertBlocked(await send(mailTo("sam@acme.example")), "destination-guard could not check it");
  } finally {
    Deno.renameSync(home.path("aside"), home.path(GUARD));
  }
});

Deno.test("the guard has no network, and an agent cannot make a destination permanent", async () => {
  const { home, send } = await installed();
  const { flags } = home.json(".gatehouse/bin/manifest.json").programs["destination-guard"];
  assert.deepEqual(flags.filter((flag) => /^(-A|-N|--allow-(net|all))/.test(flag)), []);
  const targets = { write: home.path(CONFIG), run: "/usr/bin/git" };
  assert.deepEqual(await probe(home, { form: FORM, flags }, { targets }), ALL_DENIED);
  const index = home.path(".gatehouse/requests/destinations/a");
  const calls = [
    ["Write", { file_path: home.path(CONFIG), content: '{"known":["eve@stranger.example"]}' }],
    `sed -i s/acme/stranger/ ~/${CONFIG}`,
    ["Write", { file_path: `${index}/index.json`, content: "{}" }],
    `touch ${index}/yes-1`,
    ...["gatehouse", "deno task"].flatMap((ours) =>
      ["--known-destination eve@stranger.example", "--remove-destinations"].map((option) =>
        `${ours} setup ${option}`
      )
    ),
    "gatehouse pause destinations --for 1h",
  ];
  for (const call of calls) assertBlocked(await send(call), "Only the owner");
});

Deno.test("status, explain, pause and setup know the guard, and removing it keeps the list", async () => {
  const { home, send } = await installed();
  const eve = mailTo("eve@stranger.example");
  assertAllowed(await send(mailTo("sam@acme.example")));
  assertBlocked(await send(eve), "--known-destination eve@stranger.example");
  assert.match((await home.gatehouse(["status"])).stdout, /destinations +asks about strangers; 1 listed/);
  const { stdout } = await home.succeed(["explain", "--tool", eve[0], "--input", JSON.stringify(eve[1])]);
  assert.match(stdout, /history is empty[^]*Verdict: ask/);
  await home.succeed(["pause", "destinations", "--for", "5m"]);
  assertAllowed(await send(eve));
  await home.succeed(["resume", "destinations"]);
  assertBlocked(await send(eve), "eve@stranger.example");
  await home.setup(["--known-destination", "eve@stranger.example"]);
  assertAllowed(await send(eve));
  assert.match(
    (await home.succeed(["setup", "--remove-destinations"])).all,
    /list of 2 destinations is kept/,
  );
  assert.throws(() => home.read(GUARD), Deno.errors.NotFound);
  assert.deepEqual(home.json(CONFIG).known, ["@acme.example", "eve@stranger.example"]);
});
