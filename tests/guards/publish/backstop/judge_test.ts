import assert from "node:assert/strict";
import { MARK } from "../../../../cli/git_hooks/scripts.ts";
import { withOwnFiles } from "../../../../cli/setup/own_files.ts";
import { judgePush } from "../../../../guards/publish/backstop/judge.ts";
import { readUpdates } from "../../../../guards/publish/backstop/push.ts";
import { freshWorlds, InProcessWorld, SITES } from "../world.ts";

const worlds = freshWorlds();

async function fresh() {
  const world = await worlds();
  const { dir, origin } = world.site;
  world.head = await world.site.head();
  /** "allow", or the reason for the block. */
  world.push = async ({ branch = "main", object = world.head, minutes = 0, env, ...fields } = {}) => {
    const updates = [{ ref: `refs/heads/${branch}`, object: object ?? undefined }];
    const push = {
      dir,
      gitDir: `${dir}/.git`,
      remote: "origin",
      url: origin.dir,
      command: "git push",
      updates,
    };
    const facts = { ...world.facts(env), now: () => Date.now() + minutes * 60_000 };
    const { action, reason } = await judgePush({ ...push, ...fields }, facts);
    return action === "allow" ? action : reason;
  };
  world.assertRefused = async (...rows) => {
    for (const row of rows) {
      assert.match(await world.push(row), /did not let it through/, JSON.stringify(row));
    }
  };
  /** The installed gate's verdict, in a client that has a dialog. */
  world.ask = (command, cwd, fields) => {
    const host = withOwnFiles({ ...world.facts().host, isInstalled: true }, []);
    return InProcessWorld.prototype.ask.call(world, command, cwd, { host, ...fields });
  };
  return world;
}

Deno.test("a spent approval lets that commit go to that branch, once for each URL, for a short time", async () => {
  const world = await fresh();
  await world.site.git("remote", "set-url", "--add", "origin", "/second");
  await world.approve();
  assert.match(await world.push(), /\n {2}git -C \S+\/site push origin HEAD:main$/);
  await world.assertAllows(["git push"]);
  const older = await world.site.origin.head();
  await world.assertRefused({ branch: "next" }, { object: older }, { object: null }, { minutes: 16 });
  await world.assertRefused({ remote: "mirror", url: "/mirror" }, { url: "/moved" });
  assert.equal(await world.push(), "allow");
  await world.assertRefused({}, { remote: "mirror", url: "/mirror" });
  assert.equal(await world.push({ url: "/second" }), "allow");
  const url = "https://dana:secret@host.example/site";
  assert.doesNotMatch(await world.push({ remote: url, url }), /secret|^allow/);
});

Deno.test("an approved tool may push what it built to another branch, while HEAD stays", async () => {
  const world = await fresh();
  const object = await world.site.git("commit-tree", "-m", "Built", "HEAD^{tree}");
  await world.approve();
  await world.assertAllows(["mkdocs gh-deploy"]);
  await world.assertRefused({ object });
  await world.site.commit();
  await world.assertRefused({ object, branch: "gh-pages" });
  await world.site.git("reset", "--hard", world.head);
  assert.equal(await world.push({ object, branch: "gh-pages" }), "allow");
});

Deno.test("a listed command may make one commit and push it, but no merge and no second commit", async () => {
  const world = await fresh();
  world.configure({ sites: { "~/site": { publish_commands: ["rake ship"] } } });
  const commitOn = async (...parents) => {
    const object = await world.site.git(
      "commit-tree",
      "-m",
      "Built",
      ...parents.flatMap((one) => ["-p", one]),
      "HEAD^{tree}",
    );
    await world.site.git("reset", "--hard", object);
    return object;
  };
  await world.approve();
  await world.assertAllows(["mkdocs gh-deploy"]);
  await world.assertRefused({ object: await commitOn(world.head) });

  await world.site.git("reset", "--hard", world.head);
  world.forgetPublishes();
  await world.approve();
  await world.assertAllows(["rake ship"]);
  await world.assertRefused({ object: await commitOn(world.head, `${world.head}~1`) });
  await world.assertRefused({ object: await commitOn(await commitOn(world.head)) });
  const object = await commitOn(world.head);
  assert.equal(await world.push({ object }), "allow");
  await world.assertRefused({ object });
});

