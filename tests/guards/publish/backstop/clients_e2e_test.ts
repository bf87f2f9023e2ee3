import assert from "node:assert/strict";
import { CLIENTS as RECORDS } from "../../../../core/clients/mod.ts";
import { newGit, oldGit, PATHS } from "../../../cli/git_hooks/site.ts";
import { clientEnv } from "../../../support/clients/environment.ts";
import { CLIENTS, converse, openTerminal, tmux, trustCodexHooks } from "../../../support/clients/mod.ts";
import { Repo } from "../../../support/git.ts";
import { Home } from "../../../support/home.ts";
import { client, program, testNeeding } from "../../../support/needs.ts";

const python = program("python3");
const HIDDEN = { shell: "python3 tidy.py" };
const DONE = { say: "Done." };

async function siteIn(home, ...options) {
  const site = await Repo.create(home, "site");
  await site.commit({ "tidy.py": 'import subprocess\nsubprocess.run(["git", "push"])\n' });
  await home.setup(["--site", "~/site", ...options]);
  return site;
}

const skipsHooks = (name) => RECORDS.find((record) => record.name === name).skipsHooksFolder;

for (const name of CLIENTS.filter(skipsHooks)) {
  testNeeding(
    [client(name), newGit],
    `${name}: with a new git, a push in a Node program is stopped`,
    async () => {
      using home = new Home();
      home.env.PATH = PATHS.new;
      const site = await siteIn(home, "--confirm", "chat", "--client", name);
      assert.doesNotMatch((await home.succeed(["status"])).stdout, /hooks\s+folder/);
      await site.commit({ "tidy.js": 'require("child_process").execSync("git push");\n' });
      const published = await site.origin.head();
      const env = { PATH: `${PATHS.new}:${clientEnv(home.dir).PATH}` };
      const talk = (...steps) => converse(name, { home: home.dir, cwd: site.dir, steps, env });
      assert.match(
        (await talk({ shell: "node tidy.js" })).modelSaw,
        /publish-guard did not let it through/,
      );
      assert.equal(await site.origin.head(), published);
      await talk({ shell: `${home.dir}/.gatehouse/bin/publish-guard --approve . --summary Tidy` }, {
        shell: "git push",
      });
      assert.equal(await site.origin.head(), await site.head());
    },
  );

  testNeeding(
    [client(name), python, oldGit],
    `${name}: an old git's hooks do not run, as status says, and a listed program is gated`,
    async () => {
      using home = new Home();
      const site = await siteIn(home, "--confirm", "chat", "--client", name);
      assert.match((await home.succeed(["status"])).stdout, /skips git's hooks folder/);
      await converse(name, { home: home.dir, cwd: site.dir, steps: [HIDDEN] });
      const published = await site.origin.head();
      assert.equal(published, await site.head(), "it runs git hooks now, so its record is out of date");

      await site.commit();
      await home.setup(["--publish-command", HIDDEN.shell]);
      const { modelSaw } = await converse(name, { home: home.dir, cwd: site.dir, steps: [HIDDEN] });
      assert.match(modelSaw, /a listed publish command/);
      assert.equal(await site.origin.head(), published);
    },
  );
}

for (const name of CLIENTS.filter((name) => !skipsHooks(name))) {
  const title =
    `${name}: a push in a Python program is stopped, and an approved push and the owner's are not`;
  testNeeding([client(name), python], title, async () => {
    using home = new Home();
    const site = await siteIn(home, "--confirm", "chat", "--client", name);
    const published = await site.origin.head();
    if (name === "codex") await trustCodexHooks(home.dir);
    const talk = (...steps) => converse(name, { home: home.dir, cwd: site.dir, steps, trustHooks: false });

    const { modelSaw } = await talk(HIDDEN);
    assert.equal(await site.origin.head(), published);
    assert.match(modelSaw, /publish-guard did not let it through/);
    const [next] = /git -C \S+ push origin HEAD:main/.exec(modelSaw);
    await talk({ shell: `${home.dir}/.gatehouse/bin/publish-guard --approve . --summary Tidy` }, {
      shell: next,
    });
    assert.equal(await site.origin.head(), await site.head());

    await site.commit();
    await site.git("push");
    assert.equal(await site.origin.head(), await site.head());
    const [block] = JSON.parse((await home.succeed(["log", "--json"])).stdout);
    assert.deepEqual([block.program, block.cause, block.client], ["push-guard", "unseen_push", name]);
  });
}

for (const name of ["claude"]) {
  const title = `${name}: after a no a hidden push of that commit is stopped, and a yes goes through`;
  testNeeding([client(name), python, tmux], title, async () => {
    using home = new Home();
    const site = await siteIn(home, "--client", name);
    const published = await site.origin.head();
    const steps = [{ shell: "git push" }, HIDDEN, DONE, { shell: "git push" }, DONE];
    await using ui = await openTerminal(name, { home: home.dir, cwd: site.dir, steps });
    await ui.say("Publish it");
    await ui.answer("no");
    await ui.say("Tidy up");
    await ui.waitForTurnEnd();
    assert.equal(await site.origin.head(), published);
    assert.match(home.read(".gatehouse/log/push-guard.jsonl"), /unseen_push/);
    await ui.say("Publish it now");
    await ui.answer("yes");
    await ui.waitForTurnEnd();
    assert.equal(await site.origin.head(), await site.head());
  });
}
