import assert from "node:assert/strict";
import { freshWorlds } from "../world.ts";
import { ARTIFACTS, assertDenied, COPY, OWN, SKILLS, withInstalledSkills } from "./installed.ts";

const empty = freshWorlds(SKILLS, ARTIFACTS);

Deno.test("in their sandbox both guards follow links, and pass a file that they may not read", async () => {
  const { tool } = withInstalledSkills(await empty());
  for (const key of [SKILLS, ARTIFACTS]) {
    const reason = await tool(key, "Write", { file_path: "into/SKILL.md" });
    assertDenied(reason, COPY, key);
    assert.match(reason, /source_commit "abc123"/);
    assertDenied(await tool(key, "Write", { file_path: "dangling" }), COPY, key);
    assert.equal(await tool(key, "Edit", { file_path: "~/.ssh/config" }), "");
  }
});

Deno.test("the artifact guard protects what a build wrote, and the files that it may not read", async () => {
  const { home, tool } = withInstalledSkills(await empty());
  home.write("dist/manifest.json", home.read("dist/manifest.json").padEnd(100_000));
  for (
    const command of [
      "cp /bin/true ~/dist/installed-artifact-guard",
      "rm -r ~/dist/gatehouse-runtime/cache",
    ]
  ) assertDenied(await tool(ARTIFACTS, "Bash", { command }), OWN, command);
  const unread = await tool(ARTIFACTS, "Bash", { command: "rm ~/.agentmesh/adapter/screening.json" });
  assert.match(unread, /^Gatehouse: the agent wants to change .*screening\.json/);
  assertDenied(await tool(ARTIFACTS, "Bash", { command: "rm into/*" }), COPY);
  assert.equal(await tool(ARTIFACTS, "Bash", { command: "cp -r into/. ~/.claude/" }), "");
});
