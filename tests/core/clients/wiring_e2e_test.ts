import assert from "node:assert/strict";
import { settingsInPlugin } from "../../../cli/settings/plugin.ts";
import { exists } from "../../../core/lib/files.ts";
import { Home, SETTINGS } from "../../support/home.ts";

const NAMES = ["copilot", "opencode", "qwen", "cursor"];
const WORKSPACE = ["--workspace", "~=dana@acme.example"];

Deno.test("setup finds each client, doctor and status see its faults and gaps, and uninstall takes it out", async () => {
  using home = new Home();
  for (const folder of [".copilot", ".config/opencode", ".qwen"]) home.mkdir(folder);
  const theirs = { version: 1, hooks: { preToolUse: [{ command: "./mine.sh" }] } };
  home.write(SETTINGS.cursor, theirs);
  home.write(".copilot/mcp-config.json", {
    mcpServers: { ["long-".repeat(8)]: { command: "x" }, long: { command: "x" } },
  });
  home.write(".copilot/settings.json", { disabledHooks: ["a"] });
  await home.setup([
    ...WORKSPACE,
    "--bind-server",
    "long=dana@acme.example",
    "--hook",
    "session_end_checkpoint",
    "--hook",
    "bare_filename_detector",
  ]);

  const { failures, warnings } = await home.doctor();
  assert.equal(failures, "");
  for (
    const text of [
      /never run against/,
      /may cut its tools' names/,
      /taken for one to "long"/,
      /disabledHooks/,
    ]
  ) {
    assert.match(warnings, text);
  }
  const { guarded, gaps } = JSON.parse((await home.succeed(["status", "--json"])).stdout);
  assert.deepEqual(guarded[0].clients, NAMES);
  assert.deepEqual(gaps.map(({ detail }) => detail).filter((text) => text.includes("cannot run")), [
    "OpenCode cannot run session-end-checkpoint.",
    "Cursor cannot run bare-filename-detector.",
  ]);
  assert.doesNotMatch(home.read(SETTINGS.opencode), /session-end-checkpoint/);
  const printed = (await home.succeed(["wiring", "opencode"])).stdout;
  assert.match(printed, /^\/\/ Gatehouse's plugin for OpenCode/);
  assert.deepEqual(settingsInPlugin(printed), settingsInPlugin(home.read(SETTINGS.opencode)));

  home.write(SETTINGS.opencode, home.read(SETTINGS.opencode).replace("throw new", "new"));
  home.write(
    SETTINGS.cursor,
    home.read(SETTINGS.cursor).replace('"failClosed": true', '"failClosed": false'),
  );
  assert.match((await home.doctor()).failures, /not as setup writes it[^]*would let the call run/);
  await home.setup([]);
  assert.equal((await home.doctor()).failures, "");

  const { version: _, ...unversioned } = home.json(SETTINGS.copilot);
  home.write(SETTINGS.copilot, unversioned);
  assert.match((await home.doctor()).failures, /without "version": 1/);

  await home.succeed(["uninstall"]);
  const left = (folder) => [...Deno.readDirSync(home.path(folder))].map(({ name }) => name);
  // Only the plugin that was edited is worth a backup.
  assert.deepEqual([".copilot/hooks", ".config/opencode/plugins"].map(left), [[], [
    "gatehouse.js.gatehouse-backup",
  ]]);
  assert.deepEqual([home.json(SETTINGS.cursor), home.json(SETTINGS.qwen)], [theirs, {}]);
});

Deno.test("a later setup wires no client that the owner has not named, even if it guards none", async () => {
  using home = new Home();
  await home.gatehouse(["setup", "--form", "script", ...WORKSPACE]);
  home.mkdir(".cursor");
  await home.gatehouse(["setup", "--form", "script"]);
  assert.ok(!exists(home.path(SETTINGS.cursor)));
  assert.match((await home.doctor()).warnings, /installed, but not guarded: run `.*--client cursor`/);
});
