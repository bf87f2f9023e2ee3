import assert from "node:assert/strict";
import { DEFAULT_CLIENT } from "../../../core/clients/mod.ts";
import { marked } from "../../../guards/publish/approval/mark.ts";
import { before } from "../../hooks/world.ts";
import { converse } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";
import { startedFor } from "../../support/started.ts";

const [GATE, ARTIFACTS, SELF] = ["publish-guard", "installed-artifact-guard", "self-guard"];
const [SHELL, EDIT] = [[GATE, ARTIFACTS], [SELF, ARTIFACTS]];
const [HEARD, DATED] = [[...SHELL, GATE], [...EDIT, "pre-tool-temporal-reminder"]];

testNeeding(
  [client("claude")],
  "with everything on, Claude Code starts a third program only where it is needed",
  async () => {
    using home = new Home();
    using provider = new StandIn();
    provider.answer = catchesSample;
    const { dir: cwd } = await Repo.create(home, "site");
    await home.setup([
      "--yes",
      "--site",
      "~/site",
      "--provider",
      provider.url,
      "--hook",
      "all",
      "--client",
      "claude",
    ]);
    // Each program only notes that it was started, and for what.
    const log = home.path("started");
    for (const name of new Set(home.read(SETTINGS.claude).match(/(?<=\.gatehouse\/bin\/)[\w-]+/g))) {
      home.write(
        `.gatehouse/bin/${name}`,
        `#!/bin/sh\nprintf '%s\\n' "$(cat)" > ${home.mkdir(log)}/${name}.$$\n`,
      );
    }
    const shell = (command) => ({ tool: "Bash", input: { command } });
    const write = (file) => ({ tool: "Write", input: { file_path: home.path(file), content: "a" } });
    const calls = [
      [shell("git status 2>&1 | head -5"), SHELL],
      [shell("ls nothing-like-this"), SHELL],
      [shell(marked("echo one")), HEARD],
      [shell(marked("cd /tmp; false")), HEARD],
      [shell(marked("# First\ncat <<'E'\ntext\nE")), HEARD],
      [shell(marked(`echo "$(date)"; ${"true; ".repeat(80)}echo ${"x".repeat(12_000)}`)), HEARD],
      [shell("export GATEHOUSE_PASS=1234 && git rev-parse HEAD | grep -q . && echo two"), HEARD],
      [write("site/a.ts"), EDIT],
      [write("site/CONTEXT.md"), DATED],
      [
        {
          tool: "Edit",
          input: { file_path: home.path("site/CONTEXT.md"), old_string: "a", new_string: "b" },
        },
        DATED,
      ],
      [write(".notes/outside the project/MEMORY.md"), DATED],
      [write("daily-plans/2030-01-02/a.md"), DATED],
    ];
    await converse("claude", {
      home: home.dir,
      cwd,
      steps: [...calls.map(([call]) => call), { say: "Done." }],
    });

    const started = [...Deno.readDirSync(log)].map((
      { name },
    ) => [name.split(".")[0], home.json(`${log}/${name}`)]);
    for (const [{ tool, input }, expected] of calls) {
      const target = input.command ?? input.file_path;
      const real = started.filter(([, { tool_name, tool_input }]) =>
        tool_name === tool && (tool_input.command ?? tool_input.file_path) === target
      );
      const modelled = ["PreToolUse", "PostToolUse"].flatMap((hook_event_name) =>
        startedFor(home, DEFAULT_CLIENT, before(tool, input, { hook_event_name }))
      );
      assert.deepEqual(real.map(([name]) => name).sort(), expected.toSorted(), target.slice(0, 80));
      assert.deepEqual(
        modelled.map(({ program }) => program.name).sort(),
        expected.toSorted(),
        target.slice(0, 80),
      );
    }
  },
);
