import assert from "node:assert/strict";
import { fixture } from "../../support/home.ts";
import { localWorlds } from "../local_world.ts";
import { before } from "../world.ts";

const KEY = "sub_agent_brief_scanner";
const fresh = localWorlds(KEY);

Deno.test("a brief with a shortcut in any field is denied, in each client's own words", async () => {
  const world = fresh();
  for (const client of ["claude", "codex", "gemini"]) {
    const payload = fixture(`payloads/${client}/pre-subagent.json`);
    assert.equal(await world.says(KEY, payload, client), "");
    const { decision, hookSpecificOutput, text } = await world.ask(
      KEY,
      payload.replace("SUBTASK", "Happy path only, happy path only:"),
      client,
    );
    assert.equal(client === "gemini" ? decision : hookSpecificOutput.permissionDecision, "deny");
    assert.match(text, /Why: It invites a shortcut\.\n- "Happy path only"/);
    assert.equal(text.match(/Cover every case/g).length, 1);
    assert.equal(world.log(`.${client}/anti-shortcut-brief-block-log.jsonl`)[0].detections.length, 2);
    assert.ok(!("brief_preview" in world.log(`.${client}/anti-shortcut-brief-block-log.jsonl`)[0]));
  }
  assert.match(
    await world.says(KEY, before("Task", { prompt: "```", description: "park it" })),
    /park it/,
  );
  assert.equal(await world.says(KEY, before("Bash", { description: "park it" })), "");
});
