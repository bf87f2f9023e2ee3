import assert from "node:assert/strict";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, POST, post } from "../world.ts";
import { CASES, early } from "./future_cases.ts";

const fresh = freshWorlds();
const DEPLOY = "wrangler pages deploy dist";
const AHEAD = "before the date on it";

async function report(world, extra = {}) {
  const facts = world.facts();
  const { repository: repo } = await facts.inspect({ dir: world.site.dir });
  return facts.dates({ repo, commit: repo.head, rules: {}, now: Date.now(), ...extra });
}

/** As the owner would, by hand. */
async function published(files) {
  const world = await fresh();
  await world.site.commit(files);
  await world.site.git("push");
  return world;
}

Deno.test("a future post is blocked if surely built, passes if surely not, and is otherwise named", async () => {
  for (const [, verdict, files] of CASES) {
    const world = await fresh();
    const check = async (workTree) => {
      const { future, doubtful, unreadable } = await report(world, { workTree });
      const found = [...future.map(() => "blocked"), ...unreadable, ...doubtful.map(() => "named")];
      assert.equal(found[0] ?? "passes", verdict, JSON.stringify([files, workTree, future, doubtful]));
      assert.ok(future.length <= 1);
    };
    world.site.write(files);
    for (const isGranted of [true, false]) await check({ dir: world.site.dir, isGranted });
    await world.site.commit();
    await check();
  }
});

Deno.test("an untouched published post never blocks, is not named, and is not read for a push", async () => {
  const world = await published({
    "_config.yml": "",
    "_posts/2017-03-01-leap.md": post("2017-02-29"),
    "_posts/2017-03-02-broken.md": post("2017-03-02", "A: b: c"),
    "_posts/2099-01-02-event.md": early(),
    "notes/soon.md": early(),
  });
  for (const command of ["git push", DEPLOY]) {
    assertAllowed(await world.publish({ "_posts/2020-01-01-new.md": command }, command));
  }
  const { scanned, doubtful } = await report(world);
  assert.deepEqual([scanned, doubtful], [1, []]);
  assertAllowed(await world.publish({ "_config.yml": "title: New" }));
});

Deno.test("an impossible published date may stay or be mended, but not for a future one", async () => {
  const path = "_posts/2017-03-01-leap.md";
  const world = await published({ "_config.yml": "", [path]: post("2017-02-29") });
  assertAllowed(await world.publish({ [path]: post("2017-02-29", "Retitled") }));
  assertAllowed(await world.publish({ [path]: post("2017-02-28") }));
  assertBlocked(await world.publish({ [path]: post("2017-02-30") }), "is not a date");
  assertBlocked(await world.publish({ [path]: post("2099-02-28") }), AHEAD);
});

Deno.test("a pushed draft is not published, so settings that would build it are blocked", async () => {
  const parent = (draft) => ({ "content/wip/_index.md": `---\ncascade: {draft: ${draft}}\n---\n` });
  for (const change of [{ "hugo.toml": "buildDrafts = true" }, parent(false)]) {
    const world = await published({ "hugo.toml": "", ...parent(true), "content/wip/p.md": early() });
    assertBlocked(await world.publish(change), AHEAD, "content/wip/p.md");
  }
});

Deno.test("what was pushed to a branch that is not live is not published", async () => {
  const world = await published({ [POST.replace("spring", "late")]: early() });
  world.configure({ sites: { "~/site": { live_branches: ["production"] } } });
  await world.site.git("push", "origin", "HEAD~1:refs/heads/production");
  for (const command of ["git push origin HEAD:production", DEPLOY]) {
    assertBlocked(await world.judge(command), AHEAD);
  }
  await world.site.git("push", "origin", "HEAD:production");
  assertAllowed(await world.publish({ "a.md": "A" }, "git push origin HEAD:production"));
});

Deno.test("a build's flags in a script count, if every build there has them", async () => {
  const world = await published({ "hugo.toml": "", "content/p.md": early("draft: true") });
  const judge = (build) => {
    world.site.write({ "deploy.sh": `${build}\n${DEPLOY}\n` });
    return world.judge("bash deploy.sh");
  };
  for (const settings of [{}, { schedules_posts: true }]) {
    world.configure({ sites: { "~/site": settings } });
    for (
      const build of ["hugo -D -F", "npx hugo --minify -DF", "HUGO_BUILDDRAFTS=true hugo build --buildFuture"]
    ) {
      assertBlocked(await judge(build), AHEAD, "content/p.md", "build without the flags");
    }
    for (
      const build of [
        "hugo -F",
        "hugo -D",
        "hugo server -D -F",
        'if [ "$A" ]; then hugo -D -F; else hugo; fi',
      ]
    ) {
      assertBlocked(await judge(build), "has no approval yet");
    }
  }
});

Deno.test("a scheduled post is named once the config would no longer hold it back", async () => {
  const world = await published({ "hugo.toml": "", "content/p.md": early() });
  const rules = { schedulesPosts: true };
  await world.site.commit({ "content/q.md": early() });
  assert.deepEqual((await report(world, { rules })).doubtful, []);
  await world.site.commit({ "hugo.toml": "buildFuture = true" });
  assert.deepEqual((await report(world, { rules })).doubtful.map(({ path }) => path), [
    "content/p.md",
    "content/q.md",
  ]);
});
