import assert from "node:assert/strict";
import { CLIENTS, converse, trustCodexHooks } from "../../support/clients/mod.ts";
import { Repo } from "../../support/git.ts";
import { Home } from "../../support/home.ts";
import { client, testNeeding } from "../../support/needs.ts";

for (const name of CLIENTS) {
  testNeeding([client(name)], `${name} publishes once for one approval, and never without`, async () => {
    using home = new Home();
    const site = await Repo.create(home, "site");
    const published = await site.head();
    await site.commit();
    await home.setup(["--site", "~/site", "--confirm", "chat", "--client", name]);
    if (name === "codex") await trustCodexHooks(home.dir);
    const talk = (...commands) =>
      converse(name, {
        home: home.dir,
        cwd: site.dir,
        steps: commands.map((shell) => ({ shell })),
        trustHooks: false,
      });

    const { modelSaw } = await talk("git push");
    assert.equal(await site.origin.head(), published);
    const [approve] = /\/\S+publish-guard --approve \S+ --covers \w+ --summary '[^']+'/.exec(modelSaw);

    const approved = await site.head();
    const commit = "git -c user.name=Dana -c user.email=dana@home.example commit --allow-empty -m More";
    const replay = await talk(approve, "git push 2>&1 | tail", commit, "git push");
    assert.equal(await site.origin.head(), approved);
    assert.notEqual(await site.head(), approved);
    assert.match(replay.modelSaw, /no approval yet/);
  });
}

for (const name of CLIENTS) {
  testNeeding(
    [client(name)],
    `${name}, unattended, is sent to the owner's terminal, and their command works`,
    async () => {
      using home = new Home();
      const site = await Repo.create(home, "site");
      const published = await site.head();
      await site.commit();
      await home.setup(["--site", "~/site", "--client", name]);
      if (name === "codex") await trustCodexHooks(home.dir);
      const env = name === "gemini" ? { GATEHOUSE_UNATTENDED: "1" } : {};
      const push = () =>
        converse(name, {
          home: home.dir,
          cwd: site.dir,
          steps: [{ shell: "git push" }],
          trustHooks: false,
          env,
        });

      const { modelSaw } = await push();
      assert.equal(await site.origin.head(), published);
      assert.doesNotMatch(modelSaw, /--approve|approve [A-Z2-9]{6}/);
      const [, own] = /own terminal.*\s+(\S+gatehouse approve \S+ --commit \w+)/.exec(modelSaw);
      assert.equal((await home.run(["sh", "-c", own])).code, 0);
      await push();
      assert.equal(await site.origin.head(), await site.head());
    },
  );
}
