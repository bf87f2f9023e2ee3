import assert from "node:assert/strict";
import { Repo } from "../../support/git.ts";
import { Home, ROOT, spawn } from "../../support/home.ts";

async function ask(home, questions, options) {
  const input = questions.map(([ask, of], id) => JSON.stringify({ id, ask, of }) + "\n").join("");
  const { code, stdout, all } = await home.run([home.path("dist/git-reader")], { input, ...options });
  assert.equal(code, 0, all);
  return stdout.trim().split("\n").map((line) => JSON.parse(line)).sort((a, b) => a.id - b.id);
}

async function everyQuestion(repo) {
  const [gitDir, commit] = [`${repo.dir}/.git`, await repo.head()];
  const blob = await repo.git("rev-parse", "HEAD:posts/a.md");
  return [
    ["look", { dir: repo.dir }],
    ["commit", { gitDir, revision: "main" }],
    ["mergeBase", { gitDir, commits: [commit, commit] }],
    ["remoteBranches", { gitDir }],
    ["files", { gitDir, commit, folder: "posts" }],
    ["pages", { gitDir, blobs: [blob] }],
    ["commit", { gitDir, revision: ":posts/a.md" }],
    ["texts", { gitDir, commit, blobs: [blob] }],
  ];
}

const FILES = { "posts/a.md": "---\ndate: 1\n---\nText", ".gitattributes": "* filter=x diff=x\n" };

Deno.test("git-reader cannot be made to write or run anything by a repository's config or the environment", async () => {
  using home = new Home();
  const repo = await Repo.create(home, "repo", FILES);
  await home.build("git-reader");
  const questions = await everyQuestion(repo);
  const trap = home.write("trap", `#!/bin/sh\ntouch ${home.path("ran")}\n`, 0o755);
  const keys =
    "core.fsmonitor core.pager pager.rev-list pager.config core.sshCommand core.alternateRefsCommand " +
    "filter.x.clean filter.x.smudge filter.x.process diff.x.textconv diff.external gpg.program credential.helper";
  for (const key of keys.split(" ")) await repo.git("config", key, trap);
  await repo.git("config", "log.showSignature", "true");
  await repo.git("config", "alias.rev-parse", `!${trap}`);
  await home.run(["git", "-C", repo.dir, "status"]);
  Deno.removeSync(home.path("ran"));
  home.write(".gitconfig", `[trace2]\n eventTarget = ${home.path("trace")}\n`);

  const before = home.snapshot();
  const replies = await ask(home, questions, { env: { GIT_TRACE: home.path("trace"), GIT_DIR: "/nowhere" } });
  assert.deepEqual(replies.filter(({ error }) => error), []);
  assert.deepEqual(replies[5].answer, [{ front: { language: "yaml", text: "\ndate: 1\n" } }]);
  assert.deepEqual(home.snapshot(), before);
});

Deno.test("git-reader never fetches what a partial clone lacks", async () => {
  using home = new Home();
  const repo = await Repo.create(home, "repo", FILES);
  await home.build("git-reader");
  await repo.origin.git("config", "uploadpack.allowFilter", "true");
  await repo.git("clone", "--filter=blob:none", "--no-checkout", `file://${repo.origin.dir}`, "../partial");
  const partial = new Repo(home, "partial");
  await partial.git("config", "protocol.file.allow", "always");
  const questions = await everyQuestion(partial);
  const before = home.snapshot();
  assert.ok((await ask(home, questions))[5].error);
  assert.deepEqual(home.snapshot(), before);
  assert.match(await partial.git("cat-file", "-p", "HEAD:posts/a.md"), /Text/, "plain git does fetch it");
});

Deno.test("git-reader passes on no option, and knows only its own questions", async () => {
  using home = new Home();
  const repo = await Repo.create(home, "repo", FILES);
  await home.build("git-reader");
  const [gitDir, commit, option] = [
    `${repo.dir}/.git`,
    await repo.head(),
    `--output=${home.path("written")}`,
  ];
  const before = home.snapshot();
  const replies = await ask(home, [
    ["push", { gitDir }],
    ["constructor", {}],
    ["look", null],
    ["look", { dir: option }],
    ["look", { dir: repo.dir, gitDir: ["-c", "x"] }],
    ["commit", { gitDir, revision: option }],
    ["mergeBase", { gitDir, commits: [option, commit] }],
    ["remoteBranches", { gitDir: option }],
    ["files", { gitDir, commit: option, folder: "" }],
    ["files", { gitDir, commit, folder: "a\nb" }],
    ["pages", { gitDir, blobs: [option] }],
    ["texts", { gitDir, commit: option, blobs: [commit] }],
  ]);
  assert.deepEqual(replies.filter(({ error }) => !error), []);
  assert.deepEqual(home.snapshot(), before);
  assert.equal((await home.run([home.path("dist/git-reader")], { input: "push\n" })).code, 2);
});

Deno.test("git-reader has no third-party code in it", async () => {
  const { stdout } = await spawn([Deno.execPath(), "info", "--json", "guards/git_reader/main.ts"], {
    cwd: ROOT,
    clearEnv: false,
  });
  const { roots, modules } = JSON.parse(stdout);
  const reached = new Set(roots);
  for (const specifier of reached) {
    assert.match(specifier, /^file:/);
    const { dependencies = [] } = modules.find((module) => module.specifier === specifier);
    for (const { code } of dependencies) if (code) reached.add(code.specifier);
  }
  assert.ok(reached.size > 5);
});
