/** Builds a site with the real generator, and compares what goes online with what the guard read. */
import { pageOf } from "../../../../guards/publish/content/lib/page.ts";
import assert from "node:assert/strict";
import { directGit } from "../../../../core/git/direct.ts";
import { libraryHost } from "../../../../core/lib/host.ts";
import { inCommit, Snapshot } from "../../../../guards/publish/content/snapshot.ts";
import { diskSource } from "../../../../guards/publish/content/source.ts";
import { Repo } from "../../../support/git.ts";
import { Home } from "../../../support/home.ts";
import { eleventy, hugo, program, testNeeding } from "../../../support/needs.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { builtWorlds } from "../world.ts";
import { CASES } from "./future_cases.ts";

const fresh = builtWorlds();
const node = program("node");
const yaml = (lines) => `---\n${lines}\n---\nText\n`;
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** Each built page's date in seconds, or null where it has none of its own. */
async function datesRead(snapshot) {
  const posts = [...await snapshot.read(snapshot.paths)].filter(([, { built }]) => built !== "no");
  assert.deepEqual(posts.filter(([, { fault }]) => fault), []);
  return Object.fromEntries(
    posts.map(([path, { dates: [date] }]) => [path, date ? date.instants[0] / 1000 : null]),
  );
}

/** The build writes "PATH SECONDS" for each page, and `undated` are those whose date is not in the file. */
async function assertAgrees(files, argv, listing, undated = []) {
  using home = new Home();
  const site = await Repo.create(home, "site", files);
  const { code, all } = await home.run(argv, { cwd: site.dir, env: { TZ: "Asia/Tokyo" } });
  assert.equal(code, 0, all);
  const lines = [...home.read(`site/${listing}`).matchAll(/^(?:\.\/)?(.+) (-?\d+)$/gm)];
  const online = Object.fromEntries(
    lines.map(([, path, date]) => [path, undated.includes(path) ? null : +date]),
  );
  assert.ok(lines.length > 3);
  const git = directGit(libraryHost(home.env), pageOf);
  assert.deepEqual(await datesRead(await inCommit(git, `${site.dir}/.git`, await site.head(), {})), online);
  assert.deepEqual(await datesRead(await Snapshot.of(diskSource(site.dir), {})), online);
}

const HUGO_LAYOUTS = {
  "layouts/home.html": `{{ range hugo.Sites }}{{ range .Pages }}{{ if .File }}
content/{{ .File.Path }} {{ .Date.Unix }}
{{ end }}{{ end }}{{ end }}`,
  "layouts/single.html": "{{ .Date }}",
  "layouts/list.html": "List",
};
const HUGO_LANGUAGES = "[languages.en]\nweight = 1\n[languages.fr]\nweight = 2\n";
const HUGO_POSTS = within("content", {
  "about.md": yaml("title: About"),
  "posts/day.md": yaml("date: 2020-01-02"),
  "posts/summer.markdown": yaml("Date: 2020-07-02 10:00:00"),
  "posts/zoned.md": "+++\ndate = 2020-01-02T10:00:00-08:00\n+++\n",
  "posts/local.md": "\n+++\ndate = 2020-01-02T10:00:00\n+++\n",
  "posts/go.md": yaml("date: 2020-01-02 10:00:00 -0500 EST"),
  "posts/rfc822.md": yaml("date: 02 Jan 20 10:00 -0700"),
  "posts/rfc1123.md": yaml("date: Thu, 02 Jan 2020 10:00:00 +0100"),
  "posts/ansic.md": yaml("date: Thu Jan  2 10:00:00 2020"),
  "posts/line.md": '{"title": "a } b", "date": "2020-01-03"}\nText',
  "posts/windows.md": "\ufeff---\r\ndate: 2020-01-04\r\n---\r\n",
  "posts/org.org": "#+TITLE: Org\n#+DATE: 2020-01-05\n\nText",
  "posts/published.md": yaml("published: 2020-01-06"),
  "posts/pubdate.md": yaml("pubDate: 2020-01-07"),
  "posts/future.md": yaml("date: 2099-01-01"),
  "posts/2019-05-06-name.md": yaml("title: Name"),
  "posts/bundle/index.md": yaml("date: 2020-02-01"),
  "posts/bundle/index.fr.md": yaml("date: 2020-02-02"),
  "posts/bundle/notes.md": yaml("date: 2099-01-01"),
  "posts/other.mdx": yaml("date: 2099-01-01"),
  "posts/draft.md": yaml("date: 2099-01-01\ndraft: true"),
  "posts/draft-text.md": yaml('date: 2020-01-01\ndraft: "true"'),
  "posts/expired.md": yaml("date: 2020-01-01\nexpiryDate: 2021-01-01"),
  "ideas/_index.md": yaml("date: 2020-01-01\ndraft: false\ncascade:\n  draft: true"),
  "ideas/one.md": yaml("date: 2099-01-01"),
  "ideas/ready.md": yaml("date: 2020-03-01\ndraft: false"),
});

testNeeding([hugo], "Hugo puts online the posts that the guard read, with the same dates", async () => {
  const name = "content/posts/2019-05-06-name.md";
  for (
    const [settings, undated] of [
      ["", [name]],
      ['timeZone = "America/New_York"\nbuildDrafts = true\n', [name]],
      ['[frontmatter]\ndate = [":filename", ":default"]\n', []],
    ]
  ) {
    const files = { "hugo.toml": settings + HUGO_LANGUAGES, ...HUGO_LAYOUTS, ...HUGO_POSTS };
    await assertAgrees(files, [hugo.path, "--buildFuture"], "public/index.html", [
      "content/about.md",
      ...undated,
    ]);
  }
});

