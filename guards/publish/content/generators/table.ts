/**
 * The static site generators, each with what is sure about its posts. A changed file that these miss is still named
 * to the owner if it has a future date.
 */
import { join } from "../../../../core/deps/pathe.ts";
import { isObject, textOf } from "../../../../core/lib/json.ts";
import { isFalse, isTrue, textsIn } from "../lib/fields.ts";
import type { Built, Generator, Layout, SiteConfig } from "../lib/generator.ts";
import { globMatcher } from "../lib/globs.ts";
import { eleventy } from "./eleventy.ts";
import { hugo } from "./hugo.ts";

const SCRIPT = String.raw`\.[cm]?[jt]s`;

const matching = (pattern: RegExp) => () => (path: string): boolean => pattern.test(path);
const builtIf = (isSo: unknown): Built => isSo === true ? "yes" : "no";
const isHexo = (site: SiteConfig): boolean => /"hexo"\s*:/.test(site.text(/^package/));

/** These leave posts to the site's own code, which can drop drafts only if it knows of them. */
function ownCode(site: SiteConfig, folders: readonly string[]): Layout {
  const declared = site.find(/\b((?:pub|creat|post|date)\w*):\s*z\s*\.(?:coerce\s*\.)?date\(/)
    .map((key) => key.toLowerCase()).filter((key) => !/updat|modif|edit/.test(key));
  const usual = ["date", "pubdate", "pubdatetime", "publishdate", "published", "publishedat"];
  return {
    folders,
    names: /\.(mdx?|markdown|mdoc)$/,
    dateKeys: [...new Set([...usual, ...declared])],
    mayBeUtc: true,
    isLoose: true,
    drafts: /\bdraft\b/.test(site.text()) ? "maybe" : "yes",
    hasPages: true,
  };
}

export const jekyll: Generator = {
  name: "Jekyll",
  markers: String.raw`_config\.(?:ya?ml|toml)`,
  reads: String.raw`package\.json`,
  build: { command: /^jekyll (b|build) /, drafts: / (-D|--drafts|--unpublished) /, future: / --future / },
  layout(site) {
    if (isHexo(site)) return;
    const { source, timezone, unpublished, show_drafts, future, exclude } = site.settings();
    const folder = textOf(source) ?? ".";
    const excluded = ["_site", "vendor/bundle", ...textsIn(exclude)].map((glob) => join(folder, glob));
    return {
      folders: [folder],
      names: /(^|\/)(_posts\/(.+\/)?\d+-\d+-\d+-[^/]*|_drafts\/.+)\.(md|markdown|mkd\w*|html|textile|adoc)$/i,
      skips: () => globMatcher(excluded),
      nameDate: /(?:^|\/)(\d{4}-\d\d?-\d\d?)-[^/]*$/,
      zone: textOf(timezone),
      mayBeUtc: true,
      isDraft: ({ published }, path) => isFalse(published) || path.includes("_drafts/"),
      drafts: "yes",
      withholds: ({ published }, path) =>
        ((isFalse(published) && !unpublished) || (path.includes("_drafts/") && !show_drafts)) && "no",
      buildsFuture: future === true,
    };
  },
};

const hexo: Generator = {
  name: "Hexo",
  markers: String.raw`_config\.ya?ml`,
  reads: String.raw`package\.json`,
  build: { command: /^hexo(-cli)? (--\S+ )*(g|gen\w*) /, drafts: / --drafts? / },
  layout(site) {
    if (!isHexo(site)) return;
    const { source_dir, timezone, render_drafts, new_post_name } = site.settings();
    return {
      folders: ["_posts", "_drafts"].map((name) => `${textOf(source_dir) ?? "source"}/${name}`),
      names: /\.(md|markdown|mkdn?|mdwn|mdte?xt|html?|ejs|njk|pug|adoc|org)$/,
      skips: matching(/_(posts|drafts)\/(.*\/)?[._]/),
      takesHeaders: true,
      nameDate: String(new_post_name).includes(":year") ? /(\d{4}[-/]\d\d?[-/]\d\d?)/ : undefined,
      zone: textOf(timezone),
      isLoose: true,
      isDraft: ({ published }, path) => isFalse(published) || path.includes("_drafts/"),
      drafts: builtIf(render_drafts),
    };
  },
};

const astro: Generator = {
  name: "Astro",
  markers: `astro\\.config${SCRIPT}`,
  reads: `src/content[./]config${SCRIPT}`,
  layout(site) {
    const source = site.find(/\bsrcDir:\s*["']([^"']+)/)[0] ?? "src";
    const bases = site.find(/(?:\bbase:|(?:PATH|DIR)\s*=)\s*["'`]([^"'`$]+)["'`]/, /^src/);
    return {
      ...ownCode(site, [...["content", "data/blog", "pages"].map((name) => `${source}/${name}`), ...bases]),
      skips: matching(/\/_[^/]*$/),
      takesAnyFence: true,
    };
  },
};

const zola: Generator = {
  name: "Zola",
  markers: String.raw`(?:zola|config)\.toml`,
  build: { command: /^zola (\S+ )*build /, drafts: / --drafts / },
  layout(site) {
    if (!site.has(/^zola\.toml/) && !("base_url" in site.settings() && site.has(/^content\//))) return;
    return {
      folders: ["content"],
      names: /(^|\/)(?!_index\.|\.)[^/]+\.md$/,
      takesAnyFence: true,
      nameDate: /\/(\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?)[^/]*(?:\/index\.[^/]+)?$/,
      zone: "UTC",
      isDraft: ({ draft, inDraftSection }) => draft === true || inDraftSection === true,
      hasPages: true,
      inherits: { from: /\/_index\.md$/, fields: ({ draft }) => draft ? { inDraftSection: draft } : {} },
    };
  },
};

const docusaurus: Generator = {
  name: "Docusaurus",
  markers: `docusaurus\\.config${SCRIPT}`,
  layout: (site) => ({
    folders: ["blog", "i18n", ...site.find(/blog["']?\s*[:,]\s*\{[^{}]*?\bpath:\s*["']([^"']+)/)],
    names: /^(?!i18n\/(?![^/]+\/docusaurus-plugin-content-blog)).*\.mdx?$/,
    skips: matching(/\/[._]/),
    nameDate: /.*(\d{4}[-/]\d\d?[-/]\d\d?)/,
    zone: "UTC",
    isLoose: true,
  }),
};

const gatsby: Generator = {
  name: "Gatsby",
  markers: `gatsby-config${SCRIPT}`,
  reads: `gatsby-node${SCRIPT}`,
  layout: (site) =>
    ownCode(site, [
      ...["content", "blog", "posts", "src/content", "src/pages", "src/posts"],
      ...site.find(/\bpath["']?:[^,\n]*?["'`](?:\$\{__dirname\})?\/?([\w./-]+)["'`]/, /^gatsby-config/),
    ]),
};

const NEXT_FOLDERS = ["data/blog", "data/posts", "app", "pages", "content", "posts", "_posts", "blog"];

const next: Generator = {
  name: "Next",
  markers: `next\\.config${SCRIPT}`,
  reads: String.raw`(?:contentlayer\.config|velite\.config|content-collections)${SCRIPT}`,
  layout: (site) => ownCode(site, NEXT_FOLDERS.flatMap((name) => [name, `src/${name}`])),
};

const pelican: Generator = {
  name: "Pelican",
  markers: String.raw`pelicanconf\.py`,
  reads: String.raw`publishconf\.py`,
  layout(site) {
    const setting = (name: string): string | undefined =>
      site.find(new RegExp(`^${name}\\s*=\\s*["']([^"']*)`)).at(-1);
    const folder = setting("PATH") ?? (site.has(/^content\//) ? "content" : ".");
    return {
      folders: [folder],
      names: /\.(md|markdown|mkd|mdown|rst|html?)$/,
      skips: () => globMatcher([join(folder, "pages"), setting("OUTPUT_PATH") ?? "output", "**/.*"]),
      takesHeaders: true,
      nameDate: /(?:^|\/)(\d{4}-\d\d-\d\d)[^/]*$/,
      zone: setting("TIMEZONE") ?? "UTC",
      isLoose: true,
      isDraft: ({ status }) => /^draft$/i.test(String(status)),
      // They are written to /drafts/, where anyone can read them.
      drafts: builtIf(!/^DRAFT_SAVE_AS\s*=\s*(""|''|False|None)/m.test(site.text())),
      withholds: ({ status }) => /^skip$/i.test(String(status)) && "no",
      hasPages: true,
    };
  },
};

const mkdocs: Generator = {
  name: "MkDocs Material",
  markers: String.raw`mkdocs\.ya?ml`,
  layout(site) {
    // The plugins may be listed in the file that this one inherits.
    if (!/^INHERIT:|(?:^\s*|[-,[] *)(?:material\/)?blog *(?:[:,\]]|$)/m.test(site.text())) return;
    const values = (key: string): string[] =>
      site.find(new RegExp(`\\b${key}: *["']?([^\\s"',]+?)["']?[ ,}]*$`));
    const [[docs = "docs"], [posts = "{blog}/posts"]] = [values("docs_dir"), values("post_dir")];
    return {
      folders: ["blog", ...values("blog_dir")].map((blog) => `${docs}/${posts.replace("{blog}", blog)}`),
      names: /\.(md|markdown)$/,
      zone: "UTC",
      drafts: builtIf(values("draft").some(isTrue)),
      // A folder's settings count only with the plugin that reads them.
      withholds: ({ inDraftFolder, draft }) => isTrue(inDraftFolder) && draft === undefined && "maybe",
      inherits: { from: /\/\.meta\.yml$/, fields: ({ draft, date }) => ({ inDraftFolder: draft, date }) },
    };
  },
};

const quarto: Generator = {
  name: "Quarto",
  markers: String.raw`_quarto\.ya?ml`,
  layout(site) {
    const settings = site.settings();
    const { drafts, "draft-mode": mode = "gone" } = isObject(settings.website) ? settings.website : settings;
    const isListed = globMatcher(textsIn(drafts));
    return {
      folders: ["."],
      names: /\.(qmd|md|ipynb|[Rr]md)$/,
      skips: matching(/(^|\/)([._]|README\.q?md$)/),
      takesAnyFence: true,
      isLoose: true,
      isDraft: ({ draft }, path) => isTrue(draft) || isListed(path),
      drafts: builtIf(mode !== "gone"),
      hasPages: true,
      inherits: { from: /(^|\/)_metadata\.ya?ml$/ },
    };
  },
};

/** Where two claim a file, the first reads it. */
export const GENERATORS: readonly Generator[] = [
  ...[hugo, zola, hexo, jekyll, astro, docusaurus],
  ...[gatsby, pelican, mkdocs, eleventy, quarto, next],
];
