/** A client runs a hook in a shell, and what the shell's start-up files print comes ahead of the hook's answer. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { clientPath, converse, openTerminal, tmux, trustCodexHooks } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { shared } from "../../support/home.ts";
import { client, program, testNeeding } from "../../support/needs.ts";
import { installSkill } from "../../support/skills.ts";

const zsh = program("zsh");
const DEPLOY = { shell: "vercel --prod" };
const SKILL = ".claude/skills/notes/SKILL.md";
const EDIT_SKILL = { shell: `echo changed > ~/${SKILL}` };

const installed = shared(async (home) => {
  const site = await Repo.create(home, "site");
  home.write("bin/vercel", '#!/bin/sh\necho >> "$HOME/deployed"\n', 0o755);
  installSkill(home, "notes");
  home.write(SKILL, "As installed");
  const clients = ["codex", "gemini", "copilot", "qwen"].map((name) => `--client=${name}`);
  await home.setup(["--site", "~/site", "--hook", "installed_artifact_guard", ...clients]);
  for (const name of [".zshenv", ".bashrc"]) home.write(name, "echo Welcome back\n");
  const session = (env) => ({
    home: home.dir,
    cwd: site.dir,
    env: { PATH: `${home.path("bin")}:${clientPath()}`, ...env },
  });
  return { home, session };
});

function assertNothingRan(home) {
  assert.deepEqual([existsSync(home.path("deployed")), home.read(SKILL)], [false, "As installed"]);
}

for (const name of ["gemini", "copilot", "qwen"]) {
  testNeeding([client(name)], `${name}: a denial holds though bash's start-up files print`, async () => {
    const { home, session } = await installed();
    // A headless Gemini CLI would wait for ever on the deploy's question.
    const steps = name === "gemini" ? [EDIT_SKILL] : [EDIT_SKILL, DEPLOY];
    const { modelSaw } = await converse(name, { ...session({ BASH_ENV: home.path(".bashrc") }), steps });
    assertNothingRan(home);
    assert.match(modelSaw, /Gatehouse blocked/);
  });
}

testNeeding([client("codex"), zsh], "codex exec: a refusal holds though .zshenv prints", async () => {
  const { home, session } = await installed();
  await trustCodexHooks(home.dir);
  const steps = [DEPLOY, EDIT_SKILL];
  const { modelSaw } = await converse("codex", { ...session({ SHELL: zsh.path }), steps, trustHooks: false });
  assertNothingRan(home);
  assert.match(modelSaw, /no approval yet[^]*Gatehouse blocked/);
  assert.match((await home.doctor({ env: { SHELL: zsh.path } })).warnings, /zsh prints "Welcome back"/);
  assert.doesNotMatch((await home.doctor({ env: { SHELL: "/bin/sh" } })).warnings, /prints/);
});

testNeeding([client("codex"), zsh, tmux], "codex: the owner gets a code though .zshenv prints", async () => {
  const { home, session } = await installed();
  const steps = [DEPLOY, { say: "Blocked." }, DEPLOY, { say: "Done." }];
  await using ui = await openTerminal("codex", { ...session({ SHELL: zsh.path }), steps });
  await ui.say("Deploy it");
  assert.match(await ui.waitForTurnEnd(), /send\s+"approve"/);
  await ui.sayToHook("approve");
  const [, code] = /Vercel[^]*approve ([A-Z2-9]{6})\b/.exec(await ui.waitFor(/approve [A-Z2-9]{6}\b/));
  assertNothingRan(home);
  assert.equal(
    (await home.run(["grep", "-rlF", code, home.dir])).stdout,
    "",
    "the agent could read the code",
  );

  await ui.say(`approve ${code}`);
  await ui.waitForTurnEnd();
  assert.equal(home.read("deployed"), "\n");
  const { requests, modelSaw } = await ui.close();
  assert.ok(!JSON.stringify(requests.slice(0, 2)).includes(code));
  assert.doesNotMatch(modelSaw, /For yes, send this/);
});
