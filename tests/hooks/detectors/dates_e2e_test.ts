import assert from "node:assert/strict";
import { fixture } from "../../support/home.ts";
import { before, freshWorlds, STATE, stop } from "../world.ts";

const [LONG, DATED] = ["long_session_detector", "pre_tool_temporal_reminder"];
const fresh = freshWorlds(LONG, DATED);
const prompt = { hook_event_name: "UserPromptSubmit", session_id: "s" };
// These two are always on different days.
const [WEST, EAST] = ["Etc/GMT+12", "Etc/GMT-14"].map((TZ) => ({ env: { TZ } }));
const stateFiles = ({ home }, key) =>
  [...Deno.readDirSync(home.path(`${STATE}/${key}`))].map(({ name }) => home.path(`${STATE}/${key}/${name}`));

Deno.test("a long session is told the date every few hours and after midnight, at a prompt and at a stop", async () => {
  const world = await fresh();
  const both = async (
    zone = WEST,
  ) => [await world.ask(LONG, prompt, "claude", zone), await world.ask(LONG, stop(""), "claude", zone)];
  const quiet = [{ text: "" }, { text: "" }];
  assert.deepEqual(await both(), quiet);
  const [path] = stateFiles(world, LONG);
  const age = (hours) =>
    world.home.write(path, world.home.read(path).replace(/\d{13}/g, (time) => time - hours * 3.6e6));
  age(3.9);
  assert.deepEqual(await both(), quiet);
  age(0.2);
  const [atPrompt, atStop] = await both();
  assert.match(
    atPrompt.hookSpecificOutput.additionalContext,
    /4\.1 hours ago\. It is now \w+day \d{4}-\d\d-\d\d, \d\d:\d\d GMT-1200.* git history/,
  );
  assert.deepEqual(Object.keys(atStop), ["systemMessage", "text"]);
  assert.deepEqual(await both(), quiet);
  assert.ok((await both(EAST)).every(({ text }) => text.includes("the date has changed")));
  world.configure({ [LONG]: { hours: 0.5 } });
  age(0.6);
  assert.match((await both(EAST))[0].text, /4\.7 hours/);
});

Deno.test("a damaged state file is started again and named, and idle sessions are pruned", async () => {
  const world = await fresh();
  await world.ask(LONG, prompt);
  const [path] = stateFiles(world, LONG);
  for (const damage of ["{", "null", '{"started": "x"}']) {
    world.home.write(path, damage);
    assert.equal(await world.says(LONG, prompt), "");
  }
  assert.match(await world.doctor(LONG), /threshold_seconds=14400\nwarning=the state file .* was unusable/);
  const week = new Date(Date.now() - 7.1 * 864e5);
  Deno.utimeSync(path, week, week);
  await world.ask(LONG, { ...prompt, session_id: "next" });
  assert.ok(!stateFiles(world, LONG).includes(path));
});

Deno.test("an edit of a dated file gets the date once for each session, file and day, and never a decision", async () => {
  const world = await fresh();
  const edit = (file_path, extra, zone = WEST) =>
    world.ask(DATED, before("Edit", { file_path }, extra), "claude", zone);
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
  assert.notEqual((await edit("CONTEXT.md", {}, EAST)).text, "");
  assert.equal(await world.says(DATED, before("Read", { file_path: "c/CONTEXT.md" })), "");

  const recorded = (client) => fixture(`payloads/${client}/pre-edit.json`).replace("notes.txt", "MEMORY.md");
  assert.match(await world.says(DATED, recorded("codex"), "codex"), /MEMORY\.md/);
  assert.equal(await world.says(DATED, recorded("gemini"), "gemini"), "");
  assert.equal(
    (await world.ask(DATED, recorded("gemini").replace("BeforeTool", "AfterTool"), "gemini"))
      .hookSpecificOutput.hookEventName,
    "AfterTool",
  );
});
