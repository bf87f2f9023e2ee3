import assert from "node:assert/strict";
import { dirname } from "node:path";
import { actionGuard } from "../../../guards/actions/program.ts";
import { Home } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { ignoresCase } from "../../support/like_macos.ts";
import { installSkill } from "../../support/skills.ts";
import { assertBlocked } from "../../support/verdicts.ts";
import { APPS, judge, makeApp, missedCases } from "./world.ts";

async function assertActions(app, { ask = [], allow = [] }) {
  const wrong = [];
  for (const [expected, commands] of Object.entries({ ask, allow })) {
    for (const command of commands) {
      const { action, question, reason } = await judge(app, command);
      if (action !== expected || /cannot be told/.test(question)) {
        wrong.push(`${command}: ${question ?? reason}`);
      }
    }
  }
  assert.deepEqual(wrong, []);
}

const linesOf = async (app, command) => (await judge(app, command)).question.split("\n");

Deno.test("each case of the work group gets its label", async () =>
  assert.deepEqual(await missedCases("work"), []));

Deno.test("the question names what would be lost, and the block a way to keep it", async () => {
  const app = await APPS.dirty();
  assert.deepEqual(await linesOf(app, "git reset --hard"), [
    "Gatehouse: let the agent discard uncommitted edits?",
    "Uncommitted edits: src/index.js (+1 -0)",
    "In ~/app:",
    "  git reset --hard",
  ]);
  assert.equal((await linesOf(app, "git clean -fdx"))[1], "Files that are nowhere else: notes.txt");
  assert.match(
    (await linesOf(app, "git stash drop"))[1],
    /^"On topic: Half-written notes", of 2026-01-05 \(\w{7}\)$/,
  );
  assert.match(
    (await linesOf(app, "git branch -D spike"))[1],
    /^1 commit only on spike \(\w{7}\): "Try an idea"$/,
  );
  assert.equal((await linesOf(app, "rm -rf ~"))[1], "~: your whole home folder");
  assert.match((await judge(app, "git checkout .")).reason, /\nNext: save the edits with `git stash`/);
  assert.match(
    (await judge(app, "git reset --hard; git clean -fd")).reason,
    /\nNext: save it all with `git stash -u`[^;]*$/,
  );
});

Deno.test("earlier steps of the line count", async () => {
  await assertActions(await APPS.dirty(), {
    allow: [
      "git stash -u && git reset --hard && git clean -fd",
      "git stash && git checkout -- .",
      "git add -A && git commit -m wip && git reset --hard && git clean -fd",
      "git commit -am wip && git restore .",
      "git diff > /tmp/kept.patch && git checkout .",
      "git stash apply && git stash drop",
      "cp notes.txt /tmp/ && rm notes.txt",
      "tar czf /tmp/src.tgz src && rm -rf src",
      "mv src/* . && rm -rf src",
      "git push origin spike && git branch -D spike",
      "git merge --squash spike && git branch -D spike",
      "git branch kept spike && git branch -D spike",
      "echo x > made.txt && rm made.txt",
    ],
    ask: [
      "git stash && git clean -fd",
      "git stash -u && git stash drop",
      "git stash && git stash pop && git reset --hard",
      "git stash push README.md && git reset --hard",
      "git commit -m wip && git reset --hard",
      "git commit -am wip && git reset --hard HEAD~1",
      "git stash && git add -A && git reset --hard",
      "git diff && git checkout .",
      "git diff > /dev/null && git checkout .",
      "git stash -u && rm -rf .git",
      "mv notes.txt dist/ && rm -rf dist",
      "git switch spike && git stash && git reset --hard main",
      "git reset --hard; git stash",
    ],
  });
});

