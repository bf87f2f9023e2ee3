import assert from "node:assert/strict";
import { configChanges } from "../../../cli/setup/config_edits.ts";
import { likelyLiveBranches } from "../../../cli/setup/site_findings.ts";
import { withProposals } from "../../../cli/setup/site_questions.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { Repo } from "../../support/git.ts";
import { Home } from "../../support/home.ts";

const SITES = ".synthesis/publish-guard/config.json";
const BLOG = { "hugo.toml": "", "content/posts/a.md": "---\ndate: 2020-01-02\n---\n" };
const sitesAfter = ([change]) => change && JSON.parse(change.text).sites;

Deno.test("live branches and publish commands are added to the named sites, or to the only one", () => {
  using home = new Home();
  const after = (options) => sitesAfter(configChanges(options, libraryHost(home.env)));
  for (const name of ["a", "b"]) home.mkdir(`${name}/.git`);
  const main = { "live-branch": ["main", "refs/heads/main"] };
  assert.throws(() => after(main), /there is none/);
  home.write(SITES, { auto_deploy_repos: [home.path("a")], sites: { "~/a/": { live_branches: ["main"] } } });
  assert.equal(after(main), undefined);
  assert.deepEqual(after({ "live-branch": ["live"], "publish-command": ["./ship now"] }), {
    "~/a/": { live_branches: ["main", "live"], publish_commands: ["./ship now"] },
  });
  assert.deepEqual(after({ site: ["~/b"], ...main })[home.path("b")], { live_branches: ["main"] });
  for (const name of ["", "release?", "main,live", "a b", "main|live", "main;live", "'main'"]) {
    assert.throws(() => after({ "live-branch": [name] }), /name of one branch/);
  }
  assert.throws(() => after({ "publish-command": [" "] }), /takes a command/);
  home.write(SITES, { auto_deploy_repos: ["~/a", "~/b"] });
  assert.throws(() => after(main), /which site[^]*~\/a\n {2}~\/b/);
});

Deno.test("setup proposes the branches that deploy, and the scripts that the gate cannot see through", async () => {
  using home = new Home();
  const workflow = (on, step) => `on: ${on}\njobs: {one: {steps: [{run: ${step}}]}}\n`;
  const site = await Repo.create(home, "site", {
    ".github/workflows/site.yml": workflow("{push: {branches: [live]}}", "npm run deploy"),
    ".github/workflows/test.yml": workflow("push", "npm test"),
    "render.yaml": "services:\n  - branch: stable\n",
    "package.json": {
      scripts: {
        deploy: "git push",
        ship: "node up.js",
        upload: "node up.js",
        "deploy:preview": "node up.js",
      },
    },
    "scripts/upload.py": "import ftplib\n",
    "publish.sh": "#!/bin/sh\ngit push\n",
    "release-notes.md": "Notes",
    ...BLOG,
  });
  const host = libraryHost(home.env);
  const edits = configChanges({ site: [site.dir] }, host);
  const said = [];
  const say = (text) => said.push(text);
  const answering = async (confirm) =>
    sitesAfter(await withProposals(edits, [site.dir], host, { say, confirm }));
  const publish_commands = ["npm run upload", "python3 scripts/upload.py"];
  assert.deepEqual(await answering(() => true), {
    [site.dir]: { live_branches: ["main", "live", "stable"], publish_commands },
  });
  assert.deepEqual(await answering((_, preselected) => preselected), { [site.dir]: { publish_commands } });
  assert.equal(await answering(() => false), undefined);
  assert.ok(said.includes("  stable (render.yaml)"), said.join("\n"));

  for (const on of ["[push]", "{push: {branches: ['release/**']}}", "{push: {paths: [docs]}}"]) {
    site.write({ ".github/workflows/site.yml": workflow(on, "npm run deploy") });
    assert.equal((await likelyLiveBranches(site.dir, host)).size, 0, on);
  }
});

Deno.test("Enter confirms that a site in which no post is found has none, so that no to-do is left", async () => {
  using home = new Home();
  const app = await Repo.create(home, "app", { "netlify.toml": "" });
  const host = libraryHost(home.env);
  const answering = async (confirm) =>
    sitesAfter(
      await withProposals(configChanges({ site: [app.dir] }, host), [app.dir], host, { say() {}, confirm }),
    );
  const enter = (_, preselected) => preselected;
  assert.deepEqual(await answering(enter), { [app.dir]: { has_posts: false } });
  assert.equal(await answering(() => false), undefined);
  home.write(SITES, { sites: { "~/app": { content_roots: ["ntoes"] } } });
  assert.deepEqual(await answering(enter), { "~/app": { content_roots: ["ntoes"] } });
});
