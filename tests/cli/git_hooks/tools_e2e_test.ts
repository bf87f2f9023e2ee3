// Real Git LFS, lefthook, husky and pre-commit, each installed before and after setup, on an old git and a new one.
import assert from "node:assert/strict";
import { exists } from "../../../core/lib/files.ts";
import { Repo } from "../../support/git.ts";
import { Home } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";
import {
  AGENT,
  approve,
  assertRefused,
  commitImage,
  NEEDS,
  oldGit,
  PATHS,
  preCommit,
  push,
  succeed,
  trace,
} from "./site.ts";

/** Each installs a tool, and returns what makes a commit and then tells whether the tool did its job for it. */
const TOOLS = {
  async lfs(site, isTaken) {
    const { code, all } = await site.home.run(["git", "lfs", "install"], { cwd: site.dir });
    assert.equal(code, isTaken ? 2 : 0, all);
    await site.git("lfs", "track", "*.png");
    return () => commitImage(site);
  },
  async lefthook(site) {
    const [command, ran] = trace(site, "lefthook");
    site.write({ "lefthook.yml": `pre-push:\n  jobs:\n    - run: ${command}\n` });
    await succeed(site, "lefthook", "install");
    return async () => (await site.commit({ "a.txt": crypto.randomUUID() }), ran(), ran);
  },
  async husky(site) {
    const [command, ran] = trace(site, "husky");
    site.write({ ".husky/pre-push": `${command}\n` });
    await succeed(site, "husky");
    return async () => (await site.commit(), ran(), ran);
  },
  async "pre-commit"(site) {
    const [entry, ran] = trace(site, "pre-commit");
    const hook = { id: "a", name: "a", entry, language: "system", always_run: true, pass_filenames: false };
    site.write({ ".pre-commit-config.yaml": { repos: [{ repo: "local", hooks: [hook] }] } });
    await succeed(site, preCommit.path, "install", "--hook-type", "pre-push");
    return async () => (await site.commit(), ran(), ran);
  },
};
const KEEP_THE_CHECK = ["lfs-after", "pre-commit-after"];

for (const [age, PATH] of Object.entries(PATHS)) {
  testNeeding(
    [...NEEDS, ...age === "old" ? [oldGit] : []],
    `${age} git: every tool works beside the check`,
    async (t) => {
      using home = new Home();
      home.env.PATH = PATH;
      const sites = [];
      for (const tool of Object.keys(TOOLS)) {
        for (const when of ["before", "after"]) {
          const name = `${tool}-${when}`;
          sites.push(Object.assign(await Repo.create(home, name), { name, tool, when }));
        }
      }
      const install = async (when) => {
        for (const site of sites.filter((site) => site.when === when)) {
          site.work = await TOOLS[site.tool](site, age === "old" && when === "after");
        }
      };
      await install("before");
      await home.setup([
        "--confirm",
        "chat",
        "--client",
        "claude",
        ...sites.flatMap(({ dir }) => ["--site", dir]),
      ]);
      await install("after");
      assert.match((await home.setup([])).stdout, /are up to date/, "it took a place back");
      const [{ warnings }, status] = [await home.doctor(), await home.succeed(["status"])];
      const short = (await home.gatehouse(["doctor"])).stdout;

      for (const site of sites) {
        await t.step(site.name, async () => {
          const isChecked = age === "new" || KEEP_THE_CHECK.includes(site.name);
          const warning = `not stopped in "${site.dir}"`;
          assert.equal(warnings.includes(`${warning}: install git 2.54 or later`), !isChecked, warnings);
          assert.equal(short.includes(warning), !isChecked, short);
          const line = new RegExp(
            `No check inside git: [^.]*~/${site.name}[^.]*\\. To get one, install git 2.54`,
          );
          assert.equal(line.test(status.stdout.replace(/\s+/g, " ")), !isChecked, status.stdout);

          for (const env of isChecked ? [{}, AGENT] : [{}]) {
            const hasWorked = await site.work();
            if (env === AGENT) {
              await assertRefused(site);
              assert.notEqual(await site.origin.head(), await site.head());
              hasWorked();
              await approve(site);
            }
            const { code, all } = await push(site, env);
            assert.equal(code, 0, all);
            assert.ok(hasWorked(), all);
          }
          if (site.tool === "lfs") {
            assert.match(home.read(`${site.dir}/.git/hooks/post-commit`), /git lfs post-commit/);
          }
        });
      }

      await t.step("uninstall leaves nothing of ours, and every tool goes on working", async () => {
        for (const site of sites) site.hasWorked = await site.work();
        await home.succeed(["uninstall"]);
        for (const site of sites) {
          const found = await home.run(["grep", "-rli", "gatehouse ", "config", "hooks"], {
            cwd: `${site.dir}/.git`,
          });
          assert.deepEqual([found.stdout, exists(`${site.dir}/.git/gatehouse`)], ["", false]);
          await site.git("push");
          assert.ok(site.hasWorked(), site.name);
          if (site.tool === "lfs") await site.git("lfs", "install");
        }
      });
    },
  );
}
