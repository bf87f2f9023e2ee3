import assert from "node:assert/strict";
import { directGit } from "../../../core/git/direct.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { Repo } from "../../support/git.ts";
import { Home } from "../../support/home.ts";

Deno.test("git says which commits a remote's ref would lose, and whose they are", async () => {
  using home = new Home();
  const repo = await Repo.create(home, "site");
  await repo.git("config", "user.email", "Dana@home.example");
  const first = await repo.head();
  await repo.commit({}, "Mine");
  await repo.git("push", "origin", "HEAD:kept");
  await repo.git("commit", "--allow-empty", "-m", "Theirs", "--author=Lee <lee@work.example>");
  await repo.git("push");
  await repo.git("remote", "set-head", "origin", "main");
  const [tip, git] = [await repo.head(), directGit(libraryHost(home.env))];
  const loss = (branch, commit) =>
    git.ask("loss", { gitDir: `${repo.dir}/.git`, ref: `refs/remotes/origin/${branch}`, commit });

  const theirs = { tip, commits: 1, subjects: ["Theirs"], otherAuthors: ["Lee"] };
  assert.deepEqual(await loss("main", first), { ...theirs, commits: 2, subjects: ["Theirs", "Mine"] });
  assert.deepEqual(await loss("main", tip), { tip, commits: 0, subjects: [], otherAuthors: [] });
  assert.deepEqual(await loss("main"), theirs, "another branch keeps the rest");
  assert.equal(await loss("unfetched", tip), null);
});
