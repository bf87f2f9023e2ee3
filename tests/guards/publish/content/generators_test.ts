import assert from "node:assert/strict";
import { pageOf } from "../../../../guards/publish/content/lib/page.ts";
import { instantOf } from "../../../../guards/publish/content/lib/dates.ts";
import { Snapshot } from "../../../../guards/publish/content/snapshot.ts";

const yaml = (lines) => `---\n${lines}\n---\nText\n`;
const DAY = yaml("date: 2099-01-02");
const DRAFT = yaml("date: 2099-01-02\ndraft: true");
const UTC = "2099-01-02T00:00";
const MAYBE = "may be built";
const local = (...time) => new Date(2099, 0, 2, ...time).toISOString().slice(0, 16);

function sourceOf(files) {
  const all = Object.keys(files);
  return {
    list: (folder) => all.filter((path) => folder === "" || path.startsWith(`${folder}/`)),
    listToDepth: () => all,
    idOf: () => null,
    texts: (paths) => paths.map((path) => files[path]),
    pages: (paths, options) => paths.map((path) => pageOf(Buffer.from(files[path]), options)),
    isUnfetchedLink: () => false,
  };
}

/** The generators, and each checked post's dates or fault. */
async function read(files, rules = {}) {
  const snapshot = await Snapshot.of(sourceOf(files), rules);
  const posts = [...await snapshot.read(snapshot.paths)].filter(([, { built }]) => built !== "no");
  const time = (instant) => new Date(instant).toISOString().slice(0, 16);
  const shown = ({ dates, fault, built }) =>
    built === "maybe" ? MAYBE : fault ?? dates.map(({ instants }) => time(instants[0])).join();
  return [
    [...snapshot.generators].join(),
    Object.fromEntries(posts.map(([path, post]) => [path, shown(post)])),
  ];
}

