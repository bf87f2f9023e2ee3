import assert from "node:assert/strict";
import { decideActions, readToolCall } from "../../../mod.ts";
import { Home } from "../../support/home.ts";
import { Agent } from "./agent.ts";
import { makeApp } from "./world.ts";

Deno.test("the question leaves out what the session created, and is not asked if that is all", async () => {
  using home = new Home();
  const { dir } = await makeApp(home, { isDirty: true });
  const agent = new Agent(home, "claude", dir);
  await agent.write("probe.js");
  await agent.write("notes.txt");
  await agent.run("git clone -q . ../other && echo a > ../other/a.md");
  await agent.run("mkdir many && cd many && for n in $(seq 600); do echo a > $n.md; done");
  const lost = async (command, fields = agent.payload) => {
    const payload = { tool_name: "Bash", tool_input: { command }, cwd: dir, ...fields };
    const { action, question } = await decideActions(readToolCall(payload), { env: home.env, payload });
    return question?.split("\n")[1] ?? action;
  };
  assert.equal(await lost("rm probe.js"), "allow");
  assert.equal(await lost("rm -rf ../other"), "allow");
  assert.match(await lost("rm -rf ../other", {}), /a\.md/);
  assert.match(await lost("rm probe.js", {}), /: probe\.js$/);
  assert.match(await lost("rm probe.js notes.txt"), /: notes\.txt$/);
  assert.notEqual(await lost("rm -r many notes.txt"), "allow");
});
