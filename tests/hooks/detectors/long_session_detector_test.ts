import assert from "node:assert/strict";
import { localWorlds } from "../local_world.ts";
import { stop } from "../world.ts";

const KEY = "long_session_detector";
const fresh = localWorlds(KEY);
const prompt = { hook_event_name: "UserPromptSubmit", session_id: "s" };

Deno.test("a long session is told the date every few hours and after midnight, at a prompt and at a stop", async () => {
  const world = fresh();
  const both = async () => [await world.ask(KEY, prompt), await world.ask(KEY, stop(""))];
  const quiet = [{ text: "" }, { text: "" }];
  assert.deepEqual(await both(), quiet);
  const [path] = world.stateFiles(KEY);
  const age = (hours) =>
    world.home.write(path, world.home.read(path).replace(/\d{13}/g, (time) => time - hours * 3.6e6));
  age(3.9);
  assert.deepEqual(await both(), quiet);
  age(0.2);
  const [atPrompt, atStop] = await both();
  assert.match(
    atPrompt.hookSpecificOutput.additionalContext,
    /4\.1 hours ago\. It is now \w+day \d{4}-\d\d-\d\d, \d\d:\d\d GMT[+-]\d{4}.* git history/,
  );
  assert.deepEqual(Object.keys(atStop), ["systemMessage", "text"]);
  assert.deepEqual(await both(), quiet);
  world.home.write(path, world.home.read(path).replace(/\d{4}-\d\d-\d\d/g, "2001-01-01"));
  assert.ok((await both()).every(({ text }) => text.includes("the date has changed")));
  world.configure({ [KEY]: { hours: 0.5 } });
  age(0.6);
  assert.match((await both())[0].text, /4\.7 hours/);
});

Deno.test("a damaged state file is started again and named, and idle sessions are pruned", async () => {
  const world = fresh();
  await world.ask(KEY, prompt);
  const [path] = world.stateFiles(KEY);
  for (const damage of ["{", "null", '{"started": "x"}']) {
    world.home.write(path, damage);
    assert.equal(await world.says(KEY, prompt), "");
  }
  assert.match(await world.doctor(KEY), /threshold_seconds=14400\nwarning=the state file .* was unusable/);
  const week = new Date(Date.now() - 7.1 * 864e5);
  Deno.utimeSync(path, week, week);
  await world.ask(KEY, { ...prompt, session_id: "next" });
  assert.ok(!world.stateFiles(KEY).includes(path));
});