/** A generator, its config, and files with the date that is read in each. A file with none is not checked. */
const SITES = [
  ["Hugo", { "config.toml": 'baseURL = "/"', "archetypes/default.md": DAY }, {
    "content/posts/hello.md": [DAY, UTC],
    "content/a/index.fr.md": [yaml("published: 2099-01-02"), UTC],
    "content/a/notes.md": [DAY],
    "content/draft.md": [yaml("date: soon\ndraft: true")],
    "content/withheld.md": [yaml("date: 2099-01-02\npublished: false")],
    "content/nbsp.md": ["---\u00a0\ndate: 2099-01-02\ndraft: true\n---\n", MAYBE],
    "content/comment.md": [`<!-- A note -->\n${DRAFT}`, MAYBE],
    "content/wrapped.md": [`<!--\n${DAY}-->`, UTC],
    "content/latin.md": [Buffer.from(`${DAY}é`, "latin1"), UTC],
    "content/wide.md": [Buffer.from(`\ufeff${DAY}`, "utf16le"), "it is not UTF-8 text; save it as UTF-8"],
    "content/shortcode.md": ['{{< figure src="a" >}}', ""],
    "themes/x/exampleSite/content/a.md": [DAY],
    "themes/x/exampleSite/hugo.toml": [""],
  }],
  ["Hugo", {
    "config/_default/hugo.yaml": "timeZone: Asia/Tokyo\ncascade:\n- draft: true\n  target: {path: /wip/**}",
    "config/_default/languages.toml": '[fr]\ncontentDir = "fr"',
  }, { "fr/a.md": [DAY, "2099-01-01T15:00"], "content/wip/a.md": [DAY] }],
  ["Jekyll", { "_config.yml": "timezone: America/New_York\nexclude: [old]" }, {
    "_posts/2099-1-2-a.md": ["Text", "2099-01-02T05:00"],
    "news/_posts/2099-01-01-b.markdown": [yaml("date: 2020-01-02 09:00"), "2020-01-02T14:00"],
    "_posts/2020-01-01-c.md": [yaml("date: 2020-01-02 09:00:00\ntitle: a\ntitle: b"), "2020-01-02T14:00"],
    "_posts/2099-01-02-d.md": [yaml("draft: true"), "2099-01-02T05:00"],
    "_posts/2099-01-02-late.md": [`\n${yaml("published: false")}`, MAYBE],
    "_posts/2099-01-02-e.md": [yaml("published: false")],
    "_posts/nameless.md": [DAY],
    "_drafts/f.md": [DAY],
    "old/_posts/2099-01-02-g.md": [DAY],
  }],
  ["Jekyll", {}, { "_posts/2099-01-02-a.md": ["Text", local()] }],
  ["Astro", { "astro.config.mjs": "" }, {
    "src/content/blog/a.md": [yaml("pubDate: 'Jan 02 2099'"), local()],
    "src/content/blog/b.mdx": [DRAFT, local()],
    "src/content/posts/c.md": [yaml("published: 2099-01-02\nupdated: 2100-01-01"), local()],
  }],
  ["Astro", {
    "astro.config.ts": "",
    "src/content.config.ts":
      'glob({ pattern: "**/[^_]*.md", base: "./notes" }); draft: z.boolean(), createdAt: z.coerce.date()',
  }, {
    "src/data/blog/a.md": [yaml("pubDatetime: 2099-01-02T09:00:00Z"), "2099-01-02T09:00"],
    "notes/b.md": [yaml('createdAt: "2099-01-02T09:00:00"'), local(9)],
    "notes/c.md": [DRAFT, MAYBE],
    "notes/_d.md": [DAY],
  }],
  ["Eleventy", { ".eleventy.js": '// data.draft\nreturn { dir: { input: "content" } }' }, {
    "content/blog/a.md": [DRAFT, UTC],
    "content/2099-01-02-b.md": [yaml("date: git Last Modified"), ""],
    "content/feed.njk": ['{ "items": {% for a in b %}{% endfor %} }', ""],
    "README.md": [DAY],
  }],
  ["Zola", { "config.toml": 'base_url = "/"', "templates/index.html": "" }, {
    "content/a.md": ["+++\ndate = 2099-01-02\n+++\n", UTC],
    "content/2099-01-02T09:00:00Z_b/index.md": ["+++\n+++\n", "2099-01-02T09:00"],
    "content/c.md": ["+++\ndate = 2099-01-02\ndraft = true\n+++\n"],
    "content/wip/_index.md": ["+++\ndraft = true\n+++\n"],
    "content/wip/d.md": [DAY],
  }],
  ["Hexo", { "_config.yml": "timezone: ''", "package.json": '{"hexo": {}}' }, {
    "source/_posts/a.md": ["title: A\ndate: 2099-01-02 09:00:00\n---\nText", local(9)],
    "source/_posts/b.md": ['"date": "2099/1/2"\n;;;\nText', local()],
    "source/_posts/2099-01-02-c.md": ["Text\n\n---\n", ""],
    "source/_posts/d.md": [yaml("date: 2099-01-02\npublished: false")],
    "source/_drafts/e.md": [DAY],
  }],
  ["Docusaurus", { "docusaurus.config.ts": "" }, {
    "blog/2099/01/02/a.md": ["Text", UTC],
    "blog/2099-01-02-b/index.mdx": [yaml("unlisted: true"), UTC],
    "blog/c.md": [DRAFT],
    "blog/_partial.md": [DAY],
    "docs/d.md": [DAY],
  }],
  ["Gatsby", { "gatsby-config.js": "path: `${__dirname}/writing`," }, {
    "content/blog/a/index.md": [yaml('date: "2099-01-02T00:00:00.284Z"'), UTC],
    "writing/b.md": [DRAFT, local()],
  }],
  ["Next", { "next.config.js": "", "contentlayer.config.ts": "draft: { type: 'boolean' }" }, {
    "data/blog/a.mdx": [DAY, local()],
    "app/blog/posts/b.mdx": [yaml("publishedAt: '2099-01-02'"), local()],
    "data/blog/c.mdx": [DRAFT, MAYBE],
  }],
  ["Pelican", { "pelicanconf.py": "PATH = 'content'\nTIMEZONE = 'Europe/Rome'" }, {
    "content/a.md": [
      "Title: A: b\nDate: 2099-01-02 10:20\nStatus: draft\n\nDate: 2001-01-01",
      "2099-01-02T09:20",
    ],
    "content/b.rst": ["B\n#\n\n:date: 2099-01-02 01:00\n", UTC],
    "content/c.html": ['<head><meta content="2099-01-02 01:00" name="date" /></head>', UTC],
    "content/2099-01-02-d.md": ["Title: D\n\nText", "2099-01-01T23:00"],
    "content/pages/e.md": [DAY],
  }],
  ["MkDocs Material", {
    "mkdocs.yml": "x: !ENV [A, b]\ny: !!python/name:a.b\nplugins:\n  - blog:\n      blog_dir: news",
  }, {
    "docs/news/posts/a.md": [yaml("date:\n  created: 2099-01-02\n  updated: 2100-01-01"), UTC],
    "docs/news/posts/b.md": [DRAFT],
    "docs/index.md": [DAY],
  }],
  ["Quarto", { "_quarto.yml": "website:\n  drafts: [posts/listed/index.qmd]" }, {
    "posts/a/index.qmd": [yaml('date: "01/02/2099"'), local()],
    "posts/b/index.qmd": [yaml("date: last-modified"), ""],
    "posts/c/index.ipynb": [
      JSON.stringify({ cells: [{ source: ["---\n", "date: 2099-01-02\n", "---"] }] }),
      local(),
    ],
    "posts/listed/index.qmd": [DAY],
    "wip/_metadata.yml": ["draft: true"],
    "wip/d.qmd": [DAY],
  }],
];