Deno.test("an approved script may push to each place once, and an upload lets no push through", async () => {
  const world = await fresh();
  world.site.write({ Makefile: "ship:\n\tgit push origin main\n\tgit push origin main:next\n" });
  await world.approve();
  await world.assertAllows(["vercel --prod"]);
  await world.assertRefused({}, { branch: "gh-pages" });
  await world.approve("site", "--rapid-redeploy", "--quote", "again");
  await world.assertAllows(["make ship"]);
  assert.deepEqual([await world.push(), await world.push({ branch: "next" })], ["allow", "allow"]);
  await world.assertRefused({}, { branch: "next" }, { remote: "mirror", url: "/mirror" });
});

Deno.test("a question lets through only the command that a yes runs", async () => {
  const world = await fresh();
  world.configure({ confirm: "principal" });
  const { command, reason, question } = await world.ask("git push");
  const [, token] = /^export GATEHOUSE_PASS=(\w+) && /.exec(command);
  assert.ok(!(reason + question).includes(token));
  const stored = JSON.parse(Deno.readTextFileSync(world.ledger("passes")[0])).token;
  await world.assertRefused({}, { token: "another" }, { token: stored });
  assert.equal(await world.push({ token, minutes: 600 }), "allow");
  await world.assertRefused({ token });
});

Deno.test("a dry run, a branch that is not live, another repository and a pause pass; a broken config does not", async () => {
  const world = await fresh();
  const { dir } = world.other;
  for (const row of [{ command: "git -C x push -n" }, { updates: [] }, { dir, gitDir: `${dir}/.git` }]) {
    assert.equal(await world.push(row), "allow");
  }
  await world.assertRefused({ command: "git push -o -n" }, { command: "python3 x.py push -n" }, {
    command: "",
  });
  world.configure({ sites: { "~/site": { live_branches: ["main"] } } });
  assert.equal(await world.push({ branch: "draft" }), "allow");
  await world.assertRefused({}, { object: null });
  const [from, until] = [0, 60_000].map((later) => new Date(Date.now() + later).toISOString());
  world.configure({ paused: { "publish-guard": { from, until } } });
  assert.equal(await world.push(), "allow");
  await world.assertRefused({ minutes: 2 });
  world.home.write(SITES, "{");
  assert.match(await world.push(), /Cannot read config/);
});

Deno.test("git's input is read with any source, and nothing else is", () => {
  const [one, none] = ["1", "0"].map((digit) => digit.repeat(40));
  assert.deepEqual(
    readUpdates(`HEAD@{1 day ago} ${one} refs/heads/a ${none}\n(delete) ${none} refs/heads/b ${one}\n`),
    [
      { ref: "refs/heads/a", object: one, replaces: undefined },
      { ref: "refs/heads/b", object: undefined, replaces: one },
    ],
  );
  assert.throws(() => readUpdates("main\n"), /not what git gives/);
});

Deno.test("a way round the hook is blocked or put to the owner, and everyday work in the site is not", async () => {
  const world = await fresh();
  await world.approve();
  await world.assertBlocks({
    "No approval can cover": ["git push --no-verify", "git -c core.hooksPath=/dev/null push"],
  });
  // Where git runs the check from its config, other tools may have the hooks folder.
  for (const row of ["git config core.hooksPath .husky/_", "cp x .git/hooks/pre-push", "rm -rf .git/hooks"]) {
    assert.equal((await world.ask(row)).action, "allow", row);
  }
  Deno.mkdirSync(`${world.site.dir}/.git/hooks`, { recursive: true });
  Deno.writeTextFileSync(`${world.site.dir}/.git/hooks/pre-push`, MARK);
  const asked =
    `rm .git/hooks/pre-push.legacy; rm .git/hooks/pre-push; rm -rf .git/hooks; chmod -x .git/hooks/*; echo > .git/hooks/pre-push
    find . -name pre-push -delete; git config core.hooksPath /dev/null; git config --unset include.path
    git config set core.hookspath x; git config --remove-section include; cd / && git config --global core.hooksPath x
    cd / && git -C {SITE} config core.hooksPath x; cd / && deno task setup --live-branch x`;
  const free = `cat .git/hooks/pre-push; git config core.hooksPath; git config --get core.hooksPath; rm -rf *
    find . -name '*.pyc' -delete; tar xf theme.tar -C .; cp -r ../out/. .; chmod -R u+w .; git clean -fdx
    cp x .git/hooks/pre-commit; git config user.name Dana; git -C {OTHER} config core.hooksPath x`;
  for (const [action, rows] of [["ask", asked], ["allow", free]]) {
    for (const row of rows.split(/[;\n]\s*/)) assert.equal((await world.ask(row)).action, action, row);
  }
});

