import assert from "node:assert/strict";
import { readToolCall } from "../../../../core/clients/decode.ts";
import { clientNamed } from "../../../../core/clients/mod.ts";
import { withConsent } from "../../../../core/consent/mod.ts";
import { isWaiting } from "../../../../core/consent/request.ts";
import { answerRequest } from "../../../../core/consent/terminal.ts";
import { ask, strictest } from "../../../../core/verdict.ts";
import { moveOldQuestions } from "../../../../guards/publish/approval/old_questions.ts";
import { unspentApprovals } from "../../../../guards/publish/approval/unspent.ts";
import { publishHandler } from "../../../../guards/publish/handler.ts";
import { assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, post, printedCommands, STATE } from "../world.ts";

const worlds = freshWorlds();
const DEPLOY = "npx wrangler pages deploy dist";
const NO_DIALOG = { client: "opencode" };

async function fresh() {
  const world = await worlds();
  world.configure({ confirm: "principal" });
  /** Runs `approve` at a terminal, and types each answer in turn. */
  world.atTerminal = async (answers, args = ["--approve", world.site.dir]) => {
    let shown = "";
    const terminal = {
      show: (text) => shown += `${text}\n`,
      ask: () => answers.shift() ?? assert.fail("it asked"),
    };
    return {
      ...await world.guard(args, { terminal }),
      get shown() {
        return shown;
      },
    };
  };
  world.action = async (command, cwd) => (await world.ask(command, cwd, NO_DIALOG)).action;
  world.ownersCommand = async (command) =>
    printedCommands({ stderr: (await world.ask(command, "site", NO_DIALOG)).reason })[0].split(" ").slice(1);
  world.isApproved = () => unspentApprovals(world.facts().host).length > 0;
  /** An event of one call in Claude Code, or another client, with any other guard's verdict. */
  world.event = (kind, command, { id = "call", other = [], client = "claude", call } = {}) => {
    const facts = world.facts();
    const own = publishHandler((_host, work) => work(facts));
    const handler = { ...own, decide: async (...args) => strictest([await own.decide(...args), ...other]) };
    const payload = { ...world.payload(command), ...call, session_id: "one", tool_use_id: id };
    const caller = { client: clientNamed(client), host: facts.host, flags: [`--client=${client}`] };
    return withConsent(handler, { kind, call: readToolCall(payload), payload }, caller);
  };
  return world;
}

Deno.test("a yes to a push at a terminal covers that push, and nothing else", async () => {
  const world = await fresh();
  assert.match((await world.atTerminal(["y"])).shown, /branch "main"/);
  const [request, ...others] = world.facts().requests();
  assert.deepEqual([request.state, request.channel, others, world.ledger("approvals")], [
    "granted",
    "terminal",
    [],
    [],
  ]);
  for (const other of [DEPLOY, "git push origin HEAD:other", "git push --force", "git push origin :main"]) {
    assert.equal(await world.action(other), "block", other);
  }
  assert.equal(await world.action("git push origin main"), "allow");
  assert.ok(!world.isApproved());
});

Deno.test("a yes to a deploy ends when any file that could go live changes", async () => {
  const world = await fresh();
  const { site, home } = world;
  site.write({
    ".gitignore": "dist\nready\n.cache\n",
    "ready/a.html": "A",
    "draft.md": "Draft",
    "../out/font": "1",
  });
  Deno.symlinkSync(home.path("out"), home.path("site/dist/shared"));
  Deno.symlinkSync("nowhere", home.path("site/dist/broken"));
  const rows = [
    [DEPLOY, { "dist/index.html": "Rebuilt" }],
    [DEPLOY, { 'dist/a "new"\nfile': "New" }],
    [DEPLOY, { "dist/about.md": "Named like a tracked file" }],
    [DEPLOY, { "../out/font": "2" }],
    ["firebase deploy", { "dist/index.html": "Again" }],
    ["vercel --prod", { "draft.md": "Edited" }],
    ["vercel --prod", { "about.md": null }],
    ["wrangler pages deploy ready", { "ready/a.html": "B" }],
    ["scp ready/a.html host:www/", { "ready/a.html": "C" }],
  ];
  for (const [command, change] of rows) {
    const args = await world.ownersCommand(command);
    assert.equal((await world.atTerminal(["y"], args)).code, 0);
    site.write(change);
    site.write({ ".cache/touched": "x" });
    assert.match((await world.atTerminal([], args)).stderr, /files in .* have changed/);
    assert.equal(await world.action(command), "block", JSON.stringify(change));
  }
  assert.match((await world.atTerminal(["y"])).shown, /scp ready/, "the newest that waits is shown");
  site.write({ ".cache/touched": "y" });
  assert.equal(await world.action("scp ready/a.html other:www/"), "block");
  assert.equal(await world.action(rows.at(-1)[0]), "allow");
});

