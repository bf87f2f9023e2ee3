import assert from "node:assert/strict";
import { exists } from "../../../core/lib/files.ts";
import { Repo } from "../../support/git.ts";
import { Home } from "../../support/home.ts";

const AGENT = { CODEX_THREAD_ID: "one" };
const REFUSED = /did not let it through/;
const SETUP = ["--site", "~/site", "--confirm", "chat", "--client", "claude"];
/** It notes its name, arguments and input, and fails if it is told to. */
const THEIRS = '#!/bin/sh\n{ echo "${0##*/} $1"; cat; } > "$HOME/ran"\n[ -z "$FAIL" ]\n';

const push = ({ home, dir }, env, ...args) => home.run(["git", "-C", dir, "push", ...args], { env });

async function assertRefused(repo, reason = REFUSED, ...args) {
  const { code, stderr } = await push(repo, AGENT, ...args);
  assert.match(stderr, reason);
  assert.notEqual(code, 0);
}

/** Has the installed gate let one push through. */
async function approve({ home, dir }) {
  const guard = home.path(".gatehouse/bin/publish-guard");
  await home.run([guard, "--approve", dir, "--summary", "A post", "--rapid-redeploy", "--quote", "Yes"]);
  const input = { tool_name: "Bash", tool_input: { command: "git push" }, cwd: dir };
  const { code, all } = await home.run([guard], { input });
  assert.equal(code, 0, all);
}

Deno.test("the hook is planned, installed once, checked, and removed with its site", async () => {
  using home = new Home(`it's "my" $home`);
  const [site, other] = [await Repo.create(home, "site"), await Repo.create(home, "other")];
  await site.commit();
  const hook = `${site.dir}/.git/hooks/pre-push`;
  assert.ok((await home.setup([...SETUP, "--dry-run"])).stdout.includes(`Write ${hook}`));
  assert.ok(!exists(hook));
  await home.setup([...SETUP, "--site", "other"]);
  const installed = home.snapshot(site.dir);
  assert.match((await home.setup([])).stdout, /are up to date/);
  assert.deepEqual(home.snapshot(site.dir), installed);

  await assertRefused(site);
  assert.equal((await push(site, AGENT, "--dry-run")).code, 0);
  await site.git("worktree", "add", "-b", "draft", home.path("wt"));
  await assertRefused(new Repo(home, "wt"), REFUSED, "origin", "HEAD:main");
  await approve(site);
  assert.equal((await push(site, AGENT)).code, 0);

  const program = home.path(".gatehouse/bin/push-guard");
  for (const damage of [() => home.write(program, ""), () => Deno.removeSync(program)]) {
    damage();
    await site.commit();
    await assertRefused(site, /missing or broken[^]*setup/);
    await site.git("push");
  }
  Deno.removeSync(hook);
  const { failures, warnings } = await home.doctor();
  assert.match(failures, /push-guard is missing/);
  assert.match(warnings, /hidden in a program is not stopped.*setup/);

  await home.setup(["--remove-site", "other"]);
  assert.deepEqual([exists(hook), exists(`${other.dir}/.git/hooks/pre-push`)], [true, false]);
  await home.succeed(["uninstall"]);
  assert.deepEqual([exists(hook), exists(home.path(".gatehouse/git-hooks"))], [false, false]);
});

const LAYOUTS = {
  "a hook of the owner's": () => ".git/hooks",
  "a tracked folder of hooks": async (
    site,
  ) => (await site.git("config", "core.hooksPath", ".githooks"), ".githooks"),
  "a global folder of hooks": async (site) => {
    await site.git("config", "--global", "core.hooksPath", "~/hooks");
    return "../hooks";
  },
};

for (const [name, prepare] of Object.entries(LAYOUTS)) {
  Deno.test(`${name} keeps working, and is as it was after uninstall`, async () => {
    using home = new Home(`it's "my" $home`);
    const site = await Repo.create(home, "site");
    const folder = await prepare(site);
    for (const hook of ["pre-push", "pre-commit"]) home.write(`${site.dir}/${folder}/${hook}`, THEIRS, 0o755);
    await site.commit();
    const state = () => [home.read("site/.git/config"), home.snapshot(`${site.dir}/${folder}`)];
    const before = state();
    await home.setup(SETUP);
    assert.equal(await site.git("status", "--porcelain", "--ignored"), "");
    assert.doesNotMatch((await home.doctor()).warnings, /hidden|git-hooks/);

    await assertRefused(site);
    for (const env of [{}, AGENT]) {
      Deno.removeSync(home.path("ran"));
      await site.commit();
      assert.equal(home.read("ran"), "pre-commit \n");
      const [old, head] = [await site.origin.head(), await site.head()];
      for (const FAIL of ["1", ""]) {
        if (env === AGENT) await approve(site);
        assert.equal((await push(site, { ...env, FAIL })).code, FAIL ? 1 : 0);
        assert.equal(home.read("ran"), `pre-push origin\nrefs/heads/main ${head} refs/heads/main ${old}\n`);
      }
    }
    await home.succeed(["uninstall"]);
    assert.deepEqual(state(), before);
  });
}

Deno.test("a tool that sets core.hooksPath, as husky does at each install, is noticed once and then outlasted", async () => {
  using home = new Home();
  const site = await Repo.create(home, "site");
  await site.commit();
  await home.setup(SETUP);
  const install = async (folder) => {
    home.write(`site/${folder}/pre-push`, THEIRS, 0o755);
    await site.git("config", "core.hooksPath", folder);
  };
  await install(".husky");
  assert.match((await home.doctor()).warnings, /hidden in a program is not stopped.*include\.path/);
  await home.setup([]);
  await install(".husky/_");
  Deno.removeSync(home.path("site/.husky/pre-push"));
  await assertRefused(site);
  await site.git("push");
  assert.match(home.read("ran"), /^pre-push origin/);

  await site.git("config", "extensions.worktreeConfig", "true");
  await site.git("config", "--worktree", "core.hooksPath", "elsewhere");
  assert.match((await home.doctor()).warnings, /own core\.hooksPath wins: add `\[include\]/);
});

Deno.test({
  name: "where the hook cannot be written, setup warns and does the rest",
  ignore: Deno.uid() === 0,
}, async () => {
  using home = new Home();
  await Repo.create(home, "site");
  Deno.chmodSync(home.path("site/.git/hooks"), 0o555);
  try {
    assert.match((await home.setup(SETUP)).stdout, /warn +pre-push hook: .*\n +fix: make \S+ writable/);
  } finally {
    Deno.chmodSync(home.path("site/.git/hooks"), 0o755);
  }
});
