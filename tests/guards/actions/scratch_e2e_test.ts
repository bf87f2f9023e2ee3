import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { converse } from "../../support/clients/mod.ts";
import { Home } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";
import { makeApp } from "./world.ts";

testNeeding(
  [client("claude")],
  "an agent removes its own files unasked, but not one that it overwrote",
  async () => {
    using home = new Home();
    const { dir } = await makeApp(home, { isDirty: true });
    await home.setup(["--actions", "work", "--client", "claude"]);
    const use = (tool, name, more) => ({ tool, input: { file_path: `${dir}/${name}`, ...more } });
    const { modelSaw, unusedSteps } = await converse("claude", {
      home: home.dir,
      cwd: dir,
      steps: [
        use("Write", "probe.js", { content: "1\n" }),
        use("Edit", "probe.js", { old_string: "1", new_string: "2" }),
        { shell: "rm probe.js && echo removed-$((1))" },
        { shell: "echo one > sums.md" },
        { shell: "rm sums.md && echo removed-$((2))" },
        use("Read", "notes.txt"),
        use("Write", "notes.txt", { content: "Rewritten.\n" }),
        { shell: "rm notes.txt" },
        { say: "Done." },
      ],
    });
    assert.deepEqual(unusedSteps, []);
    assert.deepEqual([...new Set(modelSaw.match(/removed-\d/g))], ["removed-1", "removed-2"]);
    assert.deepEqual(["probe.js", "sums.md"].filter((name) => existsSync(`${dir}/${name}`)), []);
    assert.equal(home.read("app/notes.txt"), "Rewritten.\n");
    assert.match(modelSaw, /nowhere else: notes\.txt/);
  },
);