testNeeding(
  [hugo],
  "a post from `hugo new` passes as a draft, and then only when scheduled in a form that Hugo reads",
  async () => {
    const world = await fresh();
    const { home, site } = world;
    const run = async (...args) => {
      const { code, all } = await home.run([hugo.path, ...args], { cwd: site.dir });
      assert.equal(code, 0, all);
      return all;
    };
    await run("new", "site", "www");
    await run("new", "content", "posts/hello.md", "--source", "www");
    const path = "www/content/posts/hello.md";
    const draft = home.read(`site/${path}`).replace(/\d{4}-/, "2099-");
    assertAllowed(await world.publish({ [path]: draft }));
    assertBlocked(await world.publish({ [path]: draft.replace("true", "false") }), path, "schedules_posts");
    assert.match((await world.guard(["--doctor"])).stdout, /Hugo, 2 posts/);

    world.configure({ sites: { "~/site": { schedules_posts: true } } });
    const refusal = await world.publish({ [path]: yaml("date: 2099-01-31T09:00+01:00") });
    assertBlocked(refusal, "is not a date such as");
    const advised = /or (2030\S+)/.exec(refusal.stderr)[1].replace("2030", "2099");
    assertAllowed(await world.publish({ [path]: yaml(`date: ${advised}`) }));
    assert.match(await run("list", "future", "--source", "www"), /hello\.md/);
  },
);

const ELEVENTY_LISTING = `---
permalink: listing.txt
---
{% for page in collections.all %}
{{ page.inputPath }} {{ (page.date.getTime() / 1000) | round }}
{% endfor %}`;
const ELEVENTY_POSTS = {
  "listing.njk": ELEVENTY_LISTING,
  "blog/day.md": yaml("date: 2020-01-02"),
  "blog/time.md": yaml("date: 2020-01-02 10:00:00"),
  "blog/quoted.liquid": yaml('date: "2020-01-02T10:00"'),
  "blog/zoned.html": yaml("date: 2020-01-02T10:00:00+05:30"),
  "blog/compact.md": yaml('date: "20200103"'),
  "blog/json.md": '---json\n{"date": "2020-01-04"}\n---\n',
  "blog/js.md": '---js\n{ date: "2020-01-05" }\n---\n',
  "blog/code.11ty.cjs": 'module.exports = { data: { date: "2020-01-06" }, render: () => "Text" };',
  "blog/2020-01-07-name.md": "Text",
  "blog/2020-01-08/index.md": yaml("title: Folder"),
  "blog/2099-01-01-beaten.md": yaml("date: 2020-01-09"),
  "blog/edited.md": yaml("date: Last Modified"),
  "blog/future.md": yaml("date: 2099-01-01"),
  "blog/draft.md": yaml("date: 2099-01-02\ndraft: true"),
  "notes/notes.json": '{"date": "2020-02-01"}',
  "notes/one.md": "Text",
  "_includes/base.njk": yaml("date: 2099-01-01"),
  "private/secret.md": yaml("date: 2099-01-01"),
};

testNeeding(
  [eleventy, node],
  "Eleventy puts online the posts that the guard read, with the same dates",
  async () => {
    const argv = [node.path, eleventy.path];
    const undated = ["listing.njk", "blog/edited.md"];
    const bare = {
      "package.json": '{"devDependencies": {"@11ty/eleventy": "3"}}',
      ".eleventyignore": "private\n",
    };
    await assertAgrees({ ...bare, ...ELEVENTY_POSTS }, argv, "_site/listing.txt", undated);
    const config = `export default function (config) {
    config.ignores.add("src/private/**");
    config.addPreprocessor("drafts", "*", (data) => data.draft ? false : undefined);
    return { dir: { input: "src", output: "dist" } };
  }`;
    await assertAgrees(
      {
        "eleventy.config.mjs": config,
        "README.md": yaml("date: 2099-01-01"),
        ...within("src", ELEVENTY_POSTS),
      },
      argv,
      "dist/listing.txt",
      undated.map((path) => `src/${path}`),
    );
  },
);

for (
  const [name, tool, argv] of [["Hugo", hugo, [hugo.path, "-F"]], ["Eleventy", eleventy, [
    node.path,
    eleventy.path,
  ]]]
) {
  testNeeding(
    [tool, node],
    `${name} builds each post that is blocked, and none that passes unnamed`,
    async () => {
      const cases = CASES.filter(([generator, verdict]) => generator === name && verdict !== "named");
      assert.ok(cases.length > 3);
      for (const [, verdict, files] of cases) {
        using home = new Home();
        for (
          const [path, text] of Object.entries({
            ...name === "Hugo" && { "layouts/single.html": "{{ .Content }}" },
            ...files,
          })
        ) {
          home.write(`site/${path}`, text);
        }
        const cwd = home.path("site");
        const { code, all } = await home.run(argv, { cwd });
        assert.equal(code, 0, all);
        const found = await home.run(["grep", "-rq", "Early", name === "Hugo" ? "public" : "_site"], { cwd });
        assert.equal(found.code === 0, verdict === "blocked", JSON.stringify(files));
      }
    },
  );
}

Deno.test("the sandboxed guard reads the uncommitted posts of a worktree that it may not open", async () => {
  const world = await fresh();
  const [path, deploy] = ["content/posts/late/index.md", "wrangler pages deploy dist"];
  world.wt.write({ [path]: yaml("date: 2099-01-01") });
  assertBlocked(await world.judge(deploy, "wt"), `${path}: 2099-01-01`);
  await world.wt.commit();
  world.wt.write({ [path]: null });
  assertBlocked(await world.judge(deploy, "wt"), "has no approval yet");
});