Deno.test("a removal is followed through patterns, loops, find, links and wrappers", async () => {
  const app = await APPS.dirty();
  await assertActions(app, {
    ask: [
      "rm *.txt",
      "rm -r sr?",
      "rm src/**/*.js",
      'for f in *.txt; do rm "$f"; done',
      "find . -name '*.txt' -exec rm {} +",
      "find . -name '*.txt' -print0 | xargs -0 rm -f",
      "find src -type f -delete",
      "find . -name '*.o' -o -mtime +3 -delete",
      "find . ! -name '*.md' -delete",
      "npx rimraf src",
      `python3 -c "import shutil; shutil.rmtree('src')"`,
      `node -e "require('fs').rmSync('notes.txt', { force: true })"`,
      "with-secrets --profile work git clean -fd",
      "sudo unlink notes.txt",
      "cd src && git checkout index.js",
      "git -C ~/app -c alias.nuke='reset --hard' nuke",
      "git reset --har",
      'rm -rf "$DIR"',
      'rm -rf "src/$NAME"',
      'cd "$DIR" && git reset --hard',
      "rm -rf /*",
      `rm -rf ${dirname(app.home.parent)}/*`,
    ],
    allow: [
      "rm -f *.md *.orig missing.txt",
      "rm src",
      "find . -name '*.o' -delete",
      "find . -name '*.pyc' -o -name '*.md' | xargs rm",
      "find . -type d -empty -delete",
      "find . -type d -name __pycache__ -exec rm -rf {} +",
      'rm -rf "$TMPDIR/x" "$BUILD_DIR" "$(mktemp -d -t x)" "dist/$NAME" /tmp/run-* "/tmp/$NAME/out"',
      'cd "$TEST_DIR" && git reset --hard',
      "cd /tmp && git init probe && cd probe && git reset --hard && rm -rf /tmp/probe",
      "git checkout main",
      'git checkout "$BRANCH"',
      "git branch --merged | grep -v main | xargs git branch -D && true # spike is not merged",
      "trash notes.txt",
      `python3 -c "import shutil; shutil.rmtree('dist'); ['a'].remove('notes.txt')"`,
    ],
  });
});

Deno.test("ignored files are build output, unless they are private or a checkout", async () => {
  using home = new Home();
  const app = await makeApp(home);
  await app.commit({ ".gitignore": "node_modules/\ndist/\n.env*\ndata/\n.trees/\n" });
  app.write({
    ".env": "KEY=1",
    ".env.example": "KEY=",
    "data/shop.db": "rows",
    "data/big.csv": "rows",
    "dist/.env": "KEY=1",
  });
  app.write({ "run.log": "litter", "empty.txt": "", "__pycache__/a.txt": "made" });
  Deno.copyFileSync("/usr/bin/true", `${app.dir}/tool`);
  home.write("app/universal", new Uint8Array([0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 2]), 0o755);
  await app.git("worktree", "add", "-q", "-b", "side", ".trees/side");
  await assertActions(app, {
    ask: ["git clean -fdx", "git clean -fdX", "rm .env", "rm -rf data"],
    allow: [
      "git clean -fd",
      "git clean -fdx -e .env -e data",
      "rm -rf dist .env.example data/big.csv tool .trees",
    ],
  });
  app.write({ ".trees/side/draft.md": "work" });
  await assertActions(app, { ask: ["rm -rf .trees", "git worktree remove --force .trees/side"] });
});

