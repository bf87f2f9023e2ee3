import assert from "node:assert/strict";
import { SITES, STATE, World } from "../guards/publish/world.ts";
import { Repo } from "../support/git.ts";
import { FORM, Home } from "../support/home.ts";
import { oldDeno, testNeeding } from "../support/needs.ts";
import { ALL_DENIED, probe } from "../support/probe.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

Deno.test("setup --site, explain and approve work from the installed command, in an awkward home", async () => {
  using home = new Home(`it's "my" $HOME né`);
  const site = await Repo.create(home, "real/my site");
  Deno.symlinkSync(home.path("real"), home.path("linked"));
  Deno.symlinkSync(home.mkdir("dotfiles"), home.path(".synthesis"));
  await home.setup(["--site", "linked/my site/", "--client", "claude"]);
  const before = home.snapshot();
  await home.setup(["--site", site.dir]);
  assert.deepEqual(home.snapshot(), before);
  const refused = await home.gatehouse(["setup", "--site", "dotfiles"]);
  assert.ok(refused.code === 2 && refused.stderr.includes("not in a git checkout"), refused.all);

  const gatehouse = (...args) =>
    home.run([home.path(".gatehouse/bin/gatehouse"), ...args], { cwd: site.dir });
  const explain = async () => JSON.parse((await gatehouse("explain", "--json", "git push")).stdout);
  const guard = () =>
    home.run([home.path(".gatehouse/bin/publish-guard")], {
      input: { tool_name: "Bash", tool_input: { command: "git push" }, cwd: site.dir },
    });
  const blocked = await guard();
  assertBlocked(blocked, "no approval");
  // The hook goes on to say that the call waits, which explain does not make it do.
  const [whatAndWhy] = blocked.stderr.split("\nNext: ");
  assert.ok((await explain()).guards.some(({ reason }) => reason.startsWith(`${whatAndWhy}\nNext: `)));
  for (const mistake of [["--sumary", "A post"], [".", "--summary", "A post", "--commit", "x"]]) {
    const { stderr } = await gatehouse("approve", ...mistake);
    assert.match(stderr, /^gatehouse approve: .*\nSee `gatehouse approve --help`/);
  }
  assert.equal((await gatehouse("approve", "--summary", "A post")).code, 0);
  assert.equal((await explain()).action, "allow");
  assert.equal((await home.doctor()).failures, "");
  assertAllowed(await guard());

  Deno.removeSync(home.path(".gatehouse/bin/git-reader"));
  assert.match((await home.doctor()).failures, /git-reader is missing/);
  await home.succeed(["uninstall"]);
  assert.equal([...Deno.readDirSync(home.path(`${STATE}/last-publish`))].length, 1);
});

Deno.test("publish-guard has no network, cannot run git, and writes neither its config nor a site", async () => {
  using home = new Home();
  await World.in(home);
  await home.build("publish-guard");
  const { flags } = home.json("dist/manifest.json").programs["publish-guard"];
  assert.ok(!flags.some((flag) => flag.startsWith("--allow-net")));
  for (const write of [SITES, "site/about.md"]) {
    const targets = { run: "/usr/bin/git", write: home.path(write), read: home.path("other/README.md") };
    assert.deepEqual(await probe(home, { form: FORM, flags }, { targets }), ALL_DENIED);
  }
});

testNeeding(
  [oldDeno],
  "real binaries of publish-guard and git-reader block, then spend an approval",
  async () => {
    using home = new Home();
    const world = await World.in(home);
    await home.succeed(["build", "--form", "binary", "--compiler", oldDeno.path]);
    assertAllowed(await world.judge("git commit -m x && git push", "other"));
    assertBlocked(await world.judge("git push"), "no approval");
    await world.approve();
    assertAllowed(await world.judge("git push"));
    assert.match((await world.guard(["--doctor"])).all, /\nHEALTHY/);
  },
);
