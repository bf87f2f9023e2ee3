import assert from "node:assert/strict";
import { muse } from "../../../core/clients/muse/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { cutByQwen, waysToRun } from "../../support/sends.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { GUEST, PERSONAL, UNNAMED, WORK, world } from "./world.ts";

Deno.test("a mail program is held to the account however it is run", async () => {
  const { home, configure, call } = world();
  configure({}, { connectors: { msmtp: { accounts: { [WORK]: WORK, [PERSONAL]: PERSONAL } } } });
  for (const program of ["gog gmail send --to a@b.example --account", "msmtp a@b.example -a"]) {
    for (const [way, use] of Object.entries(waysToRun(`${program} ${PERSONAL}`, home, "ws"))) {
      const result = await call(...use);
      assert.equal(result.code, 2, way);
      assertBlocked(result, `must act as ${WORK}`, PERSONAL);
    }
    for (const [way, use] of Object.entries(waysToRun(`${program} ${WORK}`, home, "ws"))) {
      assertAllowed(await call(...use), way);
    }
  }
});

Deno.test("a name that was cut short is taken for a send, unless its server is for something else", async () => {
  const { ws, ask, configure } = world();
  const use = (client, tool_name) => ask({ tool_name, tool_input: {}, cwd: ws }, ["--client", client]);
  configure();
  for (const length of [43, 47, 48, 60]) {
    assertBlocked(
      await use("qwen", cutByQwen("s".repeat(length), "draft_new_email")),
      UNNAMED,
      "shorter name",
    );
  }
  assertBlocked(await use("copilot", `${"s".repeat(61)}-se`), UNNAMED, "shorter name");
  assertAllowed(await use("qwen", cutByQwen(`github-${"s".repeat(41)}`, "create_issue")));
  assertAllowed(await use("qwen", "mcp__mail__list_messages_0a1b2c3"));
  assertAllowed(await use("claude", `mcp__${"s".repeat(60)}__list_messages`));
  configure({ bound_servers: ["s".repeat(48)] });
  assertAllowed(await use("qwen", cutByQwen("s".repeat(48), "send_email")));
});

Deno.test("a tool that the owner added is judged by the send that it runs, or else by its own arguments", async () => {
  const { configure, call } = world();
  const run = (tool_name) => call("mcp__x__execute-tool", { tool_name, parameters: { account: WORK } });
  configure({}, { gated_tools: ["execute-tool"] });
  assertAllowed(await run("send-mail"));
  assertBlocked(await run("list-mail"), UNNAMED);
  configure({}, { exempt_tools: ["execute-tool"] });
  assertAllowed(await call("mcp__x__execute-tool", { tool_name: "send-mail" }));
});

Deno.test("Muse Code's shell is bash, and its settings follow XDG_CONFIG_HOME", async () => {
  const { ws, ask, configure } = world();
  configure();
  const payload = { tool_name: "bash", tool_input: { command: `msmtp ${GUEST}` }, cwd: ws };
  assertBlocked(await ask(payload, ["--client", "muse"]), UNNAMED);
  const path = (env) => muse.settings.path(libraryHost({ HOME: "/h", ...env }));
  assert.deepEqual([path(), path({ XDG_CONFIG_HOME: "/x" })], [
    "/h/.config/muse/settings.json",
    "/x/muse/settings.json",
  ]);
});

Deno.test("Cursor's command runs in its tool_input.cwd", async () => {
  const { home, ws, ask, configure } = world();
  configure();
  const permission = async (cwd) => {
    const call = { tool_name: "Shell", tool_input: { command: `msmtp ${GUEST}`, cwd } };
    const payload = { hook_event_name: "preToolUse", workspace_roots: [home.mkdir("out")], ...call };
    return JSON.parse((await ask(payload, ["--client", "cursor"])).stdout).permission;
  };
  assert.equal(await permission(ws), "deny");
  assert.notEqual(await permission(home.path("out")), "deny");
});