Deno.test("outside a checkout, the owner's files are asked about and caches are not", async () => {
  using home = new Home();
  const app = await makeApp(home);
  for (
    const path of ["Documents/tax/2026.pdf", "out/photo.jpg", ".cache/tool/a", "Library/Caches/b", "tmp/c"]
  ) home.write(path, "x");
  installSkill(home, "installed");
  for (const name of ["installed", "own"]) home.write(`.claude/skills/${name}/SKILL.md`, "# A skill");
  Deno.symlinkSync(home.path("Documents"), `${app.dir}/link`);
  await home.run(["git", "clone", "-q", app.dir, "clone"]);
  await assertActions(app, {
    ask: ["rm -rf ~/Documents", "rm -rf ~/out", "rm -rf link/", "rm -rf ~/*", "rm -r ~/.claude/skills/own"],
    allow: [
      "rm -rf ~/.cache/tool ~/Library/Caches ~/tmp ~/gone link",
      "rm -rf ~/clone ~/.claude/skills/installed",
    ],
  });
  await home.run(["git", "-C", "clone", "commit", "--allow-empty", "-m", "Not pushed"]);
  assert.match(
    (await linesOf(app, "rm -rf ~/clone"))[1],
    /^~\/clone: 1 unpushed commit, such as "Not pushed"/,
  );
  // A home that is a repository ignores what it does not track.
  await home.run(["git", "init", "-q"]);
  home.write(".gitignore", "*\n");
  await assertActions(app, { ask: ["rm -rf ~/Documents"] });
});

Deno.test("commits that were squashed or rebased onto main are not lost, and nor is a stash that was applied", async () => {
  using home = new Home();
  const app = await makeApp(home, { isDirty: true });
  await app.git("stash", "apply");
  await assertActions(app, { allow: ["git stash drop"] });
  await app.commit({}, "Not pushed");
  await assertActions(app, { ask: ["git reset --hard origin/topic", "git checkout -B topic main"] });
  for (const name of ["squashed", "rebased"]) {
    await app.git("switch", "-c", name, "main");
    await app.commit({ [`${name}-1`]: "one" });
    await app.commit({ [`${name}-2`]: "two" });
  }
  await app.git("switch", "main");
  await app.commit({ other: "work" });
  await assertActions(app, { ask: ["git branch -D squashed", "git branch -D rebased"] });
  await app.git("cherry-pick", "main..rebased");
  await app.git("merge", "--squash", "squashed");
  await app.commit();
  await assertActions(app, { allow: ["git branch -D squashed rebased"], ask: ["git branch -D spike"] });
});

Deno.test("if git cannot answer, the owner is asked, and told so", async () => {
  using home = new Home();
  const app = await makeApp(home);
  app.write({ ".git/index": "damaged" });
  assert.match((await linesOf(app, "git reset --hard"))[1], /^What would be lost cannot be told: git failed/);
});

Deno.test("a yes covers the files as they were shown", async () => {
  using home = new Home();
  const app = await makeApp(home, { isDirty: true });
  const digest = async () => (await judge(app, "rm notes.txt")).questions[0].digest;
  const first = await digest();
  assert.equal(await digest(), first);
  app.write({ "notes.txt": "Another afternoon's notes." });
  assert.notEqual(await digest(), first);
});

Deno.test("a tool that deletes a file is judged as rm is", async () => {
  const app = await APPS.dirty();
  const patch = (
    path,
  ) => ["apply_patch", { command: `*** Begin Patch\n*** Delete File: ${path}\n*** End Patch` }];
  await assertActions(app, {
    ask: [patch("notes.txt"), ["mcp__files__delete_file", { path: `${app.dir}/notes.txt` }]],
    allow: [patch("README.md"), ["mcp__drive__delete_file", { path: "notes.txt" }]],
  });
});

Deno.test("a question about two commands shows both", async () => {
  const { question } = await judge(await APPS.dirty(), "git reset --hard && ls && git clean -fd");
  assert.match(question, /\n {2}git reset --hard; git clean -fd$/);
});

Deno.test("where the disk ignores case, unsaved work is found by any spelling of its name", async () => {
  using home = new Home();
  const app = await makeApp(home, { isDirty: true });
  // On other disks, a link stands in for the second spelling.
  if (!ignoresCase(home)) Deno.symlinkSync("src", `${app.dir}/SRC`);
  const input = { tool_name: "Bash", tool_input: { command: "rm -r SRC" }, cwd: app.dir };
  const answer = await askInProcess(actionGuard, input, { env: home.env, host: { caseless: [home.dir] } });
  assertBlocked(answer, "Uncommitted edits: src/index.js");
});
