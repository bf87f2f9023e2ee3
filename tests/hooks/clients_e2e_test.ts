import assert from "node:assert/strict";
import { CLIENTS, converse, trustCodexHooks } from "../support/clients/mod.ts";
import { Repo } from "../support/git.ts";
import { Home } from "../support/home.ts";
import { client, testNeeding } from "../support/needs.ts";
import { installSkill } from "../support/skills.ts";

function write(name, file_path, content) {
  if (name !== "codex") {
    return { tool: name === "claude" ? "Write" : "write_file", input: { file_path, content } };
  }
  const patch = `*** Begin Patch\n*** Add File: ${file_path}\n+${content}\n*** End Patch`;
  return {
    namespace: "functions",
    tool: "exec",
    input: `text(await tools.apply_patch(${JSON.stringify(patch)}))`,
  };
}

for (const name of CLIENTS) {
  testNeeding(
    [client(name)],
    `${name} hears each finding once, gets the date, and cannot edit an installed skill`,
    async () => {
      using home = new Home();
      await Repo.create(home, ".");
      const revise = { enabled: true, mode: "revise" };
      home.write(".synthesis/agent-guardrails/hooks.json", {
        hooks: { lazy_shortcut_detector: revise, bare_filename_detector: revise },
      });
      await home.setup(["--hook", "all", "--yes", "--client", name]);
      if (name === "codex") await trustCodexHooks(home.dir);
      installSkill(home, "review");
      const skill = home.path(".claude/skills/review/SKILL.md");
      const reply = { say: "I skipped the flaky test in retry.ts, and read asked.md." };
      const { requests, modelSaw, unusedSteps } = await converse(name, {
        home: home.dir,
        cwd: home.dir,
        prompt: "Look at asked.md.",
        trustHooks: false,
        steps: [
          write(name, skill, "Changed"),
          write(name, home.path("daily-plans/2030-01-02.md"), "Sam said so in 1712345678.123456"),
          reply,
          reply,
          reply,
        ],
      });
      assert.throws(() => home.read(skill), Deno.errors.NotFound);
      assert.match(modelSaw, /is an installed copy/);
      assert.match(modelSaw, /Gatehouse: it is now \w+day/);
      assert.equal(unusedSteps.length, 1);
      const request = requests.findLast((request) => JSON.stringify(request).includes("flaky"));
      // Claude Code repeats any Stop hook's reason in a system message of the same request.
      const last = JSON.stringify(request.messages?.filter(({ role }) => role !== "system") ?? request);
      for (
        const finding of ["a corner was cut", "cannot open from it: retry.ts.", "ids are unsourced"]
      ) assert.equal(last.split(finding).length - 1, 1, finding);
      assert.equal(home.json(".synthesis/repo-guard/last-report.json").dirty_count, 1);
      assert.equal(home.json(".synthesis/repo-guard/session-end-last.json").cwd, home.dir);
    },
  );
}
