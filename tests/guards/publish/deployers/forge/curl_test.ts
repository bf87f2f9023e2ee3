import assert from "node:assert/strict";
import { assertAllowed, assertBlocked } from "../../../../support/verdicts.ts";
import { freshWorlds } from "../../world.ts";

const fresh = freshWorlds();
const API = "https://api.github.com/repos/dana";

Deno.test("curl to a forge's API is judged as `gh api` is, and its token is never repeated", async () => {
  const world = await fresh();
  world.configure({ sites: { "~/site": { live_branches: ["main"] } } });
  await world.site.git("remote", "set-url", "origin", "https://github.com/dana/site.git");
  for (const header of ["Authorization: Bearer hunter2", "Authorization: Bearer $TOKEN"]) {
    const merge = `curl -sS -X PUT -H "${header}" ${API}/site/pulls/12/merge`;
    const [plain, late] = [await world.judge(merge), await world.judge(`npm test; ${merge}`)];
    assertBlocked(plain, "merge pull request 12");
    assertBlocked(plain, "--action");
    assertBlocked(late, "AS_BEFORE");
    assert.doesNotMatch(plain.stderr + late.stderr, /hunter2/);
  }
  const write = (branch) => `curl -X PUT ${API}/site/contents/a.md -d '{"branch": "${branch}"}'`;
  assertBlocked(await world.judge(write("main")), "write file a.md");
  for (
    const harmless of [
      write("draft"),
      `curl ${API}/site/pulls/12/merge`,
      `curl -X PUT ${API}/notes/pulls/12/merge`,
      `curl ${API}/site/issues/1/comments -d '{"body": "Done"}'`,
      "curl -X PUT https://shop.example/repos/dana/site/pulls/12/merge",
    ]
  ) assertAllowed(await world.judge(harmless));
});