Deno.test("an approval that showed nothing covers the files as they were, and no forced push", async () => {
  const world = await fresh();
  await world.approve();
  world.site.write({ "dist/index.html": "Rebuilt" });
  assertBlocked(await world.judge(DEPLOY), "files have changed");
  assertBlocked(await world.judge("git push --force-with-lease"), "only for a plain push");
  world.site.write({ "dist/index.html": "Built" });
  assert.equal(await world.action(DEPLOY), "allow");
});

Deno.test("a yes in a dialog deploys nothing if the files changed while it was open", async () => {
  const world = await fresh();
  const check = ({ command }) =>
    world.guard(/^publish-guard (--unchanged \w+) && npx /.exec(command)[1].split(" "));
  const asked = await world.event("pre_tool", DEPLOY);
  assert.equal((await check(asked)).code, 0);
  world.site.write({ "dist/index.html": "Rebuilt" });
  assert.match((await check(asked)).stderr, /Nothing was published.*dist" have changed/);
  await world.event("post_tool", DEPLOY);
  assert.deepEqual(world.ledger("last-publish"), []);

  const again = await world.event("pre_tool", DEPLOY);
  await world.site.commit();
  assert.match((await check(again)).stderr, /"HEAD" has moved/);
});

Deno.test("where a yes runs the agent's own command, a deploy is asked about once it has the check", async () => {
  const world = await fresh();
  world.site.write({ "package.json": '{"scripts": {"ship": "hugo && vercel --prod"}}' });
  for (const [client, command] of [["qwen", DEPLOY], ["copilot", "npm run ship"]]) {
    const event = (line) => world.event("pre_tool", line, { client });
    const checked = async (line) => printedCommands({ stderr: (await event(line)).reason })[0];
    const line = await checked(command);
    const [, check] = /^publish-guard (--unchanged \w+) && cd /.exec(line);
    assert.match((await event(line)).question, /A yes puts/, line);
    assert.equal((await world.guard(check.split(" "))).code, 0);
    world.site.write({ "dist/index.html": client });
    assert.match((await world.guard(check.split(" "))).stderr, /Nothing was published/);
    const renewed = await checked(line);
    assert.notEqual(renewed, line);
    assert.equal((await event(renewed)).action, "ask");
    for (const joint of [";", "||"]) {
      assert.equal((await event(renewed.replace("&&", joint))).action, "block");
    }
    assert.equal((await event("git push")).action, "ask");
  }
});

Deno.test("a yes to an MCP deploy is for the worktree and folder that it uploads, and a change is told", async () => {
  const world = await fresh();
  world.wt.write({ ".gitignore": "ready\n", "ready/a.html": "A" });
  const event = (kind, client) =>
    world.event(kind, "", {
      client,
      call: {
        tool_name: "mcp__netlify__deploy-site",
        tool_input: { deployDirectory: "ready" },
        cwd: world.wt.dir,
      },
    });
  for (const file of ["ready/a.html", "draft.md"]) {
    await event("pre_tool", "codex");
    await answerRequest(world.facts().requests().find(isWaiting), true, world.facts().host);
    world.wt.write({ [file]: "Changed" });
    assert.equal((await event("pre_tool", "codex")).action, "block", file);
  }
  assert.equal((await event("pre_tool", "claude")).action, "ask");
  world.wt.write({ "ready/a.html": "Unseen" });
  assert.match((await event("post_tool", "claude")).context, /ready" have changed.*may have gone live/);
  await event("pre_tool", "claude");
  assert.equal((await event("post_tool", "claude")).context, undefined);
  await event("pre_tool", "claude");
  await world.wt.git("commit", "--allow-empty", "-m", "Unseen");
  assert.match((await event("post_tool", "claude")).context, /"HEAD" has moved/);
});

Deno.test("a forced push or a deletion is asked about, with what would be lost", async () => {
  const world = await fresh();
  const { site } = world;
  await site.git("config", "user.email", "dana@home.example");
  await site.git("commit", "--allow-empty", "-m", "Fix a link", "--author=Lee <lee@work.example>");
  await site.git("push", "origin", "main");
  await site.git("reset", "--hard", "HEAD~1");
  for (
    const command of ["git push --force-with-lease", "git push -uf origin main", "git push origin +HEAD:main"]
  ) {
    const { question } = await world.ask(command);
    assert.match(question, /by force\?\n.*\nLoses 1 commit: "Fix a link"\nLost work is by: "Lee"\n/, command);
  }
  for (const command of ["git push origin --delete main", "git push origin :main"]) {
    const { question } = await world.ask(command);
    assert.match(question, /^Gatehouse: delete .*\nTo: .*deleting "main"\nLoses 3 commits: "Fix a link"/);
  }
  assert.match((await world.ask("git push -f origin HEAD:unseen")).question, /Not fetched, .*"unseen"/);

  await world.guard(await world.ownersCommand("git push --force"));
  await site.git("update-ref", "refs/remotes/origin/main", "HEAD~1");
  assert.equal(await world.action("git push --force"), "block", "other commits would now be lost");
});

Deno.test("a push of any named refs is asked about, and each is held to the date rules", async () => {
  const world = await fresh();
  const { site, wt } = world;
  await site.git("tag", "-a", "-m", "One", "v1");
  assert.match((await world.ask("git push origin main v1")).question, /branch "main", ref "v1"/);
  await wt.commit({ "note.md": "Note" }, "Add a note");
  const commit = (await wt.head()).slice(0, 7);
  assert.match(
    (await world.ask("git push origin draft:main")).question,
    new RegExp(`at ${commit}[^]*"Add a note"`),
  );
  assert.equal((await world.guard(await world.ownersCommand("git push origin draft:main"))).code, 0);
  assert.equal(await world.action("git push"), "block");
  assert.equal(await world.action("git push origin draft:main"), "allow");
  await wt.commit({ "content/posts/later/index.md": post("2999-01-01", "Later") });
  for (const command of ["git push origin main draft", "git push -f origin draft:main"]) {
    assert.match((await world.ask(command)).reason, /before the date/, command);
  }
  assert.match((await world.ask("git push --all")).reason, /before the date/);
});

Deno.test("--tags and --all are asked about as the refs that they push, and a new one ends the yes", async () => {
  const world = await fresh();
  const { site } = world;
  assert.match((await world.ask("git push --tags")).reason, /name each branch or tag/);
  await site.git("tag", "-a", "-m", "One", "v1");
  assert.match((await world.ask("git push --all")).question, /branch "main", branch "draft"\n/);
  assert.match((await world.ask("git push origin main --tags")).question, /"main", ref "refs\/tags\/v1"\n/);
  await world.guard(await world.ownersCommand("git push --tags"));
  await site.git("tag", "v2");
  assert.equal(await world.action("git push --tags"), "block");
  await site.git("tag", "-d", "v2");
  assert.equal(await world.action("git push --tags"), "allow");
});

Deno.test("followed tags are listed, only those that git could send, and a new one ends the yes", async () => {
  const world = await fresh();
  const { site, wt } = world;
  assert.match((await world.ask("git push --follow-tags")).question, /branch "main"\n/);
  await wt.commit({ "content/posts/later/index.md": post("2999-01-01", "Later") });
  await wt.git("tag", "-am", "Aside", "aside");
  await site.git("tag", "light");
  await site.git("tag", "-am", "One", "v1");
  const listed = /branch "main"\W+and each tag that it lacks: "v1"\n/;
  assert.match((await world.ask("git push --follow-tags")).question, listed);
  assert.match((await world.ask("git push origin tag v1")).question, /git", ref "refs\/tags\/v1"\n/);
  assert.match((await world.ask("git push origin main tag aside")).reason, /before the date/);
  await site.git("config", "push.followTags", "true");
  const { question, command } = await world.event("pre_tool", "git push");
  assert.match(question, listed);
  await world.guard(await world.ownersCommand("git push"));
  await site.git("tag", "-am", "Two", "v2");
  assert.equal(await world.action("git push"), "block");
  assert.match(
    (await world.guard(/--unchanged \w+/.exec(command)[0].split(" "))).stderr,
    /a tag has changed/,
  );
  await site.git("tag", "-d", "v2");
  assert.equal(await world.action("git push"), "allow");
});

Deno.test("many published tags are no reason to refuse a push", async () => {
  const world = await fresh();
  const tag =
    "for n in $(seq 25); do git commit -q --allow-empty -m $n && git tag -am $n v$n; done; git push -q";
  await world.home.run(["sh", "-c", tag], { cwd: world.site.dir });
  assert.match((await world.ask("git push --follow-tags")).question, /lacks: "v\d+", /);
  assert.equal((await world.ask("git push --tags")).action, "ask");
});

Deno.test("a mirror is asked about with the branches that it would delete, and a wildcard with those it fits", async () => {
  const world = await fresh();
  const { site } = world;
  const theirs = await site.git("commit-tree", "-m", "Theirs", "-p", "HEAD~1", "HEAD^{tree}");
  await site.git("push", "origin", `${theirs}:refs/heads/theirs`);
  const { question } = await world.ask("git push --mirror");
  for (
    const fact of [/by force\?/, /deletes every other ref/, /deleting "theirs"/, /Loses 1 commit: "Theirs"/]
  ) {
    assert.match(question, fact);
  }
  assert.match(
    (await world.ask("git push origin 'refs/heads/d*:refs/heads/x*'")).question,
    /", branch "xraft"\n/,
  );
  await world.guard(await world.ownersCommand("git push --mirror"));
  assert.equal(await world.action("git push --all --force"), "block");
  assert.equal(await world.action("git push --mirror"), "allow");
});

Deno.test("a side branch may go live, and the question says how to stop being asked", async () => {
  const world = await fresh();
  const { question, reason } = await world.ask("git push -u origin draft", "wt");
  assert.match(question, /gatehouse setup --live-branch NAME\nA yes pushes \w{7}, once. It may go live on/);
  assert.match(reason, /may publish[^]*gatehouse setup --site \S+ --live-branch NAME/);
  assert.doesNotMatch((await world.ask("git push")).question, /live-branch|may go/);
  world.configure({ confirm: "principal", sites: { "~/site": { live_branches: ["draft"] } } });
  assert.match((await world.ask("git push -u origin draft", "wt")).question, /A yes puts \w{7} live/);
});

Deno.test("steps that only print may follow a push, and a commit must come first", async () => {
  const world = await fresh();
  for (const rest of ["git status -sb", "git -C . --no-pager log --oneline -3 | head", "ls dist"]) {
    for (const joint of [" &&", ";", "\n", " ||", " 2>&1 | tail -3;"]) {
      assert.equal((await world.ask(`git push${joint} ${rest}`)).action, "ask", joint + rest);
    }
  }
  for (const rest of ['; echo "exit $?"', " | tail; echo ${PIPESTATUS[0]}", " || exit 1", ";"]) {
    assert.equal((await world.ask(`git push${rest}`)).action, "ask", rest);
  }
  for (
    const line of [
      "git push; rm x",
      "git push; PAGER=x git log",
      "git push & ls",
      "echo; git push",
      "git push; git push",
    ]
  ) {
    assert.equal((await world.ask(line)).action, "block", line);
  }
  for (
    const rest of [
      "git diff --output=x",
      "git grep -Orm x",
      "git -c alias.a=b log",
      "git gc",
      "rg --pre rm x",
    ]
  ) {
    assert.equal((await world.ask(`git push && ${rest}`)).action, "block", rest);
  }
  const { reason } = await world.ask(`git commit -m "$(cat <<'EOF'\nA post\nEOF\n)" && git push`);
  assert.match(reason, /`git commit`[^]*Next: commit first/);
  assert.doesNotMatch(reason, /expansion/);
});

Deno.test("approve says why the date rules will block a commit", async () => {
  const world = await fresh();
  await world.site.commit({ "content/posts/later/index.md": post("2999-01-01", "Later") });
  const { code, all, shown } = await world.atTerminal([]);
  assert.deepEqual([code, shown, world.isApproved()], [2, "", false]);
  assert.match(all, /cannot go live[^]*later\/index.md: 2999-01-01/);
  assert.match((await world.guard(["--approve", "~/site", "--summary", "x"])).stdout, /cannot go live/);
});

Deno.test("the terminal offers the diff, with what is not committed for a deploy", async () => {
  const world = await fresh();
  await world.site.commit({ "about.md": "About \x1b[2J us\n" });
  world.site.write({ "new.md": "Untracked\n" });
  const push = await world.atTerminal(["d", ""]);
  assert.match(push.shown, /Type d[^]*\n\+About \\u001b\[2J us\n/);
  assert.doesNotMatch(push.shown, /Untracked/);
  assert.ok(!world.isApproved());
  await world.action(DEPLOY);
  assert.match((await world.atTerminal(["d", "y"])).shown, /\+About[^]*\+Untracked/);
  assert.ok(world.isApproved());
});

Deno.test("a yes to the first of two open questions is logged, and starts the rapid-redeploy window", async () => {
  const world = await fresh();
  for (const [id, command] of [["a", DEPLOY], ["b", "vercel --prod"], ["c", DEPLOY]]) {
    await world.event("pre_tool", command, { id });
  }
  for (const [id, command] of [["a", DEPLOY], ["c", DEPLOY], ["b", "vercel --prod"]]) {
    const { records } = await world.event("post_tool", command, { id });
    assert.deepEqual(records.map(({ event }) => event), ["approval", "publish"], id);
    assert.match((await world.ask("git push")).question, /was less than a minute ago/);
  }
});

Deno.test("an approval outlasts a no to another rule's dialog, and is spent by a yes", async () => {
  const world = await fresh();
  const finding = {
    rule: "other",
    scope: "x",
    text: "Also this?",
    summary: "this",
    what: "x",
    why: "y",
    next: "z",
  };
  const other = [ask([], finding)];
  await world.approve();
  const refused = await world.event("pre_tool", "git push", { id: "no", other });
  assert.equal(refused.question, "Also this?");
  assert.match(refused.command, /^export GATEHOUSE_PASS=.* rev-parse HEAD .* git push$/);
  assert.deepEqual([world.isApproved(), world.ledger("last-publish")], [true, []]);
  await world.event("pre_tool", DEPLOY, { id: "yes", other });
  await world.event("post_tool", DEPLOY, { id: "yes" });
  assert.deepEqual([world.isApproved(), world.ledger("last-publish").length], [false, 1]);
});

Deno.test("quarto's provider is not taken for a folder", async () => {
  const world = await fresh();
  assert.match((await world.ask("quarto publish gh-pages")).question, /files now in "~\/site"/);
  assert.match(
    (await world.ask("quarto publish netlify content")).question,
    /files now in "~\/site\/content"/,
  );
});

Deno.test("a yes to an earlier release's question about a deploy counts once", async () => {
  const world = await fresh();
  const [{ dir }, { host }] = [world.site, world.facts()];
  world.home.write(`${STATE}/questions/one.json`, {
    ...{
      repo: dir,
      site: dir,
      subject: dir,
      git_common_dir: `${dir}/.git`,
      head_sha: await world.site.head(),
    },
    ...{ session: "one", asked_at: new Date().toISOString(), summary: "A post" },
    destination: `Cloudflare Pages, with the files now in ${dir}/dist`,
  });
  await moveOldQuestions(host);
  await answerRequest(world.facts().requests()[0], true, host);
  assert.deepEqual([await world.action(DEPLOY), await world.action(DEPLOY)], ["allow", "block"]);
});

Deno.test("the guard's own launcher is not taken for a script that publishes", async () => {
  const world = await worlds();
  world.home.write("out/publish-guard", '#!/bin/sh\nexec /opt/deno run main.js "$@"\n', 0o755);
  await world.assertAllows(["{OUT}/publish-guard --approve . --summary Post"]);
});

Deno.test("a push that depends on the remote's refs is sent to one that names them, and does the same", async () => {
  const world = await fresh();
  const { site, home } = world;
  await site.git("push", "origin", "main~1:refs/heads/old", "main~1:refs/heads/kept");
  await site.git("branch", "kept");
  await site.git("tag", "v1");
  const effect = async (line) => {
    const { stdout } = await home.run(["sh", "-c", `${line} --dry-run --porcelain`], { cwd: site.dir });
    return stdout.split("\n").filter((one) => /^[ +*-]\t/.test(one)).map((one) => one.replace("(delete)", ""))
      .sort();
  };
  for (
    const [command, shown] of [
      ["git push origin :", /branch "main", branch "kept"\n/],
      ["git push origin +:", /by force/],
      ["git push --prune origin :", /deleting "old"/],
      ["git push --all --prune", /deleting "old"/],
      ["git push --prune --tags origin main", /ref "refs\/tags\/v1"\n/],
      ["git push --prune origin 'refs/heads/k*:refs/heads/o*'", /"oept"\W+deleting "old"/],
    ]
  ) {
    const [line] = printedCommands({ stderr: (await world.ask(command)).reason });
    assert.match((await world.ask(line)).question, shown, command);
    const expected = await effect(command);
    assert.ok(expected.length > 0);
    assert.deepEqual(await effect(line), expected, command);
  }
  assert.match((await world.ask("git push --prune")).question, /branch "main"\n/);
  assert.match((await world.ask("git push /unfetched :")).reason, /name each branch or tag/);
});

Deno.test("a subtree push is sent to a push of the commit that it would make", async () => {
  const world = await fresh();
  const { reason } = await world.ask("git subtree push --prefix content origin gh-pages");
  assert.match(reason, /git subtree split[^]*COMMIT:refs\/heads\/BRANCH/);
  const split = await world.site.git("commit-tree", "-m", "Split", "HEAD:content");
  const { question } = await world.ask(`git push origin ${split}:refs/heads/gh-pages`);
  assert.match(question, new RegExp(`at ${split.slice(0, 7)}[^]*branch "gh-pages"`));
});
