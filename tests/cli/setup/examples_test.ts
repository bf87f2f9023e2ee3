import assert from "node:assert/strict";
import { examples } from "../../../cli/setup/examples.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { ACTIONS, ALL_GROUPS } from "../../guards/actions/world.ts";
import { Repo } from "../../support/git.ts";
import { Home, ROOT, WORKSPACES } from "../../support/home.ts";

const shown = (home, cwd = home.dir) =>
  examples(cwd, libraryHost(home.env)).map(({ expect, cwd, tool, input }) =>
    `${expect} ${cwd.replace(home.dir, "~")}: ${input.command ?? `${tool.server} ${Object.values(input)}`}`
  );

const LAST = "ask ~: rm -r ~/.gatehouse";

Deno.test("the examples are the owner's site, workspace and latest checkouts, and never Gatehouse's clone", async () => {
  using home = new Home();
  home.write(ACTIONS, { groups: { ...ALL_GROUPS, history: "block" } });
  assert.deepEqual(shown(home, ROOT), [LAST]);

  const [site, app] = [await Repo.create(home, "site"), await Repo.create(home, "code/app")];
  await site.git("switch", "-c", "unpushed");
  await app.git("pack-refs", "--all");
  Deno.utimeSync(`${site.dir}/.git/index`, 1000, 1000);
  home.write(".synthesis/publish-guard/config.json", { auto_deploy_repos: ["~/site"] });
  const workspaces = { [home.mkdir("acme")]: { account: "dana@acme.example" } };
  home.write(WORKSPACES, { workspaces });
  assert.deepEqual(shown(home), [
    "ask ~/code/app: git reset --hard; git clean -fd",
    "ask ~/site: git reset --hard; git clean -fd",
    "block ~/site: git commit -m x && git push",
    "block ~/acme: mail dana@acme.example,me@personal.example",
    "block ~/code/app: git push --delete origin main",
    "ask ~/code/app: rm -rf .git",
    "ask ~/site: rm -rf .git",
    LAST,
  ]);

  const connectors = { work: { account: "Dana@acme.example" }, own: { account: "dana@home.example" } };
  home.write(WORKSPACES, { workspaces, connectors });
  home.write(ACTIONS, { groups: { cloud: "ask" } });
  assert.deepEqual(shown(home).slice(1), ["block ~/acme: own dana@acme.example", LAST]);
});
