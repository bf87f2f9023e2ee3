import assert from "node:assert/strict";
import { DEFAULT_CLIENT } from "../../../core/clients/mod.ts";
import { Home } from "../../support/home.ts";
import { startedFor } from "../../support/started.ts";
import { ARTIFACTS, SKILLS } from "../detectors/installed.ts";
import { before, HOOKS } from "../world.ts";

Deno.test("the skill guard works through its carrier, while that is paused or off, and after it is removed", async () => {
  using home = new Home();
  const hooks = { [ARTIFACTS]: true, [SKILLS]: { enabled: true, roots: ["~/kit"] } };
  home.write(HOOKS, { hooks });
  await home.setup(["--yes", "--client", "claude"]);
  const input = before("Write", { file_path: home.path("kit/a.md") });
  const deniers = async () => {
    const names = [];
    for (const { program, handler } of startedFor(home, DEFAULT_CLIENT, input)) {
      const { stdout } = await home.run(["sh", "-c", handler.command], { input });
      if (/"deny".*is an installed copy/.test(stdout)) names.push(program.name);
    }
    return names;
  };
  assert.deepEqual(await deniers(), ["installed-artifact-guard"]);

  await home.succeed(["pause", "installed-artifact-guard", "--for", "5m"]);
  assert.deepEqual(await deniers(), ["installed-artifact-guard"]);
  const explained = await home.succeed([
    "explain",
    "--tool",
    "Write",
    "--input",
    JSON.stringify(input.tool_input),
  ]);
  assert.match(
    explained.stdout,
    /For installed-skill-edit-guard: That is an installed copy[^]*Verdict: block/,
  );

  home.write(HOOKS, { hooks: { ...hooks, [ARTIFACTS]: false } });
  assert.deepEqual(await deniers(), ["installed-artifact-guard"]);
  assert.equal((await home.doctor()).failures, "");
  const { guarded } = JSON.parse((await home.gatehouse(["status", "--json"])).stdout);
  const { items, clients } = guarded.find(({ part }) => part === "hooks");
  assert.deepEqual([items, clients], [[{ name: "installed-skill-edit-guard" }], ["claude"]]);
  Deno.removeSync(home.path(".gatehouse/bin/installed-artifact-guard"));
  assert.match((await home.doctor()).failures, /installed-artifact-guard is missing/);

  await home.setup(["--yes"]);
  assert.deepEqual(await deniers(), ["installed-skill-edit-guard"]);
});