const SESSION = { client: "qwen" };

/** A push in Qwen Code, by a command that began so many seconds from now. */
const inQwen = (seconds, session = "one") => ({
  env: { QWEN_CODE_SESSION_ID: session },
  ancestry: `8 9 ${Date.now() / 1000 + seconds} 0\n1 8 0 0\nclient`,
});

Deno.test("after a no, a session's pass ends at its first command that could start a push", async () => {
  const world = await fresh();
  world.configure({ confirm: "principal" });
  const run = (command, id = "one") => world.ask(command, "site", { ...SESSION, id });
  // The first two run git's hooks, and the last is put to the owner for another reason.
  const commands = [
    "git checkout main",
    "git commit --amend",
    "python3 tidy.py",
    "npm test",
    "gatehouse pause; ./tidy",
  ];
  for (const command of commands) {
    assert.equal((await run("git push")).action, "ask");
    await run(command);
    await world.assertRefused(inQwen(1));
  }
  await run("git push");
  await run("git status && ls");
  await run("npm test", "two");
  await world.ask("npm test");
  assert.equal(await world.push(inQwen(1)), "allow");
});

Deno.test("a session's pass is not for a command that began before the question, or for another session", async () => {
  const world = await fresh();
  world.configure({ confirm: "principal" });
  const loop = inQwen(-0.1);
  await world.ask("git push", "site", SESSION);
  await world.assertRefused(loop, inQwen(1, "two"), { ...inQwen(1), ancestry: "" }, { token: "one" }, {});
  await world.assertRefused({ ...inQwen(1), minutes: 24 * 60 + 1 });
  assert.equal(await world.push({ ...inQwen(1), token: "stale", minutes: 600 }), "allow");
});

Deno.test("where a client records answers, a session's pass needs a yes to that very question", async () => {
  const world = await fresh();
  world.configure({ confirm: "principal" });
  const { question } = await world.ask("git push", "site", SESSION);
  const dialog = (requestId, kind, hookMessage = `${question}\nMore.`, timestamp = new Date()) => [
    { type: "permission.requested", timestamp, data: { requestId, permissionRequest: { hookMessage } } },
    ...kind ? [{ type: "permission.completed", timestamp, data: { requestId, result: { kind } } }] : [],
  ];
  const others = [
    ...dialog("old", "approved", question, new Date(0)),
    ...dialog("other", "approved", "Send it?"),
  ];
  const record = (...records) =>
    world.home.write(
      ".copilot/session-state/one/events.jsonl",
      [...others, ...records].map((one) => `${JSON.stringify(one)}\n`).join("") + '{"type":"permission.',
    );
  const push = { ...inQwen(1), env: { COPILOT_AGENT_SESSION_ID: "one" } };
  record(...dialog("open"));
  await world.assertRefused(push);
  record(...dialog("no", "denied-interactively-by-user"), ...dialog("later", "approved"));
  await world.assertRefused(push);
  record(...dialog("yes", "approved"));
  assert.equal(await world.push(push), "allow");
});

Deno.test("where a client records answers, another command of the batch leaves a yes its usual time", async () => {
  const world = await fresh();
  world.configure({ confirm: "principal" });
  const { question: hookMessage } = await world.ask("git push", "site", { client: "copilot" });
  const records = [
    { type: "permission.requested", data: { permissionRequest: { hookMessage } } },
    { type: "permission.completed", data: { result: { kind: "approved" } } },
  ].map((one) => `${JSON.stringify({ ...one, timestamp: new Date() })}\n`);
  world.home.write(".copilot/session-state/one/events.jsonl", records.join(""));
  await world.ask("npm test", "site", { client: "copilot" });
  const env = { COPILOT_AGENT_SESSION_ID: "one" };
  await world.assertRefused({ env, minutes: 16 });
  assert.equal(await world.push({ env }), "allow");
});

