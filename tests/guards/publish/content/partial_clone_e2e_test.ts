import assert from "node:assert/strict";
import { Repo } from "../../../support/git.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { builtWorlds, post, printedCommands } from "../world.ts";

const fresh = builtWorlds();

async function sparseClone() {
  const world = await fresh();
  const { home, site } = world;
  Deno.symlinkSync("../shared", `${home.mkdir("site/content")}/linked`);
  await site.commit({
    "hugo.toml": "",
    "shared/a.md": post("2001-01-01"),
    "tools/package.json": "{}",
  });
  await site.git("push");
  await site.origin.git("config", "uploadpack.allowFilter", "true");
  await site.git("clone", "--filter=blob:none", "--sparse", `file://${site.origin.dir}`, home.path("clone"));
  const clone = new Repo(home, "clone");
  await clone.git("config", "remote.origin.pushurl", site.origin.dir);
  await clone.commit({ "about.md": "New" });
  await world.approve("clone");
  return [world, clone];
}

Deno.test("a push from a sparse blobless clone passes if the posts are there", async () => {
  const [world, clone] = await sparseClone();
  await clone.git("sparse-checkout", "add", "content", "shared");
  assertAllowed(await world.judge("git push", "clone"));
});

Deno.test("otherwise the block names the command that fetches them", async () => {
  const [world, clone] = await sparseClone();
  clone.write({ "shared/late.md": post("2999-01-01") });
  await clone.git("add", "--sparse", "shared/late.md");
  await clone.git("commit", "-m", "Add a post");
  const result = await world.judge("git push", "clone");
  assertBlocked(result, "has not fetched");
  const [fetch] = printedCommands(result);
  assertAllowed(await world.judge(fetch, "clone"));
  assert.equal((await world.home.run(["sh", "-c", fetch])).code, 0);
  assertBlocked(await world.judge("git push", "clone"), "content/linked/late.md: 2999-01-01");
});
