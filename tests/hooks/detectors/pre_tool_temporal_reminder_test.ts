import assert from "node:assert/strict";
import { fixture } from "../../support/home.ts";
import { localWorlds } from "../local_world.ts";
import { before } from "../world.ts";

const KEY = "pre_tool_temporal_reminder";
const fresh = localWorlds(KEY);

Deno.test("an edit of a dated file gets the date once for each session, file and day, and never a decision", async () => {
  const world = fresh();
  const edit = (file_path, extra) => world.ask(KEY, before("Edit", { file_path }, extra));
  for (
    const path of [
      "a/sessions/2030-01.md",
      "daily-plans/2030-01-02.md",
      "lessons/2030-01-02-x.md",
      "CONTEXT.md",
      "b/MEMORY.md",
      "projects/index.yaml",
    ]
  ) {
    assert.deepEqual(Object.keys((await edit(path)).hookSpecificOutput), [
      "hookEventName",
      "additionalContext",
    ], path);
  }
  for (
    const path of [
      "/CONTEXT.md",
      "MYCONTEXT.md",
      "CONTEXT.md.bak",
      "sessions/notes.md",
      "lessons/2030-01-02.md",
    ]
  ) assert.equal((await edit(path)).text, "", path);
  assert.match((await edit("CONTEXT.md", { session_id: "other" })).text, /it is now .*\/CONTEXT\.md/);
  for (const path of world.stateFiles(KEY)) {
    world.home.write(path, { ...world.home.json(path), date: "2001-01-01" });
  }
  assert.match((await edit("CONTEXT.md")).text, /it is now/);
  assert.equal(await world.says(KEY, before("Read", { file_path: "c/CONTEXT.md" })), "");

  const recorded = (client) => fixture(`payloads/${client}/pre-edit.json`).replace("notes.txt", "MEMORY.md");
  assert.match(await world.says(KEY, recorded("codex"), "codex"), /MEMORY\.md/);
  assert.equal(await world.says(KEY, recorded("gemini"), "gemini"), "");
  assert.equal(
    (await world.ask(KEY, recorded("gemini").replace("BeforeTool", "AfterTool"), "gemini"))
      .hookSpecificOutput.hookEventName,
    "AfterTool",
  );
});
