import assert from "node:assert/strict";
import { loadScreeningConfig } from "../../../screening/config/mod.ts";
import { coverageOf } from "../../../screening/tools/call_sites.ts";
import { LocalWorld } from "../local_world.ts";
import { CONFIG } from "../world.ts";

Deno.test("a broken config keeps the rules that can be read, and screens both ways if they cannot", () => {
  using world = new LocalWorld();
  const { host } = world.socket();
  const tool = { spellings: ["mcp__files__upload"], isMcp: true, sends: [] };
  for (
    const [config, screensInput, result] of [
      [{ timeout_ms: "soon" }, false, "delivery"],
      [{ timeout_ms: "soon", tools: [{ match: "upload", call_site: "send" }] }, true, undefined],
      [{ tools: [{ match: "upload", callsite: "send" }] }, true, "delivery"],
      ['{"tools": [{"match": "upload", "call', true, "delivery"],
    ]
  ) {
    world.home.write(CONFIG, config);
    const found = coverageOf(tool, loadScreeningConfig(host), host);
    assert.deepEqual([found.screensInput, found.result], [screensInput, result]);
  }
});
