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
  REFUSED,
  succeed,
  trace,
} from "./site.ts";

const OPTIONS = ["--confirm", "chat", "--client", "claude"];
const SETUP = ["--site", "~/site", ...OPTIONS];

const gitFiles = ({ home, dir }) => [
  home.read(`${dir}/.git/config`),
  home.snapshot(`${dir}/.git/hooks`),
  exists(`${dir}/.git/gatehouse`),
];

for (const [age, PATH] of Object.entries(PATHS)) {
  const needs = [...NEEDS, ...age === "old" ? [oldGit] : []];

  testNeeding(
    needs,
    `${age} git: the check is planned, installed once, and removed, whatever the paths hold`,
    async () => {
      using home = new Home(`it's "my" $home [1]`);
      home.env.PATH = PATH;
      const [site, other] = [
        await Repo.create(home, "[work]/blog"),
        await Repo.create(home, "é $HOME *?/a\\b'"),
      ];
      await site.commit();
      const before = [site, other].map(gitFiles);
      const setup = ["--site", site.dir, ...OPTIONS];
      assert.ok(
        (await home.setup([...setup, "--dry-run"])).stdout.includes(`hook.gatehouse to ${site.dir}/.git`),
      );
      assert.deepEqual(gitFiles(site), before[0]);
      await home.setup([...setup, "--site", other.dir]);
      const installed = home.snapshot(site.dir);
      assert.match((await home.setup([])).stdout, /are up to date/);
      assert.deepEqual(home.snapshot(site.dir), installed);
      assert.equal(exists(`${site.dir}/.git/hooks/pre-push`), age === "old");

      await assertRefused(site);
      assert.equal((await push(site, AGENT, "--dry-run")).code, 0);
      await site.git("worktree", "add", "-b", "draft", home.path("wt"));
      await assertRefused(new Repo(home, "wt"), REFUSED, "origin", "HEAD:main");
      for (const one of [site, other]) {
        await one.commit();
        await approve(one);
        assert.equal((await push(one, AGENT)).code, 0);
      }

      const [folder, program] = [home.path(".gatehouse"), home.path(".gatehouse/bin/push-guard")];
      for (const damage of [() => home.write(program, ""), () => Deno.renameSync(folder, `${folder}-gone`)]) {
        damage();
        await site.commit();
        await assertRefused(site, /missing or broken[^]*setup[^]*has been removed, they can (run|delete)/);
        await site.git("push");
      }
      Deno.renameSync(`${folder}-gone`, folder);

      await home.setup(["--remove-site", other.dir]);
      assert.deepEqual(gitFiles(other), before[1]);
      await site.commit();
      await assertRefused(site);
      await home.succeed(["uninstall"]);
      assert.deepEqual(gitFiles(site), before[0]);
    },
  );

  testNeeding(
    needs,
    `${age} git: the owner's hooks stay theirs, and a tool in one site touches no other`,
    async () => {
      using home = new Home();
      home.env.PATH = PATH;
      const [site, other] = [await Repo.create(home, "site"), await Repo.create(home, "other")];
      const [command, ran] = trace(other, "own");
      for (const { dir } of [site, other]) {
        home.write(`${dir}/.git/hooks/pre-push`, `#!/bin/sh\n${command}\n`, 0o755);
      }
      await home.setup([...SETUP, "--site", other.dir]);
      const before = gitFiles(other);
      site.write({ "lefthook.yml": "pre-push:\n  jobs:\n    - run: 'true'\n" });
      await succeed(site, preCommit.path, "install");
      await succeed(site, "lefthook", "install");
      await site.git("lfs", "update", "--force");
      assert.deepEqual(gitFiles(other), before);
      await other.commit();
      if (age === "new") {
        await assertRefused(other);
      }
      ran();
      await other.git("push");
      assert.ok(ran());
    },
  );
}

testNeeding([...NEEDS, oldGit], "the check follows git through an upgrade and a downgrade", async () => {
  using home = new Home();
  home.env.PATH = PATHS.old;
  const site = await Repo.create(home, "site");
  await home.run(["git", "lfs", "install", "--skip-repo"]);
  await home.setup(SETUP);
  await site.git("lfs", "track", "*.png");
  const assertWorks = async () => {
    const isUploaded = await commitImage(site);
    await assertRefused(site);
    await approve(site);
    const { code, all } = await push(site, AGENT);
    assert.deepEqual([code, isUploaded()], [0, true], all);
  };
  const isUploaded = await commitImage(site);
  await site.git("push");
  assert.ok(isUploaded());

  // Both hooks run now, and there is one pass.
  home.env.PATH = PATHS.new;
  await assertWorks();
  await home.setup([]);
  await assertWorks();
  await site.git("lfs", "install");
  assert.match((await home.succeed(["status"])).stdout, /pushes with\s+\/usr\/bin\/git,\s+an\s+older/);

  home.env.PATH = PATHS.old;
  assert.match((await home.doctor()).warnings, /not stopped in .*site": install git 2\.54/);
});

testNeeding(NEEDS, "doctor reports each site and worktree by itself", async () => {
  using home = new Home();
  home.env.PATH = PATHS.new;
  const [site, lost, sound] = [
    await Repo.create(home, "site"),
    await Repo.create(home, "lost"),
    await Repo.create(home, "sound"),
  ];
  await home.setup([...SETUP, "--site", lost.dir, "--site", sound.dir]);
  await site.git("config", "extensions.worktreeConfig", "true");
  await site.git("worktree", "add", "-b", "draft", home.path("wt"));
  await new Repo(home, "wt").git("config", "--worktree", "hook.gatehouse.enabled", "false");
  Deno.removeSync(`${lost.dir}/.git/gatehouse`, { recursive: true });
  await lost.commit();
  await lost.git("push");
  const { warnings, checks } = await home.doctor();
  assert.match(warnings, /not stopped in "\S+\/wt": remove the setting/);
  assert.match(warnings, /not stopped in "\S+\/lost": .*setup/);
  assert.deepEqual(
    checks.filter(({ name, status }) => name === "pre-push hook" && status === "ok").map(({ detail }) =>
      detail
    ),
    [`git checks an agent's push in "${sound.dir}"`],
  );
  await home.setup([]);
  await lost.commit();
  await assertRefused(lost);
});

Deno.test({
  name: "where the hook cannot be written, setup warns and does the rest",
  ignore: Deno.uid() === 0,
}, async () => {
  using home = new Home();
  await Repo.create(home, "site");
  Deno.chmodSync(home.path("site/.git"), 0o555);
  try {
    assert.match((await home.setup(SETUP)).stdout, /warn +pre-push hook: .*\n +fix: make \S+ writable/);
  } finally {
    Deno.chmodSync(home.path("site/.git"), 0o755);
  }
});
