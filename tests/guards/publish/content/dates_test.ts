import assert from "node:assert/strict";
import { dateObjection } from "../../../../guards/publish/content/objection.ts";
import { configChecks } from "../../../../guards/publish/doctor/config_checks.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, POST, post } from "../world.ts";

const fresh = freshWorlds();
const at = (name) => `content/posts/${name}/index.md`;
const DEPLOY = "wrangler pages deploy dist";

const named = ({ stderr }) =>
  [...stderr.matchAll(/^ {2}content\/posts\/([^/]+)/gm)].map(([, name]) => name).sort();
const postsOf = (texts) => Object.fromEntries(Object.entries(texts).map(([name, text]) => [at(name), text]));

const spellings = (year) => ({
  plain: `---\ndate: ${year}-01-31 09:00\n---\n`,
  day: `---\ndate: ${year}-01-31\n---\n`,
  quoted: `---\n"date": '${year}-01-31T09:00:00.5Z' # soon\n---\n`,
  offset: `---\ndate: ${year}-01-31 09:00:00 +0530\n...\n`,
  windows: `\ufeff---\r\ntitle: x\r\ndate: "${year}-01-31"\r\n---\r\n`,
  astro: `---\npubDate: 'Jul 08 ${year}'\n---\n`,
  rfc: `---\npubDate: Mon, 8 July ${year} 10:00:00 GMT\n---\n`,
  second: `---\ndate: 2001-01-01\npublishDate: ${year}-01-31\n---\n`,
  folded: `\n--- \ndate:\n  ${year}-01-31\n---\n`,
  remark: `--- # meta\ndate: ${year}-01-31\n---\n`,
  merged: `---\nbase: &base\n  date: ${year}-01-31\n<<: *base\n---\n`,
  toml: `+++\ndate = ${year}-01-31T09:00:00-08:00\n+++\n`,
  "toml-day": `+++\r\ndate = ${year}-01-31\r\n+++\r\n`,
  "toml-text": `+++\npublishdate = "${year}-01-31"\n[extra]\ndate = 1\n+++\n`,
  json: `{\n  "date": "${year}-01-31"\n}\nText`,
  "né à": `---\ndate: ${year}-1-3\n---`,
});

Deno.test("front matter is read as people write it, and every future post is listed before any approval is asked", async () => {
  const world = await fresh();
  await world.site.commit(postsOf(spellings(2999)));
  for (const command of ["git push", DEPLOY]) {
    const result = await world.judge(command);
    assertBlocked(result, "before the date on it", "No approval waives");
    assert.deepEqual(named(result), Object.keys(spellings(0)).sort());
  }
  assertBlocked(await world.publish({}), "before the date on it");
  assertAllowed(
    await world.publish({
      ...postsOf(spellings(2001)),
      [at("body")]: "---\ntitle: x\nevent:\n  date: 2999-01-01\n---\ndate: 2999-01-01 09:00\n",
      [at("bare")]: "date: 2999-01-01 09:00\n",
      [at("empty")]: "---\n# nothing\n---\n",
      "content/posts/spring/notes.md": post("2999-01-01"),
    }),
  );
});

Deno.test("a post whose date cannot be read blocks by name", async () => {
  const world = await fresh();
  const texts = {
    latin: new Uint8Array([...new TextEncoder().encode(post("2001-01-01")), 0xe9]),
    ambiguous: post("01/02/2024"),
    impossible: post("2001-02-30"),
    word: post("soon"),
    list: post("[2001-01-01]"),
    twice: "---\ndate: 2001-01-01\ndate: 2999-01-01\n---\n",
    open: "---\ndate: 2001-01-01\n",
    toml: "+++\ndate = \n+++\n",
  };
  Deno.symlinkSync("../../../../out/post.md", `${world.home.mkdir("site/content/posts/link")}/index.md`);
  for (const command of ["git push", DEPLOY]) {
    const result = await world.publish(postsOf(texts), command);
    assertBlocked(result, "cannot be read", "not UTF-8");
    assert.deepEqual(named(result), [...Object.keys(texts), "link"].sort());
  }
});

