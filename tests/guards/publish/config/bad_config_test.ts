import assert from "node:assert/strict";
import { Repo } from "../../../support/git.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, SITES } from "../world.ts";

const fresh = freshWorlds();

Deno.test("with no usable config, publishes block with the cause and all else passes", async () => {
  const world = await fresh();
  for (
    const [content, cause] of [
      [undefined, "no config"],
      ["{ broken", "not valid JSON"],
      [{ auto_deploy_repos: [] }, "at least one"],
      [{ auto_deploy_repo: ["~/site"] }, 'did you mean "auto_deploy_repos"'],
      [{ auto_deploy_repos: "~/site" }, "must be an array"],
      [{ auto_deploy_repos: ["site"] }, "absolute path"],
      [
        { auto_deploy_repos: ["~/site"], sites: { "~/site": { content_layout: "deep" } } },
        '"nested-date", "flat"',
      ],
    ]
  ) {
    if (content === undefined) Deno.removeSync(world.home.path(SITES));
    else world.home.write(SITES, content);
    for (const command of ["git push", "git push --dry-run", "npx wrangler pages deploy dist"]) {
      assertBlocked(await world.judge(command, "other"), cause);
    }
    assert.deepEqual(
      await world.misjudged("allow", [
        "make all",
        "git lfs pull",
        "npm test",
        "echo 'git push'",
        `vi ~/${SITES}`,
      ]),
      [],
    );
    assert.equal((await world.guard(["--approve", "site", "--summary", "x"])).code, 2);
    assert.match((await world.guard(["--doctor"])).stdout, /UNHEALTHY/);
  }
});

Deno.test("a config as people save it works, and a missing site stops only doctor", async () => {
  const world = await fresh();
  world.home.write(
    SITES,
    '\ufeff{\r\n  // mine\r\n  "auto_deploy_repos": ["~/gone", "~/site/",],\r\n  "note": 1\r\n}\r\n',
  );
  assertBlocked(await world.judge("git push"), "the principal");
  assertAllowed(await world.judge("git push", "other"));
  const { code, stdout } = await world.guard(["--doctor"]);
  assert.equal(code, 2);
  assert.match(stdout, /gone does not exist/);
});

Deno.test("a site that was added after the build is blocked with the command that rebuilds", async () => {
  const world = await fresh();
  await Repo.create(world.home, "second");
  world.configure({ auto_deploy_repos: ["~/site", "~/second"] });
  await world.approve("second");
  assertBlocked(await world.judge("git push", "second"), "build --out");
  const env = { PUBLISH_GUARD_STATE_DIR: world.home.mkdir("moved") };
  assertBlocked(await world.judge("git push", "site", { env }), "PUBLISH_GUARD_STATE_DIR", "build --out");
});

Deno.test("when git or git-reader fails, a push blocks and other commands go on", async () => {
  const world = await fresh();
  const { home } = world;
  home.write("other/.git/config", "[broken");
  assertBlocked(await world.judge("git push", "other"), "bad config");
  Deno.renameSync(home.path("dist/git-reader"), home.path("dist/away"));
  try {
    assertBlocked(await world.judge("git push"), "git-reader");
    const everyday = [
      "ls",
      "git status",
      "npm test",
      'git commit -m "$(date)"',
      "for f in *; do wc $f; done",
    ];
    assert.deepEqual(await world.misjudged("allow", everyday), []);
    home.write("dist/git-reader", "#!/bin/sh\necho out of memory >&2\nexit 1\n", 0o755);
    assertBlocked(await world.judge("git push"), "out of memory");
  } finally {
    Deno.renameSync(home.path("dist/away"), home.path("dist/git-reader"));
  }
});

Deno.test("large commands are read, and those past a limit are refused by it", async () => {
  const world = await fresh();
  const heredoc = (size) =>
    `cat > notes.md <<'EOF'\n${"Then git push, it's $(easy).\n".repeat(size / 29)}EOF\n`;
  assertAllowed(await world.judge(heredoc(1e6)));
  assertBlocked(await world.judge(heredoc(1e6) + "git push"), "would publish");
  assertBlocked(await world.judge(heredoc(3e6)), "2 MiB");
  const nested = (depth) => `${"echo $(".repeat(depth)}true${")".repeat(depth)}`;
  assertAllowed(await world.judge(nested(20)));
  for (const command of [nested(5000), "( ".repeat(50_000), `${"eval ".repeat(500)}x`]) {
    assertBlocked(await world.judge(command), "64 levels");
  }
  assertBlocked(
    await world.judge("for a in {0,1}{0,1}{0,1}{0,1}{0,1}{0,1}; do ".repeat(5) + "x; " + "done; ".repeat(5)),
    "steps",
  );
  for (const input of ["", "{", "[]"]) assertBlocked(await world.guard([], { input }));
});

Deno.test("--test and --doctor pass, and spend nothing", async () => {
  const world = await fresh();
  await world.approve();
  const test = await world.guard(["--test"]);
  assert.equal(test.code, 0, test.all);
  assert.match(test.stdout, /^(\d\d)\/\1 passed$/m);
  const doctor = await world.guard(["--doctor"]);
  assert.equal(doctor.code, 0, doctor.all);
  assert.match(doctor.stdout, /1 content file scanned[^]*\nHEALTHY/);
  assertAllowed(await world.guard(["--gate"], { input: world.payload("git push") }));
});