Deno.test("each generator is recognised, at the top or in a folder, and its posts are read as it reads them", async () => {
  for (const [generator, config, posts] of SITES) {
    for (const prefix of ["", "apps/www/"]) {
      const rows = Object.entries(posts).map(([path, row]) => [prefix + path, ...row]);
      const files = [...Object.entries(config).map(([path, text]) => [prefix + path, text]), ...rows];
      const dates = rows.filter((row) => row.length === 3).map(([path, , date]) => [path, date]);
      assert.deepEqual(await read(Object.fromEntries(files)), [generator, Object.fromEntries(dates)]);
    }
  }
});

Deno.test("configured roots say which files are posts, and with no generator the default folders do", async () => {
  const files = {
    "content/posts/a/index.md": DAY,
    "content/blog/b.md": DAY,
    "content/blog/c.md": DRAFT,
    "content/blog/d.mdx": DRAFT,
  };
  assert.deepEqual(await read({ ...files, "config.toml": "a = 1" }), ["", {
    "content/posts/a/index.md": local(),
  }]);
  assert.deepEqual(
    await read({ ...files, "hugo.toml": "" }, { layout: "flat", roots: ["content/blog"] }),
    ["Hugo", { "content/blog/b.md": UTC, "content/blog/d.mdx": local() }],
  );
});

Deno.test("a date is read in each form that a generator takes, and nothing else is guessed", () => {
  for (
    const text of [
      "2020-01-02 10:00:00 -0500 EST",
      "2020-01-02 10:00:00.5 -0500 -05",
      "02 Jan 20 10:00 EST",
      "Thursday, 02-Jan-20 15:00:00 GMT",
      "Thu Jan  2 10:00:00 -0500 2020",
      "Thu Jan 02 2020 16:00:00 GMT+0100 (Central European Standard Time)",
      "January 2nd, 2020 at 3:00\u202fPM",
      "2020-01-02 Thu 15:00",
    ]
  ) assert.equal(instantOf(text, { zone: "UTC" }), Date.UTC(2020, 0, 2, 15), text);
  for (const text of ["01/02/2020", "2020-01-02 soon", "2020-02-30", "2020", "2020-01-02-03"]) {
    assert.equal(instantOf(text), undefined, text);
  }
});