Deno.test("a mirror needs a yes to a mirror, though git names no ref that it deletes", async () => {
  const world = await fresh();
  await world.approve();
  await world.assertAllows(["git push"]);
  await world.assertRefused({ command: "git push --mirror" }, { command: "git push --mirror", updates: [] });
  await world.site.git("config", "remote.origin.mirror", "true");
  await world.assertRefused({ updates: [] });
});

Deno.test("a question about a merge leaves no pass for a push", async () => {
  const world = await fresh();
  world.configure({ confirm: "principal" });
  assert.equal((await world.ask("gh pr merge 7", "site", SESSION)).action, "ask");
  await world.assertRefused(inQwen(1));
});

Deno.test("a pass is for one site, though another has the same commit", async () => {
  const world = await fresh();
  world.configure({ auto_deploy_repos: ["~/site", "~/other"] });
  const { dir, origin } = world.other;
  await world.other.git("fetch", world.site.dir, "main");
  await world.other.git("reset", "--hard", world.head);
  await world.approve();
  await world.assertAllows(["git push"]);
  await world.assertRefused({ dir, gitDir: `${dir}/.git`, url: origin.dir });
  assert.equal(await world.push(), "allow");
});

Deno.test("a pass for a push covers no other ref beside its own, and no build", async () => {
  const world = await fresh();
  const built = await world.site.git("commit-tree", "-m", "Built", "HEAD^{tree}");
  await world.approve();
  await world.assertAllows(["git push"]);
  const updates = ["main", "next"].map((branch) => ({ ref: `refs/heads/${branch}`, object: world.head }));
  await world.assertRefused({ updates }, { object: built, branch: "gh-pages" });
});

Deno.test("a listed command's pass deletes no branch, and covers no new commit but the one at HEAD", async () => {
  const world = await fresh();
  world.configure({ sites: { "~/site": { publish_commands: ["rake ship"] } } });
  await world.approve();
  await world.assertAllows(["rake ship"]);
  const object = await world.site.git("commit-tree", "-m", "Aside", "-p", "HEAD", "HEAD^{tree}");
  await world.assertRefused({ object: null, branch: "gh-pages" }, { object });
});

Deno.test("an approved forced push or deletion goes through only if the remote is as it was shown", async () => {
  const world = await fresh();
  const shown = await world.site.origin.head();
  for (
    const [command, object] of [["git push --force", world.head], ["git push origin -d main", undefined]]
  ) {
    world.forgetPublishes();
    const [, id] = /--covers (\w+)/.exec((await world.judge(command)).stderr);
    await world.approve("site", "--covers", id);
    await world.assertAllows([command]);
    const update = { ref: "refs/heads/main", object, replaces: shown };
    await world.assertRefused(
      { updates: [{ ...update, replaces: "1".repeat(40) }] },
      { updates: [{ ...update, ref: "refs/heads/next" }] },
      { updates: [{ ...update, object: object ? undefined : world.head }] },
    );
    assert.equal(await world.push({ updates: [update] }), "allow");
  }
});

Deno.test("a yes to a push lets HEAD go to no ref that it did not show", async () => {
  for (
    const [refspec, update] of [
      ["v1", { ref: "refs/tags/v1" }],
      ["tags/v1", { ref: "refs/tags/v1" }],
      ["HEAD:heads/next", { ref: "refs/heads/next" }],
      [":old", { ref: "refs/heads/old", object: undefined }],
    ]
  ) {
    const world = await fresh();
    await world.site.git("tag", "v1");
    const command = `git push origin ${refspec}`;
    await world.approve("site", ...(await world.judge(command)).stderr.match(/--covers \w+/)[0].split(" "));
    await world.assertAllows([command]);
    await world.assertRefused({}, { updates: [{ ref: "refs/tags/v2", object: world.head }] });
    assert.equal(await world.push({ updates: [{ object: world.head, ...update }] }), "allow", refspec);
  }
});

Deno.test("while a site is missing, another that no push puts live may still push", async () => {
  const world = await fresh();
  world.configure({ auto_deploy_repos: ["~/gone"], sites: { "~/site": {} } });
  assert.equal(await world.push(), "allow");
  world.configure({ auto_deploy_repos: ["~/gone"] });
  assert.match(await world.push(), /correct or remove that path/);
});
