/** The ways to lose work that are easy to miss. */
import assert from "node:assert/strict";
import { Home } from "../../support/home.ts";
import { assertActions } from "./verdicts.ts";
import { APPS, judge, makeApp } from "./world.ts";

Deno.test("an earlier step saves work only if it is sure to have run", async () => {
  await assertActions(await APPS.dirty(), {
    ask: `git stash || git reset --hard
      npm test && git stash; git reset --hard
      npm test || git stash && git reset --hard
      if npm test; then git stash; else git reset --hard; fi
      if npm test; then git stash; fi; git reset --hard
      if ! git stash; then git reset --hard; fi
      case $MODE in safe) git stash;; esac; git reset --hard
      git commit -am wip; git reset --hard
      git push origin spike; git branch -D spike
      git stash apply; git stash drop
      [ -d ~/kept ] && mv notes.txt ~/kept; rm notes.txt`,
    allow: `git stash; git reset --hard
      git stash && echo saved⏎git reset --hard
      git stash || exit 1; git reset --hard
      npm test && git stash && npm test && git reset --hard
      npm test || true && git stash && git reset --hard
      git stash && (npm test || git reset --hard)
      if git commit -am wip; then git reset --hard; fi
      if npm test; then git stash; git reset --hard; fi
      timeout 9 git commit -am wip && sh -c 'git reset --hard'`,
  });
});

Deno.test("an earlier step saves only what it takes", async () => {
  using home = new Home();
  const app = await makeApp(home, { isDirty: true });
  app.write({ ".git/info/exclude": ".env\n", ".env": "KEY=1" });
  await assertActions(app, {
    ask: `git stash -u && git clean -fdx
      git add -A && git commit -m wip && git clean -fdx
      git add -u && git commit -m wip && git clean -fd
      git stash push -- . ':!src' && git reset --hard
      rsync -an src ~/kept && rm -rf src
      tar czf ~/kept.tgz --exclude index.js src && rm -rf src
      mv notes.txt dist/ && rm -rf dist/*`,
    allow: `git stash -a && git clean -fdx
      git add -u && git commit -m wip && git reset --hard
      rsync -a --exclude node_modules src ~/kept && rm -rf src`,
  });
  assert.doesNotMatch((await judge(app, "git clean -fdx")).reason, /git stash/);
  assert.match((await judge(app, "rm -rf ~")).reason, /\nNext: leave this to the owner/);
  await app.git("add", "src");
  await assertActions(app, {
    ask: "git diff > ~/kept.patch && git reset --hard",
    allow: "git diff HEAD > ~/kept.patch && git reset --hard",
  });
});

Deno.test("steps that lose nothing alone may do so together", async () => {
  using home = new Home();
  const app = await makeApp(home);
  for (const text of ["older", "newer"]) {
    app.write({ "README.md": text });
    await app.git("stash");
  }
  await app.git("branch", "twin", "spike");
  await app.commit({ "README.md": "Not pushed" });
  await assertActions(app, {
    ask: `git stash pop && git checkout .
      git stash apply stash@{1} && git stash drop
      git stash pop && git stash drop
      git update-ref -d refs/stash
      git stash apply && git stash drop && git stash drop
      git branch -D spike && git branch -D twin
      git reset HEAD~1 && git checkout -- .
      git reset --soft HEAD~1 && git reset --hard
      git reset --keep HEAD~1`,
    allow: `git stash pop && git checkout package.json
      git stash apply stash@{1} && git stash drop stash@{1}
      git branch -D spike
      git reset README.md && git checkout .
      git reset --soft HEAD~1 && git commit -m again && git reset --hard
      git reset --merge`,
  });
});

Deno.test("taking one side spares only the files that are in conflict", async () => {
  using home = new Home();
  const app = await makeApp(home);
  assert.equal((await home.run(["git", "-C", app.dir, "merge", "spike"])).code, 1);
  await assertActions(app, { allow: "git checkout --theirs .⏎git restore --ours src/index.js" });
  app.write({ "README.md": "An edit beside the conflict." });
  await assertActions(app, { ask: "git checkout --theirs .", allow: "git checkout --ours src/index.js" });
});

