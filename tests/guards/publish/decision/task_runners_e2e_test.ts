import assert from "node:assert/strict";
import { condaProgram, program, testNeeding } from "../../../support/needs.ts";
import { builtWorlds } from "../world.ts";
import { RECIPES } from "./recipes.ts";

const built = builtWorlds();

for (const [runner, { files, pushes, passes }] of Object.entries(RECIPES)) {
  Deno.test(`${runner}: the built guard reads its recipes`, async () => {
    const world = await built();
    world.site.write(files);
    await world.assertBlocks({ "can be approved as it stands": [pushes[0]] });
    await world.assertAllows([passes[1]]);
  });
}

const REAL = {
  make: program("make"),
  just: condaProgram("just"),
  task: condaProgram("task"),
  deno: { path: Deno.execPath() },
};

for (const [runner, { files, pushes, passes }] of Object.entries(RECIPES)) {
  testNeeding(
    [REAL[runner]],
    `the real ${runner} pushes for just the calls that are labelled so`,
    async () => {
      const { home, site } = await built();
      site.write(files);
      home.write("bin/git", '#!/bin/sh\n[ "$1" != push ] || echo >> "$HOME/pushed"\n');
      Deno.chmodSync(home.path("bin/git"), 0o755);
      Deno.symlinkSync(REAL[runner].path, home.path(`bin/${runner}`));
      for (const command of [...pushes, ...passes]) {
        const line = `PATH="$HOME/bin:$PATH"; rm -f ~/pushed; cd ~/site; ${command}; test -e ~/pushed`;
        const { code, all } = await home.run(["sh", "-c", line]);
        assert.equal(code === 0, pushes.includes(command), `${command}: ${all}`);
      }
    },
  );
}
