import assert from "node:assert/strict";
import { localWorlds } from "../local_world.ts";
import { ARTIFACTS, assertDenied, COPY, withInstalledSkills } from "./installed.ts";

const empty = localWorlds(ARTIFACTS);
const WRITE = "cd ~/.claude && echo x > skills/review/a";

Deno.test("the artifact guard finds a write at the end of a long command or path", async () => {
  const { tool } = withInstalledSkills(await empty());
  const files = Array.from({ length: 10_000 }, (_, n) => `build/file${n}`).join(" ");
  assert.equal(await tool(ARTIFACTS, "Bash", { command: `rm -f ${files}` }), "");
  for (
    const command of [
      `rm -f ${files} ~/.claude/skills/review/a`,
      `touch ${files} ~/.claude/skills/review/a`,
      "echo hi\n".repeat(6000) + WRITE,
      "echo hi >> out.txt\n".repeat(1000) + WRITE,
      `touch ~/${"a/".repeat(50_000)}${"../".repeat(50_000)}.claude/skills/review/a`,
      `touch ~/.claude/skills/review/${"a/".repeat(50_000)}b`,
    ]
  ) assertDenied(await tool(ARTIFACTS, "Bash", { command }), COPY, command.slice(0, 30));
});

Deno.test("the artifact guard refuses a command past a limit, and names the limit", async () => {
  const { tool } = withInstalledSkills(await empty());
  const command = `${"( ".repeat(70)}${WRITE}${" )".repeat(70)}`;
  assert.match(await tool(ARTIFACTS, "Bash", { command }), /limit of 64 levels/);
});
