import assert from "node:assert/strict";
import { settingsText } from "../../../../cli/settings/plugin.ts";
import { clientNamed } from "../../../../core/clients/mod.ts";
import { Home } from "../../../support/home.ts";

const EVENT = "tool.execute.before";

/** What the plugin throws at a shell call, when its one entry is this. */
async function refusal(entry, matcher = "^bash$") {
  using home = new Home();
  const hooks = { [EVENT]: [{ matcher, hooks: [{ timeout: 60, ...entry }] }] };
  const { Gatehouse } = await import(
    home.write("plugin.js", settingsText({ hooks }, clientNamed("opencode")))
  );
  const plugin = await Gatehouse({ directory: home.dir });
  const call = plugin[EVENT]({ tool: "bash" }, { args: { command: "x".repeat(1e6) } });
  return await call.then(() => "", ({ message }) => message);
}

const options = { sanitizeOps: false, sanitizeResources: false };

Deno.test(
  "the plugin blocks when a guard is missing, crashes, babbles or hangs, and not when a hook does",
  options,
  async () => {
    const rubbish = ["{", "null", "[]", "7", '{"error":1}', '{"decision":"block"}'].map((text) =>
      `echo '${text}'`
    );
    const failures = ["/no/such/guard", "kill -9 $$", "exit 1", ...rubbish].map((command) => ({
      command,
    }));
    for (const entry of [...failures, { command: "sleep 600", timeout: 0.05 }]) {
      assert.match(await refusal({ ...entry, onFailure: "block" }), /failed to run[^]*doctor/, entry.command);
      assert.equal(await refusal(entry), "", entry.command);
    }
  },
);

Deno.test(
  "the plugin passes on a program's own answer, for the tools that its entry matches",
  options,
  async () => {
    const blocks = { command: "echo 'Gatehouse blocked $& this' >&2; exit 2" };
    assert.equal(await refusal(blocks), "Gatehouse blocked $& this");
    assert.equal(await refusal(blocks, "^edit$"), "");
    assert.equal(await refusal({ command: "true", onFailure: "block" }), "");
  },
);