Deno.test("a push is judged by its commit, and a deploy by the working tree", async () => {
  const world = await fresh();
  world.site.write({ [at("draft")]: post("2999-01-01", "Draft") });
  await world.approve();
  assertBlocked(await world.judge(DEPLOY), "draft");
  assertAllowed(await world.judge("git push"));
  await world.site.commit();
  world.site.write({ [at("draft")]: post("2001-01-01", "Draft"), [POST]: post("2020-03-21") });
  assertBlocked(await world.judge("git push"), "2999-01-01");
  assertBlocked(await world.judge(DEPLOY), "2020-03-20 becomes 2020-03-21");
  await world.site.git("replace", "HEAD", "HEAD~1");
  assertBlocked(await world.judge("git push"), "2999-01-01");
});

Deno.test("a published date cannot be changed, dropped or moved away from", async () => {
  for (
    const files of [
      { [POST]: post("2020-03-21") },
      { [POST]: "---\ntitle: Spring\n---\n" },
      { [POST]: post("2020-03-20\npublishDate: 2021-01-01") },
      { [POST]: null, [at("été")]: post("2021-01-01") },
      { [POST]: null, [at("2021/spring")]: post("2021-01-01", "Other", "Rewritten.") },
      { [POST]: null, [at("x")]: post("2021-01-01", "Other", "All about Spring.\nMore.") },
    ]
  ) {
    assertBlocked(await (await fresh()).publish(files), "would change", "2020-03-20 becomes");
  }
});

Deno.test("the block counts one re-dated post, or two, in the right words", () => {
  const why = (...paths) => {
    const redated = paths.map((path) => ({ path, from: path, was: "2020-03-20", now: "2020-03-21" }));
    const report = { future: [], unreadable: [], redated, base: "origin/main", baseUnknown: false };
    return dateObjection(report, "/site", "origin", "Dana").why.split("\n")[0];
  };
  assert.equal(why("a.md"), 'The date of 1 post published on "origin/main" would change:');
  assert.equal(why("a.md", "b.md"), 'The date of 2 posts published on "origin/main" would change:');
});

Deno.test("a post may be edited, respelled, moved or deleted", async () => {
  for (
    const files of [
      { [POST]: post('"2020-03-20T00:00"', "Retitled", "Rewritten.") },
      { [POST]: "+++\npubDate = 2020-03-20\n+++\n" },
      { [POST]: null, [at("moved")]: post("2020-03-20") },
      { [POST]: null },
      { [POST]: null, [at("summer")]: post("2021-06-21", "Summer") },
    ]
  ) {
    assertAllowed(await (await fresh()).publish(files), JSON.stringify(files));
  }
});

Deno.test("the published branch is found whatever it is called, and a first push has none", async () => {
  const world = await fresh();
  const { site } = world;
  const published = await site.git("rev-parse", "origin/main");
  await site.git("update-ref", "-d", "refs/remotes/origin/main");
  assertAllowed(await world.publish({ [POST]: post("2021-01-01") }));
  for (const name of ["trunk", "next"]) {
    await site.git("update-ref", `refs/remotes/origin/${name}`, published);
  }
  assertBlocked(await world.publish({}), "remote set-head origin");
  await site.git("remote", "set-head", "origin", "trunk");
  assertBlocked(await world.publish({}), "2020-03-20 becomes 2021-01-01");
});

Deno.test("a site's descriptor holds in its worktrees, through links, and the default scans both layouts", async () => {
  const world = await fresh();
  const future = post("2999-01-01");
  assertBlocked(await world.publish({ "astro-site/src/content/articles/a/b.mdx": future }), "b.mdx");
  world.configure({
    sites: {
      "~/site/": { label: "Blog", principal_name: "Sam", content_layout: "flat", content_roots: ["./blog/"] },
    },
  });
  assertAllowed(await world.publish({ "blog/ok.md": post("2001-01-01") }));
  world.wt.write({ "shared/more/late.md": future, "writing/ok.md": post("2001-01-01") });
  Deno.symlinkSync("writing", `${world.wt.dir}/blog`);
  Deno.symlinkSync("../shared", `${world.wt.dir}/writing/linked`);
  Deno.symlinkSync(".", `${world.wt.dir}/writing/loop`);
  await world.wt.commit();
  assertBlocked(
    await world.judge("git push origin HEAD:main", "wt"),
    '"Blog"',
    "Sam",
    "1 post",
    "blog/linked/more/late.md",
  );
});

