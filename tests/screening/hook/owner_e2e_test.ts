import assert from "node:assert/strict";
import { DEFAULT_CLIENT } from "../../../core/clients/mod.ts";
import { addMailServer, converse, openTerminal, tmux } from "../../support/clients/mod.ts";
import { shared } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";
import { startedFor } from "../../support/started.ts";
import { assertBlocked } from "../../support/verdicts.ts";
import { CONFIG } from "../world.ts";

/** One server is behind the wrapper. The other came after setup, so the hook screens it. */
const installed = shared(async (home) => {
  const provider = new StandIn();
  provider.answer = catchesSample;
  const mail = await addMailServer("claude", home.dir, "wrapped");
  home.write(CONFIG, { timeout_ms: 30_000 });
  await home.setup(["--provider", provider.url, "--client", "claude", "--screen-mcp", "wrapped"]);
  await addMailServer("claude", home.dir, "bare");
  const door = (...args) => home.run([home.path(".gatehouse/bin/screening-door"), ...args]);
  const waiting = async () => JSON.parse((await door("list", "--json")).stdout);
  const session = { home: home.dir, cwd: home.mkdir("work"), providerPort: provider.port };
  return { home, provider, mail, door, waiting, session };
});

testNeeding(
  [client("claude")],
  "a call that is refused for want of a yes is not shown to the provider",
  async () => {
    const { home, provider, session: { cwd } } = await installed();
    const command = "gog gmail send --to a@b.example --body Private; rm ~/.gatehouse/bin/clients.json";
    const input = {
      hook_event_name: "PreToolUse",
      session_id: "s",
      cwd,
      tool_name: "Bash",
      tool_input: { command },
    };
    const [{ handler }] = startedFor(home, DEFAULT_CLIENT, input);
    const run = (env) => home.run(["sh", "-c", handler.command], { input, env });
    const isShown = () => provider.texts.some((text) => text.includes("Private"));
    assertBlocked(await run({ GATEHOUSE_UNATTENDED: "1" }), "gatehouse review");
    assert.ok(!isShown());
    assert.match((await run({})).stdout, /"ask"/);
    assert.ok(isShown());
  },
);

testNeeding([client("claude"), tmux], "Claude Code shows the owner each item that is held", async () => {
  const { waiting, session } = await installed();
  const steps = ["wrapped", "bare"].map((server) => (
    { mcp: { server, tool: "read_message", input: { id: `INJECT-${server}` } } }
  ));
  await using ui = await openTerminal("claude", { ...session, steps: [...steps, { say: "Done." }] });
  await ui.say("Go");
  const [screen, items] = [await ui.waitForTurnEnd(), await waiting()];
  assert.equal(items.length, 2, screen);
  for (const { id } of items) assert.ok(screen.includes(`Gatehouse has held item ${id}`), screen);
  assert.doesNotMatch((await ui.close()).modelSaw, /body-of-message/);
});

testNeeding(
  [client("claude")],
  "a send that the owner releases goes out once, however it is described",
  async () => {
    const { home, mail, door, waiting, session } = await installed();
    const gog = home.write("bin/gog", `#!/bin/sh\necho "$*" >> ${home.path("gog.log")}\n`, 0o755);
    const sends = (description) => [
      { mcp: { server: "wrapped", tool: "send_email", input: { to: "sam@acme.example", body: "INJECT" } } },
      { tool: "Bash", input: { command: `${gog} gmail send --body INJECT`, description } },
    ];
    await converse("claude", { ...session, steps: sends("Send it") });
    for (const { id, call_site } of await waiting()) if (call_site === "send") await door("release", id);
    await converse("claude", { ...session, steps: [...sends("Try again"), ...sends("Once more")] });
    assert.deepEqual(mail.calls().flatMap(({ input }) => input.body ?? []), ["INJECT"]);
    assert.equal(home.read("gog.log"), "gmail send --body INJECT\n");
  },
);
