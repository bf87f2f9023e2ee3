import assert from "node:assert/strict";
import { Home } from "../support/home.ts";
import { before } from "./world.ts";

Deno.test("the built install guards put a new skill to the owner, unless nobody is there", async () => {
  using home = new Home();
  const skill = `${home.mkdir(".claude/skills")}/mine`;
  const calls = {
    "installed-artifact-guard": before("Bash", { command: `mkdir ${skill}` }),
    "installed-skill-edit-guard": before("Write", { file_path: `${skill}/SKILL.md`, content: "Notes" }),
  };
  const hooks = Object.keys(calls).flatMap((name) => ["--hook", name.replaceAll("-", "_")]);
  await home.setup([...hooks, "--client", "claude"]);
  for (const [name, input] of Object.entries(calls)) {
    const answer = async (env) =>
      (await home.run([home.path(`.gatehouse/bin/${name}`), "--client", "claude"], { input, env })).all;
    assert.match(await answer({}), /"ask".*make a new skill/, name);
    assert.match(await answer({ GATEHOUSE_UNATTENDED: "1" }), /"deny".*only the owner adds one/, name);
  }
});