Deno.test("a published post that cannot be read may be mended, but keeps its date", async () => {
  const world = await fresh();
  const latin = new Uint8Array([...new TextEncoder().encode(post("2001-01-01")), 0xe9]);
  await world.site.commit(postsOf({ latin, colon: post("2001-01-01", "A: b: c") }));
  await world.site.git("push");
  const mended = (date) => postsOf({ latin: post(date), colon: post(date, "A") });
  assert.deepEqual(named(await world.publish(mended("2002-02-02"))), ["colon", "latin"]);
  assertAllowed(await world.publish(mended("2001-01-01")));
});

Deno.test("a site that is a folder of a larger repository has its posts checked", async () => {
  const world = await fresh();
  world.configure({ auto_deploy_repos: ["~/site/www"] });
  await world.site.commit({ [`www/${POST}`]: post("2999-01-01") });
  assertBlocked(await world.judge("git push"), `www/${POST}`);
});

Deno.test("a draft's date is free until it is published, and a future one passes only where posts are scheduled", async () => {
  const world = await fresh();
  const path = "content/posts/hello.md";
  await world.site.commit({ "hugo.toml": "", [path]: post("2998-01-01\ndraft: true", "Hello") });
  await world.site.git("push");
  assertAllowed(await world.publish({ [path]: post("2001-01-01", "Hello") }));
  for (const command of ["git push", DEPLOY]) {
    assertBlocked(
      await world.publish({ [path]: post("2999-01-01", "Hello") }, command),
      path,
      '"schedules_posts"',
    );
  }
  world.configure({ sites: { "~/site": { schedules_posts: true } } });
  await world.site.git("push");
  assertAllowed(await world.publish({ [path]: post("2999-02-02", "Hello") }));
  assertBlocked(await world.publish({ [POST]: post("2999-01-01") }), "2020-03-20 becomes 2999-01-01");
});

Deno.test("the new posts of a change are those that go online for the first time", async () => {
  const world = await fresh();
  const draft = post("2001-01-01\ndraft: true");
  await world.site.commit({ "hugo.toml": "", "content/ready.md": draft });
  await world.site.git("push");
  const files = { "content/ready.md": post("2001-01-01"), "content/new.md": post("2001-01-01") };
  await world.site.commit({
    ...files,
    "content/draft.md": draft,
    "content/about.md": "Me",
    [POST]: post("2020-03-20", "B"),
  });
  const facts = world.facts();
  const { repository: repo } = await facts.inspect({ dir: world.site.dir });
  const { newPosts, changed } = await facts.changes({
    repo,
    commit: repo.head,
    rules: {},
    bases: ["origin/main"],
  });
  assert.deepEqual(newPosts, [{ path: "content/new.md", title: "Spring" }, {
    path: "content/ready.md",
    title: "Spring",
  }]);
  assert.deepEqual(changed, [POST, "content/about.md", "content/draft.md"]);
});

Deno.test("finding no post is a to-do that the owner can settle", async () => {
  const world = await fresh();
  await world.site.commit({ "astro.config.mjs": "", [POST]: null });
  const check = async () => (await configChecks(world.facts())).find(({ name }) => name === "site");
  const { status, detail, fix } = await check();
  assert.equal(status, "todo");
  assert.match(detail + fix, /Astro, 0 posts.*"has_posts": false/);
  world.configure({ sites: { "~/site": { has_posts: false } } });
  assert.equal((await check()).status, "ok");
});

Deno.test("a move cannot re-date a post by its name, nor a long one that is mostly kept", async () => {
  const world = await fresh();
  const lines = (count, word) => Array.from({ length: count }, (_, n) => `${word} ${n}.\n`).join("");
  const [named, long] = ["_posts/2020-01-02-a.md", at("long")];
  await world.site.commit({
    "_config.yml": "",
    [named]: "Text",
    [long]: post("2001-01-01", "A", lines(300, "Old")),
  });
  await world.site.git("push");
  assertAllowed(await world.publish({ [named]: null, [`news/${named}`]: "Text" }));
  assertBlocked(
    await world.publish({ [`news/${named}`]: null, "_posts/2021-01-02-a.md": "Text" }),
    "2020-01-02 becomes",
  );
  const rewritten = (kept) => ({
    [at("b")]: post("2002-01-01", "B", lines(kept, "Old") + lines(300 - kept, "New")),
  });
  assertBlocked(
    await world.publish({ "_posts/2021-01-02-a.md": null, [long]: null, ...rewritten(240) }),
    "2001-01-01 becomes",
  );
  assertAllowed(await world.publish(rewritten(60)));
});
