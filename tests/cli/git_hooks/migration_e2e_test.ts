// Sites as version 0.2.0 left them, some of them after a tool has written to the folder that they shared.
import assert from "node:assert/strict";
import { MARK } from "../../../cli/git_hooks/scripts.ts";
import { exists } from "../../../core/lib/files.ts";
import { Repo } from "../../support/git.ts";
import { fixture, Home } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";
import {
  AGENT,
  approve,
  assertRefused,
  commitImage,
  NEEDS,
  oldGit,
  PATHS,
  push,
  succeed,
  trace,
} from "./site.ts";

const SHARED = ".gatehouse/git-hooks";

/** Each overwrites the shared folder from a site, and returns what tells whether its hook ran for a new commit. */
const TOOLS = {
  async lefthook(site) {
    const [command, ran] = trace(site, "lefthook");
    await site.commit({ "lefthook.yml": `pre-push:\n  jobs:\n    - run: ${command}\n` });
    await succeed(site, "lefthook", "install");
    return ran;
  },
  async lfs(site) {
    await site.git("lfs", "update", "--force");
    await site.git("lfs", "track", "*.png");
    return await commitImage(site);
  },
};

for (const [age, tool] of [["old", "lefthook"], ["new", "lfs"]]) {
  testNeeding(
    [...NEEDS, oldGit],
    `${age} git: an upgrade moves each site over, after ${tool} took the shared folder`,
    async () => {
      using home = new Home();
      home.env.PATH = PATHS[age];
      const sites = [];
      for (const name of ["sole", "edited", "own", "tool", "dropped"]) {
        sites.push(await Repo.create(home, name));
      }
      const [sole, edited, own, taken, dropped] = sites;
      const hookOf = ({ dir }) => `${dir}/.git/hooks/pre-push`;
      const released = JSON.parse(fixture("homes/c395a69-git-hooks.json").replaceAll("{HOME}", home.dir));
      const [command, ownRan] = trace(own, "own");
      const theirs = `#!/bin/sh\n${command}\n`;
      const droppedConfig = home.read("dropped/.git/config");

      await home.run(["git", "lfs", "install", "--skip-repo"]);
      home.write(hookOf(sole), released.sole, 0o755);
      home.write(hookOf(edited), `${released.sole}cat > .git/input\n`, 0o755);
      for (const [name, text] of Object.entries(released.shared)) {
        home.write(`${SHARED}/${name}`, text, 0o755);
      }
      home.write(`${SHARED}/repositories.json`, {
        version: 1,
        repositories: sites.map(({ dir }) => `${dir}/.git`),
      });
      for (const site of [own, taken, dropped]) {
        home.write(hookOf(site), theirs, 0o755);
        await site.git("config", "--add", "include.path", home.path(`${SHARED}/config`));
      }
      await sole.git("lfs", "track", "*.png");
      const isUploaded = await commitImage(sole);
      const toolRan = await TOOLS[tool](taken);
      assert.ok(!home.read(`${SHARED}/pre-push`).includes(MARK));
      const [byHand, handRan] = trace(own, "hand");
      home.write(`${SHARED}/commit-msg`, `#!/bin/sh\n${byHand}\n`, 0o755);

      const listed = sites.slice(0, -1).flatMap(({ dir }) => ["--site", dir]);
      await home.setup(["--confirm", "chat", "--client", "claude", ...listed]);
      assert.match((await home.setup([])).stdout, /are up to date/);
      assert.ok(!exists(home.path(SHARED)));
      assert.ok(exists(home.path(".gatehouse/saved-hooks/commit-msg")));
      assert.equal(home.read("dropped/.git/config"), droppedConfig);
      for (const { dir } of sites) assert.doesNotMatch(home.read(`${dir}/.git/config`), /include|hooksPath/);

      await own.commit();
      for (const site of [sole, own, taken]) await site.git("push");
      assert.deepEqual([isUploaded(), ownRan(), handRan(), toolRan()], [true, true, true, true]);
      assert.equal(home.read(`${hookOf(taken)}.old`), theirs);

      const { warnings } = await home.doctor();
      for (const site of [sole, edited, own, taken]) {
        const isChecked = age === "new" || [sole, edited].includes(site);
        assert.equal(warnings.includes(`not stopped in "${site.dir}"`), !isChecked, warnings);
        await site.commit();
        if (isChecked) await assertRefused(site);
      }
      await approve(edited);
      assert.equal((await push(edited, AGENT)).code, 0);
      assert.match(home.read("edited/.git/input"), /^refs\/heads\/main \w+ refs\/heads\/main \w+\n$/);
      await home.succeed(["uninstall"]);
      assert.equal(home.read(hookOf(edited)), "#!/bin/sh\ncat > .git/input\n");
    },
  );
}
