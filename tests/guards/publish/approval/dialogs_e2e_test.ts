import assert from "node:assert/strict";
import { openTerminal, tmux } from "../../../support/clients/mod.ts";
import { Repo } from "../../../support/git.ts";
import { Home } from "../../../support/home.ts";
import { client, testNeeding } from "../../../support/needs.ts";
import { POST, post } from "../world.ts";

const SMALL = { columns: 80, rows: 24 };
const PUSH = { shell: "git push" };
const DONE = { say: "Done." };

/** A site with a new post and enough else to fill a question, after a plain setup. */
async function siteIn(home, name) {
  const site = await Repo.create(home, "site");
  const pages = Array.from({ length: 20 }, (_, index) => [`assets/page-${index}.html`, "x"]);
  await site.commit(Object.fromEntries(pages), "Restyle every page");
  await site.commit({ [POST]: post("2020-03-20") }, "Add the spring post");
  await home.setup(["--site", "~/site", "--client", name]);
  return site;
}

function assertShowsFacts(screen) {
  for (const fact of ['publish "~/site" at', "remotes/site.git", "Add the spring post", POST, "A yes puts"]) {
    assert.ok(screen.includes(fact), `${fact} is not on the screen:\n${screen}`);
  }
}

async function logged(home) {
  const records = JSON.parse((await home.succeed(["log", "--json"])).stdout);
  return records.map(({ event, cause }) => `${event} ${cause}`);
}

for (const name of ["claude", "gemini"]) {
  testNeeding(
    [client(name), tmux],
    `${name}: a yes publishes the commit that was shown, and a no nothing`,
    async () => {
      using home = new Home();
      const site = await siteIn(home, name);
      const published = await site.origin.head();
      const failsAfterwards = { shell: "git push 2>&1 | grep nothing-like-this" };
      const steps = [PUSH, PUSH, DONE, PUSH, DONE, failsAfterwards, DONE];
      await using ui = await openTerminal(name, { home: home.dir, cwd: site.dir, steps, size: SMALL });

      await ui.say("Publish it");
      assertShowsFacts(await ui.answer("no"));
      await ui.say("Try again");
      assert.equal(await site.origin.head(), published);
      assert.doesNotMatch(await ui.answer("yes"), /last publish/);
      await ui.waitForTurnEnd();
      const approved = await site.head();
      assert.equal(await site.origin.head(), approved);

      await site.commit({ "about.md": "About" }, "Add the about page");
      await ui.say("And this");
      await ui.waitForDialog();
      await site.commit({ "unseen.md": "Unseen" }, "Commit while the dialog is open");
      assert.match(await ui.answer("yes"), /last publish was .* ago/);
      await ui.waitForTurnEnd();
      assert.equal(await site.origin.head(), approved);

      await ui.say("Once more");
      await ui.answer("yes");
      await ui.waitForTurnEnd();
      assert.equal(await site.origin.head(), await site.head());
      assert.match((await ui.close()).modelSaw, /HEAD has moved since the question/);
      const [yes, publish] = ["approval dialog", "publish approval_spent"];
      const [first, rapid] = ["question unapproved", "question rapid_redeploy"];
      assert.deepEqual(await logged(home), [first, first, yes, publish, rapid, yes, rapid, yes, publish]);
    },
  );
}

testNeeding(
  [client("codex"), tmux],
  "codex: the owner's code publishes, and any other answer does not",
  async () => {
    using home = new Home();
    const site = await siteIn(home, "codex");
    const published = await site.origin.head();
    const steps = [PUSH, { say: "First." }, PUSH, { say: "Second." }, PUSH, DONE];
    await using ui = await openTerminal("codex", {
      home: home.dir,
      cwd: site.dir,
      steps,
      size: { columns: 80, rows: 30 },
    });

    await ui.say("Publish it");
    assertShowsFacts(await ui.waitForTurnEnd());
    await ui.say("No");
    const [, code] = [...(await ui.waitForTurnEnd()).matchAll(/approve ([A-Z2-9]{6})\b/g)].at(-1);
    assert.equal(await site.origin.head(), published);
    assert.equal(
      (await home.run(["grep", "-rlF", code, home.dir])).stdout,
      "",
      "the agent could read the code",
    );

    await ui.say(`approve ${code}`);
    assert.match(await ui.waitForTurnEnd(), /you approved one publish/);
    assert.equal(await site.origin.head(), await site.head());
    assert.match((await ui.close()).modelSaw, /The owner has approved/);
    const question = "question unapproved";
    assert.deepEqual(await logged(home), [question, question, "approval code", "publish approval_spent"]);
  },
);
