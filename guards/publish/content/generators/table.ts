/** The static site generators, each with where it keeps posts and how it reads them. */
import { join } from "../../../../core/deps/pathe.ts";
import { isObject, type JsonObject, textOf } from "../../../../core/lib/json.ts";
import type { Dialect } from "../lib/dialect.ts";
import { textsIn } from "../lib/fields.ts";
import type { Generator, SiteConfig } from "../lib/generator.ts";
import { globMatcher } from "../lib/globs.ts";
import { eleventy } from "./eleventy.ts";
import { hugo } from "./hugo.ts";

const SCRIPT = String.raw`\.[cm]?[jt]s`;
const ANY = /./;

const matching = (pattern: RegExp) => () => (path: string): boolean => pattern.test(path);
const markedDraft = ({ draft }: JsonObject): boolean => draft === true;
const isHexo = (site: SiteConfig): boolean => /"hexo"\s*:/.test(site.text(/^package/));

/** These leave posts to the site's own code, which drops drafts only if it knows of them. */
function ownCode(site: SiteConfig, ownKeys: readonly string[] = []): Dialect {
  return {
    dateKeys: [
      ...new Set(["date", "pubDate", "pubDatetime", "publishDate", "published", "publishedAt", ...ownKeys]),
    ],
    utcDates: "javascript",
    isMonthFirst: true,
    readsShortIso: true,
    isDraft: markedDraft,
    buildsDrafts: !/\bdraft\b/.test(site.text(ANY)),
    hasPages: true,
  };
}

export const jekyll: Generator = {
  name: "Jekyll",
  markers: String.raw`_config\.(?:ya?ml|toml)`,
  reads: String.raw`package\.json`,
  layout(site) {
    if (isHexo(site)) return undefined;
    const { source, timezone, unpublished, show_drafts, exclude } = site.settings(/^_config/);
    const folder = textOf(source) ?? ".";
    const drafts = show_drafts === true ? "|_drafts/.+" : "";
    const excluded = ["_site", "vendor/bundle", ...textsIn(exclude)].map((glob) => join(folder, glob));
    return {
      folders: [folder],
      names: new RegExp(
        String
          .raw`(^|/)(_posts/(.+/)?\d{2,4}-\d\d?-\d\d?-[^/]*${drafts})\.(md|markdown|mkdn?|mkdown|html|textile|adoc)$`,
        "i",
      ),
      skips: () => globMatcher(excluded),
      dateKeys: ["date"],
      nameDate: /(?:^|\/)(\d{4}-\d\d?-\d\d?)-[^/]*$/,
      zone: textOf(timezone),
      utcDates: "yaml",
      example: "2030-01-31 09:00:00 +0100",
      isDraft: ({ published }) => /^(false|no|off)$/i.test(String(published)),
      buildsDrafts: unpublished === true,
    };
  },
};

const hexo: Generator = {
  name: "Hexo",
  markers: String.raw`_config\.ya?ml`,
  reads: String.raw`package\.json`,
  layout(site) {
    if (!isHexo(site)) return undefined;
    const { source_dir, timezone, render_drafts, new_post_name } = site.settings(/^_config/);
    return {
      folders: ["_posts", "_drafts"].map((name) => `${textOf(source_dir) ?? "source"}/${name}`),
      names: /\.(md|markdown|mkdn?|mdwn|mdte?xt|html?|ejs|njk|pug|adoc|org)$/,
      skips: matching(/_(posts|drafts)\/(.*\/)?[._]/),
      syntax: () => "closing fence",
      dateKeys: ["date"],
      nameDate: String(new_post_name).includes(":year") ? /(\d{4}[-/]\d\d?[-/]\d\d?)/ : undefined,
      zone: textOf(timezone),
      isMonthFirst: true,
      example: "2030-01-31 09:00:00",
      isDraft: ({ published }, path) => published === false || path.includes("_drafts/"),
      buildsDrafts: render_drafts === true,
    };
  },
};

