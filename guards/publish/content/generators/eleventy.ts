import { join } from "../../../../core/deps/pathe.ts";
import type { Generator, SiteConfig } from "../lib/generator.ts";
import { globMatcher } from "../lib/globs.ts";

const CONFIG = /eleventy(\.config)?\.\w+$/;

function folderFor(site: SiteConfig, role: string): string | undefined {
  const setter = `set${role[0].toUpperCase()}${role.slice(1)}Directory\\(`;
  return site.find(/^package/, new RegExp(`eleventy[^"&;]*--${role}[= ]([\\w./-]+)`))[0] ??
    site.find(CONFIG, new RegExp(`(?:\\b${role}["']?\\s*:|${setter})\\s*["'\`]([\\w./ -]+)["'\`]`))[0];
}

/** A file that takes a pattern back with `!` is not used, so that nothing that is built is skipped. */
function ignoredGlobs(site: SiteConfig): string[] {
  const usesGit = !/setUseGitIgnore\(\s*false/.test(site.text(CONFIG));
  const lists = [/^\.eleventyignore/, ...usesGit ? [/^\.gitignore/] : []].map((file) =>
    site.find(file, /^[ \t]*(\S.*)/).map((line) => line.trim())
  );
  return [
    ...lists.filter((lines) => !lines.some((line) => line.startsWith("!"))).flat(),
    ...site.find(CONFIG, /\bignores\.add\(\s*["']([^"']+)/),
  ];
}

export const eleventy: Generator = {
  name: "Eleventy",
  markers: String.raw`\.eleventy\.c?js|eleventy\.config\.[cm]?[jt]s|package\.json`,
  reads: String.raw`\.(?:eleventy|git)ignore`,
  layout(site) {
    if (site.paths(CONFIG).length === 0 && !site.text(/^package/).includes('"@11ty/eleventy"')) {
      return undefined;
    }
    const input = folderFor(site, "input") ?? ".";
    const parts = [["includes", "_includes"], ["layouts", "_includes"], ["data", "_data"]].map((
      [role, usual],
    ) => join(input, folderFor(site, role) ?? usual));
    const output = folderFor(site, "output") ?? "_site";
    // The word may be an output folder or the like; a plugin or a test of the key shows that drafts are left out.
    const dropsDrafts = /\.draft\b|drafts?(\.[cm]?js)?["']\s*[,)]|plugin-?drafts/i.test(site.text(CONFIG));
    return {
      folders: [input],
      names: /\.(md|njk|liquid|html|webc|11ty\.[cm]?js)$/,
      skips: () =>
        globMatcher([...parts, output, ...ignoredGlobs(site)].filter((glob) => !/^\.?\/?$/.test(glob))),
      syntax: (path) => path.endsWith("js") ? "script" : "fenced",
      dateKeys: ["date"],
      dateWords: /^(git )?(created|last modified)$/i,
      nameDate: /(\d{4}-\d\d-\d\d)/,
      zone: "UTC",
      readsShortIso: true,
      isDraft: ({ draft }) => draft === true,
      buildsDrafts: !dropsDrafts,
      hasPages: true,
      inherits: { from: /(?:^|\/)([^/]+)\/\1(\.11tydata)?\.json$/, fields: (parent) => parent },
    };
  },
};
