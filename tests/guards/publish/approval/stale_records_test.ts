import assert from "node:assert/strict";
import { freshWorlds } from "../world.ts";

const fresh = freshWorlds();

async function assertAsked(world, id, command = "git push", cwd = "site") {
  world.configure({ confirm: "principal" });
  const { action, reason, question } = await world.ask(command, cwd, { id });
  assert.equal(action, "ask", reason);
  return question;
}

const LOSSES = {
  async "its commit is scrubbed"({ site }) {
    await site.git("worktree", "remove", "../wt");
    await site.git("branch", "-D", "draft");
    await site.git("reset", "--hard", "origin/main");
    await site.git("reflog", "expire", "--expire=now", "--all");
    await site.git("gc", "--prune=now");
  },
  async "the site is cloned afresh"({ home, site }) {
    Deno.removeSync(site.dir, { recursive: true });
    await home.run(["git", "clone", site.origin.dir, site.dir]);
  },
};

for (const [name, lose] of Object.entries(LOSSES)) {
  Deno.test(`after a no, and after a publish, the owner is asked as usual though ${name}`, async () => {
    const world = await fresh();
    await world.approve();
    assert.equal((await world.judge("git push")).code, 0);
    await assertAsked(world, "first");
    await lose(world);
    await world.site.commit({ "new.md": "New" }, "A clean change");
    assert.match(await assertAsked(world, "second"), /A clean change/);
    await assertAsked(world, "third", "wrangler pages deploy dist");
  });
}

Deno.test("a question from a clone that is damaged or gone stops no publish from the site", async () => {
  const world = await fresh();
  const { home, site } = world;
  await home.run(["git", "clone", site.origin.dir, "copy"]);
  await home.run(["git", "-C", "copy", "commit", "--allow-empty", "-m", "More"]);
  await assertAsked(world, "first", "git push", "copy");
  home.write("copy/.git/config", "[broken");
  await assertAsked(world, "second");
  await home.run(["rm", "-r", "copy"]);
  await assertAsked(world, "third");
});

Deno.test("a record with a damaged field, or a question dated years ahead, stops no publish", async () => {
  const world = await fresh();
  await world.approve();
  await world.judge("git push");
  world.ledger("requests").forEach((spent) => Deno.removeSync(spent));
  await assertAsked(world, "first");
  const [[request], [record]] = ["requests", "last-publish"].map((folder) => world.ledger(folder));
  const [asked, last] = [request, record].map((path) => world.home.json(path));
  for (const damage of [{ push: {} }, { push: "x" }, { push: undefined, head_sha: 7, commit: 7 }]) {
    const [question] = asked.questions;
    const followUp = { ...question.followUp, details: { ...question.followUp.details, ...damage } };
    world.home.write(request, { ...asked, questions: [{ ...question, followUp }] });
    world.home.write(record, { ...last, ...damage });
    await assertAsked(world, "second", "wrangler pages deploy dist");
  }
  for (const damage of [{ asked_at: "2099-01-01T00:00:00Z" }, { questions: [null] }, { calls: 7 }]) {
    world.home.write(request, { ...asked, ...damage });
    assert.ok(world.facts().requests().every(({ session }) => session === "second"));
  }
});