const astro: Generator = {
  name: "Astro",
  markers: String.raw`astro\.config${SCRIPT}`,
  reads: `src/content[./]config${SCRIPT}`,
  layout(site) {
    const source = site.find(/^astro/, /\bsrcDir:\s*["']([^"']+)/)[0] ?? "src";
    const bases = site.find(/^src/, /(?:\bbase:|(?:PATH|DIR)\s*=)\s*["'`]([^"'`$]+)["'`]/);
    const keys = site.find(/^src/, /\b((?:pub|creat|post|date)\w*):\s*z\s*\.(?:coerce\s*\.)?date\(/);
    const loadsAll = /glob\(/.test(site.text(/^src/)) && !site.text(/^src/).includes("[^_]");
    return {
      ...ownCode(site, keys.filter((key) => !/updat|modif|edit/i.test(key))),
      folders: [...["content", "data/blog", "pages"].map((name) => `${source}/${name}`), ...bases],
      names: /\.(mdx?|markdown|mdoc)$/,
      skips: loadsAll ? undefined : matching(/\/_[^/]*$/),
      accepts: ["toml", "blank start"],
    };
  },
};

const zola: Generator = {
  name: "Zola",
  markers: String.raw`(?:zola|config)\.toml`,
  layout: (site) =>
    site.paths(/^zola/).length > 0 || ("base_url" in site.settings(ANY) && site.hasFolder("content"))
      ? {
        folders: ["content"],
        names: /(^|\/)(?!_index\.|\.)[^/]+\.md$/,
        accepts: ["toml", "blank start"],
        dateKeys: ["date"],
        nameDate: /\/(\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?)[^/]*(?:\/index\.[^/]+)?$/,
        zone: "UTC",
        isDraft: ({ draft, inDraftSection }) => draft === true || inDraftSection === true,
        hasPages: true,
        inherits: {
          from: /\/_index\.md$/,
          fields: ({ draft }) => draft === true ? { inDraftSection: true } : {},
        },
      }
      : undefined,
};

const docusaurus: Generator = {
  name: "Docusaurus",
  markers: String.raw`docusaurus\.config${SCRIPT}`,
  layout: (site) => ({
    folders: ["blog", "i18n", ...site.find(ANY, /blog["']?\s*[:,]\s*\{[^{}]*?\bpath:\s*["']([^"']+)/)],
    names: /^(?!i18n\/(?![^/]+\/docusaurus-plugin-content-blog)).*\.mdx?$/,
    skips: matching(/\/[._]/),
    dateKeys: ["date"],
    nameDate: /.*(\d{4}[-/]\d\d?[-/]\d\d?)/,
    zone: "UTC",
    isMonthFirst: true,
    readsShortIso: true,
    isDraft: markedDraft,
  }),
};

const gatsby: Generator = {
  name: "Gatsby",
  markers: `gatsby-config${SCRIPT}`,
  reads: `gatsby-node${SCRIPT}`,
  layout: (site) => ({
    ...ownCode(site),
    folders: [
      ...["content", "blog", "posts", "src/content", "src/pages", "src/posts"],
      ...site.find(/^gatsby-config/, /\bpath["']?:[^,\n]*?["'`](?:\$\{__dirname\})?\/?([\w./-]+)["'`]/),
    ],
    names: /\.(mdx?|markdown)$/,
  }),
};

const next: Generator = {
  name: "Next",
  markers: String.raw`next\.config${SCRIPT}`,
  reads: String.raw`(?:contentlayer\.config|velite\.config|content-collections)${SCRIPT}`,
  layout: (site) => ({
    ...ownCode(site),
    folders: ["data/blog", "data/posts", "app", "pages", "content", "posts", "_posts", "blog"].flatMap((
      name,
    ) => [name, `src/${name}`]),
    names: /\.mdx?$/,
  }),
};

const PELICAN_SYNTAXES = { rst: "rst", html: "meta tags", htm: "meta tags" } as const;

const pelican: Generator = {
  name: "Pelican",
  markers: String.raw`pelicanconf\.py`,
  reads: String.raw`publishconf\.py`,
  layout(site) {
    const setting = (name: string): string | undefined =>
      site.find(ANY, new RegExp(`^${name}\\s*=\\s*["']([^"']*)`)).at(-1);
    const folder = setting("PATH") ?? (site.hasFolder("content") ? "content" : ".");
    return {
      folders: [folder],
      names: /\.(md|markdown|mkd|mdown|rst|html?)$/,
      skips: () => globMatcher([join(folder, "pages"), setting("OUTPUT_PATH") ?? "output", "**/.*"]),
      syntax: (path) => PELICAN_SYNTAXES[path.split(".").at(-1) as "rst"] ?? "headers",
      ignoresCase: true,
      dateKeys: ["date"],
      nameDate: /(?:^|\/)(\d{4}-\d\d-\d\d)[^/]*$/,
      zone: setting("TIMEZONE") ?? "UTC",
      isMonthFirst: true,
      readsShortIso: true,
      isDraft: ({ status }) => /^draft$/i.test(String(status)),
      // They are written to /drafts/, where anyone can read them.
      buildsDrafts: !/^DRAFT_SAVE_AS\s*=\s*(""|''|False|None)/m.test(site.text(ANY)),
      hasPages: true,
    };
  },
};

const mkdocs: Generator = {
  name: "MkDocs Material",
  markers: String.raw`mkdocs\.ya?ml`,
  layout(site) {
    const { docs_dir, plugins } = site.settings(ANY);
    const blogs = [plugins].flat()
      .flatMap((plugin) => isObject(plugin) ? Object.entries(plugin) : [[plugin, {}]])
      .filter(([name]) => /^(material\/)?blog$/.test(String(name)))
      .map(([, options]) => isObject(options) ? options : {});
    if (blogs.length === 0 && !/^\s*-\s*(material\/)?blog\b/m.test(site.text(ANY))) return undefined;
    const postsOf = ({ blog_dir, post_dir }: JsonObject): string =>
      (textOf(post_dir) ?? "{blog}/posts").replace("{blog}", textOf(blog_dir) ?? "blog");
    return {
      folders: (blogs.length > 0 ? blogs : [{}]).map((blog) =>
        `${textOf(docs_dir) ?? "docs"}/${postsOf(blog)}`
      ),
      names: /\.(md|markdown)$/,
      dateKeys: ["date"],
      zone: "UTC",
      example: "2030-01-31T09:00:00",
      isDraft: markedDraft,
      buildsDrafts: blogs.some(markedDraft),
    };
  },
};

const quarto: Generator = {
  name: "Quarto",
  markers: String.raw`_quarto\.ya?ml`,
  layout(site) {
    const settings = site.settings(ANY);
    const { drafts, "draft-mode": mode = "gone" } = isObject(settings.website) ? settings.website : settings;
    const isListed = globMatcher(textsIn(drafts));
    return {
      folders: ["."],
      names: /\.(qmd|md|ipynb|[Rr]md)$/,
      skips: matching(/(^|\/)([._]|README\.q?md$)/),
      syntax: (path) => path.endsWith(".ipynb") ? "notebook" : /\.ya?ml$/.test(path) ? "yaml" : "fenced",
      accepts: ["blank start"],
      dateKeys: ["date"],
      dateWords: /^(today|now|last-modified|`.*`|\{\{.*\}\})$/,
      isMonthFirst: true,
      readsShortIso: true,
      isDraft: (fields, path) => markedDraft(fields) || isListed(path),
      buildsDrafts: mode !== "gone",
      hasPages: true,
      inherits: { from: /(^|\/)_metadata\.ya?ml$/, fields: (parent) => parent },
    };
  },
};

/** Where two claim a file, the first reads it. */
export const GENERATORS: readonly Generator[] = [
  hugo,
  zola,
  hexo,
  jekyll,
  astro,
  docusaurus,
  gatsby,
  pelican,
  mkdocs,
  eleventy,
  quarto,
  next,
];
