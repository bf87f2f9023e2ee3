import assert from "node:assert/strict";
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
    await world.assertAllows([
      "make all",
      "git lfs pull",
      "npm test",
      "echo 'git push'",
      `cat ~/${SITES}`,
    ]);
    const { code, stderr } = await world.guard(["--approve", "~/site", "--summary", "x"]);
    assert.equal(code, 2);
    assert.ok(stderr.includes(cause), stderr);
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
  world.site.write({ "package.json": { scripts: { test: "git push" } } });
  assertBlocked(await world.judge("npm test"), "package script test");
  const { code, stdout } = await world.guard(["--doctor"]);
  assert.equal(code, 2);
  assert.match(stdout, /gone does not exist/);
});

Deno.test("a faulty config does not hide the scripts of the sites that it lists", async () => {
  const world = await fresh();
  world.site.write({ "package.json": { scripts: { test: "git push" } } });
  for (
    const [content, cause] of [
      ['{"auto_deploy_repos": ["~/site"] "confirm": "chat"}', "not valid JSON"],
      ['{"auto_deploy_repos": ["~/site"], "confirm": "chat", "confirm": "chat"}', "given twice"],
      ['// mine\n{"auto_deploy_repos": [7, null, "~/site"]}', "must be a string"],
    ]
  ) {
    world.home.write(SITES, content);
    assertBlocked(await world.judge("npm test"), cause);
    assertAllowed(await world.judge("npm test", "other"));
  }
});
