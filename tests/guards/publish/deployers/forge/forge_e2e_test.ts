import assert from "node:assert/strict";
import {
  addMailServer,
  CLIENTS,
  converse,
  openTerminal,
  tmux,
  trustCodexHooks,
} from "../../../../support/clients/mod.ts";
import { Repo } from "../../../../support/git.ts";
import { Home } from "../../../../support/home.ts";
import { client, testNeeding } from "../../../../support/needs.ts";

const merge = (repo) => ({
  mcp: { server: "github", tool: "merge_pull_request", input: { owner: "dana", repo, pullNumber: 12 } },
});

/** A site that is dana/site, and a server that notes the repository of each merge that reaches it. */
async function setUp(home, name, ...flags) {
  const site = await Repo.create(home, "site");
  await site.git("remote", "set-url", "origin", "git@forge.example:dana/site.git");
  const server = await addMailServer(name, home.dir, "github", ["merge_pull_request"]);
  await home.setup(["--site", "~/site", "--client", name, ...flags]);
  if (name === "codex") await trustCodexHooks(home.dir);
  return () => server.calls().map(({ input }) => input.repo);
}

async function logged(home) {
  const records = JSON.parse((await home.succeed(["log", "--json"])).stdout);
  return records.map(({ event, cause }) => `${event} ${cause}`);
}

for (const name of CLIENTS) {
  testNeeding(
    [client(name)],
    `${name} merges into a site from another folder only when approved or paused`,
    async () => {
      using home = new Home();
      const merged = await setUp(home, name, "--confirm", "chat");
      const talk = (...steps) =>
        converse(name, {
          home: home.dir,
          cwd: home.mkdir("out"),
          steps,
          trustHooks: false,
          env: { GH_REPO: "dana/site" },
        });

      const { modelSaw } = await talk(merge("site"), merge("notes"), { shell: "gh pr merge 12" });
      assert.deepEqual(merged(), ["notes"]);
      assert.match(modelSaw, /--action 'merge pull request 12'/);
      const [shell] = /\/\S+publish-guard --approve \S+ --action 'merge_[^']+' --covers \w+ --summary '[^']+'/
        .exec(
          modelSaw,
        );
      await talk({ shell }, merge("site"), merge("site"));
      assert.deepEqual(merged(), ["notes", "site"]);

      await home.succeed(["pause", "publish-guard", "--for", "5m"]);
      await talk(merge("site"));
      assert.deepEqual(merged(), ["notes", "site", "site"]);
      assert.deepEqual((await logged(home)).filter((line) => !line.startsWith("pause")), [
        "block unapproved",
        "block unapproved",
        "approval approve_command",
        "publish approval_spent",
        "block rapid_redeploy",
        "publish paused",
      ]);
    },
  );
}

for (const name of ["claude", "gemini"]) {
  testNeeding(
    [client(name), tmux],
    `${name} puts an MCP merge to the owner, and their yes is recorded`,
    async () => {
      using home = new Home();
      const merged = await setUp(home, name);
      const steps = [merge("site"), merge("site"), { say: "Done." }];
      await using ui = await openTerminal(name, { home: home.dir, cwd: home.path("site"), steps });

      await ui.say("Merge it");
      assert.match(await ui.answer("no"), /merge_pull_request 12[^]*Dates: not checked/);
      assert.deepEqual(merged(), []);
      await ui.say("Try again");
      await ui.answer("yes");
      await ui.waitForTurnEnd();
      assert.deepEqual(merged(), ["site"]);
      assert.deepEqual((await logged(home)).slice(-2), ["approval dialog", "publish approval_spent"]);
    },
  );
}
