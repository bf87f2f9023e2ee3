import { join } from "../../../../core/deps/pathe.ts";
import { isFalse } from "../lib/fields.ts";
import type { Built, Generator, SiteConfig } from "../lib/generator.ts";
import { globMatcher } from "../lib/globs.ts";

const CONFIG = /eleventy(\.config)?\.\w+$/;
const DATA_FILE = /(\.11tydata)?\.json$/;

function folderFor(site: SiteConfig, role: string): string | undefined {
  const setter = `set${role[0].toUpperCase()}${role.slice(1)}Directory\\(`;
  const key = `\\bdirs?["']?\\s*[:=]\\s*\\{[^{}]{0,2000}?\\b${role}["']?\\s*:`;
  return site.find(new RegExp(`eleventy[^"&;]*--${role}[= ]([\\w./-]+)`), /^package/)[0] ??
    site.find(new RegExp(`(?:${key}|${setter})\\s*["'\`]([\\w./ -]+)["'\`]`), CONFIG)[0];
}

/** Eleventy knows no drafts. A preprocessor drops them, and any other code of the site's might. */
function draftsOf(site: SiteConfig): Built {
  const config = site.text(CONFIG);
  if (/addPreprocessor\((?:(?!\.add[A-Z])[^]){0,400}\.draft\b/.test(config)) return "no";
  const hasCode = /draft|(from|require\()\s*["']\./i.test(config) ||
    site.has(/(11tydata|Computed)\.[cm]?js$/);
  return hasCode ? "maybe" : "yes";
}

export const eleventy: Generator = {
  name: "Eleventy",
  markers: String.raw`\.eleventy\.c?js|eleventy\.config\.[cm]?[jt]s|package\.json`,
  reads: String.raw`\.(?:eleventy|git)ignore`,
  layout(site) {
    if (site.paths(CONFIG).length === 0 && !site.text(/^package/).includes('"@11ty/eleventy"')) return;
    const input = folderFor(site, "input") ?? ".";
    const usesGit = !/setUseGitIgnore\(\s*false/.test(site.text(CONFIG));
    const ignored = site.find(/^[ \t]*(\S(?:.*\S)?)/, usesGit ? /ignore$/ : /eleventyignore$/);
    const skipped = [
      ...["includes", "layouts", "data"].map((role) => join(input, folderFor(site, role) ?? `**/_${role}`)),
      folderFor(site, "output") ?? "_site",
      ...site.find(/\bignores\.add\(\s*["']([^"']+)/, CONFIG),
      ...ignored,
    ];
    return {
      folders: [input],
      names: /\.(md|njk|liquid|html|webc|11ty\.[cm]?js)$/,
      skips: () => globMatcher(skipped.filter((glob) => !/^\.?\/?$/.test(glob))),
      nameDate: /(\d{4}-\d\d-\d\d)/,
      zone: "UTC",
      isLoose: true,
      drafts: draftsOf(site),
      // Such a post has no page, but another page may show it.
      withholds: ({ permalink }) => isFalse(permalink) && "maybe",
      hasPages: true,
      inherits: {
        from: /(?:^|\/)([^/]+)\/\1\.json$|\.11tydata\.json$/,
        fields(data, file, path) {
          const stem = file.replace(DATA_FILE, "");
          return /(?:^|\/)([^/]+)\/\1$/.test(stem) || stem === path.replace(/\.\w+$/, "") ? data : {};
        },
      },
    };
  },
};