Deno.test("a name that looks like scratch or a pattern does not hide work", async () => {
  using home = new Home();
  const app = await makeApp(home);
  await app.commit({ "cli/build/plan.js": "tracked" });
  app.write({ "cli/build/new.js": "work", "pages/[id].tsx": "work", "out/a/b.js": "built" });
  await assertActions(app, {
    ask: `rm -rf cli
      rm cli/build/new.js
      git clean -fd cli
      rm pages/[id].tsx
      rm -rf "pages/[id]".*
      git clean -fdX -e pages
      git clean -fd -e other/new.js -e pages
      ls | grep -v node_modules | xargs rm -rf
      rm -rf $(ls -I dist)
      rm -rf "$ATTEMPT"
      rm -rf "$BUILD_DIR"/../src`,
    allow: `rm out/a/b.js
      rm -rf out
      git clean -fd -e cli/build/new.js -e pages
      ls dist | grep -v index | xargs rm`,
  });
  await assertActions(await APPS.dirty(), { ask: "git diff --name-only | xargs git checkout" });
});

Deno.test("work in a submodule counts", async () => {
  using home = new Home();
  const app = await makeApp(home);
  await app.git("-c", "protocol.file.allow=always", "submodule", "add", app.dir, "vendor/lib");
  await app.commit();
  const commands = `rm -rf vendor
    git rm -rf vendor/lib
    git submodule deinit -f --all
    git submodule update --init --force
    git reset --hard --recurse-submodules`;
  await assertActions(app, { allow: commands });
  app.write({ "vendor/lib/README.md": "An edit." });
  await assertActions(app, {
    ask: `${commands}\ngit stash -u && rm -rf vendor`,
    allow: "git reset --hard⏎git submodule update --init⏎git rm -f README.md",
  });
});

Deno.test("clearing git's records is asked about only if a commit or a stash is nowhere else", async () => {
  using home = new Home();
  const app = await makeApp(home);
  const expire = `git reflog expire --expire=now --all
    git reflog expire --expire-unreachable=now HEAD
    git -c gc.reflogExpire=0 gc`;
  const prune = `git gc --prune=now --aggressive
    git gc --prune=1.hour.ago
    git -c gc.pruneExpire=now gc
    git prune`;
  const harmless = `git gc
    git gc --prune=2.weeks.ago
    git prune -n
    git reflog
    git reflog expire --all
    git reflog expire --expire=90.days HEAD
    git reflog expire -n --expire=now --all`;
  await app.commit({ "a.txt": "A" }, "Add a");
  await app.git("commit", "--amend", "-m", "Add the letter");
  await assertActions(app, { allow: `${expire}\n${prune}` });

  await app.commit({ "b.txt": "B" }, "Add b");
  await app.git("reset", "--hard", "HEAD~1");
  await assertActions(app, { ask: expire, allow: `${prune}\n${harmless}` });
  const { question } = await judge(app, "git reflog expire --expire=now --all");
  assert.match(question, /\n1 commit only in the reflog \(\w{7}\): "Add b"\n/);

  await app.git("reflog", "expire", "--expire=now", "--all");
  await assertActions(app, { ask: prune, allow: `${expire}\n${harmless}` });
  await assertActions(await APPS.dirty(), {
    ask: `git reflog expire --expire=now --all
      git reflog expire --expire=1.day.ago refs/stash
      git reflog delete stash@{0}`,
    allow: `git reflog expire --expire=now HEAD
      git reflog expire --expire=100.years --all
      git gc --prune=now`,
  });
});

Deno.test("a filter of the whole history is asked about if no remote has it all", async () => {
  using home = new Home();
  const app = await makeApp(home);
  const filters = `git filter-repo --invert-paths --path .env --force
    git-filter-repo -f --path src
    git filter-branch -f --index-filter 'git rm --cached .env' -- --all`;
  const own = "git filter-branch --msg-filter cat HEAD";
  await assertActions(app, {
    ask: filters,
    allow: `git filter-repo --path src
      git filter-repo --analyze --force
      ${own}`,
  });
  await app.git("branch", "-D", "spike");
  await assertActions(app, { allow: filters });
  app.write({ "README.md": "An edit." });
  await assertActions(app, { ask: "git filter-repo --force --path src" });
  await app.commit();
  await assertActions(app, { ask: own });
});
