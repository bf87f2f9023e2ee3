/** A generator, what becomes of its one future post, and the site's files. */
export const early = (lines = "", date = "date: 2099-01-02") =>
  `---\ntitle: Soon\n${date}\n${lines}\n---\nEarly\n`;

const HUGO = { "hugo.toml": "" };
const ELEVENTY = { "package.json": '{"devDependencies": {"@11ty/eleventy": "3"}}' };
const MKDOCS = { "mkdocs.yml": "plugins:\n  - meta\n  - blog\n" };
const config = (code) => ({ "eleventy.config.mjs": `export default function (config) {\n${code}\n}` });
const UNDATED = early("", "");

export const CASES = [
  ["Hugo", "blocked", {
    "config/_default/hugo.toml": "",
    "config/_default/languages.en.toml": 'contentDir = "english"',
    "english/p.md": early(),
  }],
  ["Hugo", "blocked", { ...HUGO, "config.toml": 'contentDir = "old"', "content/p.md": early() }],
  ["Hugo", "blocked", { ...HUGO, "config.toml": "[cascade]\ndraft = true", "content/p.md": early() }],
  ["Hugo", "blocked", { ...HUGO, "content/p.MD": early() }],
  ["Hugo", "passes", { ...HUGO, "content/p.md": early("draft: true") }],
  ["Hugo", "passes", { ...HUGO, "content/p.md": early("expiryDate: 2020-01-01") }],
  ["Hugo", "named", { ...HUGO, "content/p/index.md": early("headless: true") }],
  ["Hugo", "named", { ...HUGO, "content/p.md": early("build:\n  render: never") }],
  ["Hugo", "named", { ...HUGO, "content/p.md": early("", "lastmod: 2099-01-02") }],
  ["Hugo", "named", { ...HUGO, "data/events.json": '[{"title": "Early", "startDate": "2099-01-02"}]' }],
  ["Eleventy", "blocked", { ...ELEVENTY, "p.md": early("draft: true") }],
  ["Eleventy", "blocked", { ...config('const css = { input: "styles" };'), "p.md": early() }],
  ["Eleventy", "blocked", {
    ...ELEVENTY,
    "p.md": UNDATED,
    "q.md": "Q",
    "p.11tydata.json": '{"date": "2099-01-02"}',
  }],
  ["Eleventy", "passes", {
    ...config('config.addPreprocessor("drafts", "*", (data) => data.draft ? false : undefined);'),
    "p.md": early("draft: true"),
  }],
  ["Eleventy", "named", {
    ...config('config.addCollection("posts", (all) => all.getAll().filter((p) => !p.data.draft));'),
    "p.md": early("draft: true"),
  }],
  ["Eleventy", "named", { ...ELEVENTY, "p.md": early("permalink: false") }],
  ["Eleventy", "named", {
    ...ELEVENTY,
    "p.md": UNDATED,
    "p.11tydata.js": 'export default { date: "2099-01-02" };',
  }],
  ["MkDocs", "blocked", {
    "mkdocs.yml": "INHERIT: base.yml",
    "base.yml": "plugins: [blog]",
    "docs/blog/posts/p.md": early(),
  }],
  ["MkDocs", "named", {
    ...MKDOCS,
    "docs/blog/posts/.meta.yml": "draft: true",
    "docs/blog/posts/p.md": early(),
  }],
  ["MkDocs", "passes", { ...MKDOCS, "docs/blog/posts/p.md": early("draft: true") }],
  ["Zola", "named", { "zola.toml": "", "content/p.md": '+++\npath = "2099-01-02-p"\n+++\nEarly' }],
  ["Pelican", "passes", { "pelicanconf.py": "", "content/p.md": "Date: 2099-01-02\nStatus: skip\n\nEarly" }],
  ["Jekyll", "passes", { "_config.yml": "", "_drafts/p.md": early() }],
  ["none", "named", { "writing/p.md": early("", "when: January 2nd, 2099") }],
  ["none", "named", { "writing/2099-01-02-p.md": "Early" }],
  ["none", "passes", {
    "writing/p.md": early("expires: 2099-01-02", "date: 2020-01-02") + "See you on 2099-01-02.",
  }],
];
