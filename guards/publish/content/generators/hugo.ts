import { join } from "../../../../core/deps/pathe.ts";
import { isObject, type JsonObject, textOf } from "../../../../core/lib/json.ts";
import { textsIn, withLowerCaseKeys } from "../lib/fields.ts";
import type { Generator, SiteConfig } from "../lib/generator.ts";
import { globMatcher } from "../lib/globs.ts";

const DATE_KEYS = ["date", "publishdate", "pubdate", "published"];
const EDIT_KEYS = ["lastmod", "modified"];
const INDEX = /(^|\/)index(\.[\w-]+)?\.\w+$/;
/** ISO with seconds or with no time, `2 Jan 2006`, and the RFCs' forms. */
const DATE_FORMS =
  /^(\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d.*)?|\d\d \w{3} \d{4}|(\w+,? |\d\d )[\w -]+ \d\d:\d\d.*)$/;

const isTrue = (value: unknown): boolean => /^(true|t|1)$/i.test(String(value));
const isFalse = (value: unknown): boolean => /^(false|f|0)$/i.test(String(value));
const languageOf = (path: string): string | undefined => /\.([a-z]{2}(?:-\w+)?)\.\w+$/.exec(path)?.[1];

/** In `config/`, a file that is not the main one holds the key that it is named after. */
function settingsOf(site: SiteConfig): JsonObject {
  const paths = [/^config\.\w+$/, /^hugo\.\w+$/, /^config\/_default/, /^config\/production/].flatMap((
    files,
  ) => site.paths(files));
  return Object.assign(
    {},
    ...paths.map((path) => {
      const [key] = path.split("/").at(-1)!.toLowerCase().split(".");
      const fields = withLowerCaseKeys(site.fieldsAt(path));
      return key === "hugo" || key === "config" ? fields : { [key]: fields[key] ?? fields };
    }),
  );
}

function contentFolders(settings: JsonObject): string[] {
  const languages = Object.values(withLowerCaseKeys(settings.languages)).map(withLowerCaseKeys);
  const mounts = [withLowerCaseKeys(settings.module).mounts].flat().filter(isObject)
    .filter(({ target }) => /^content(\/|$)/.test(String(target)));
  return [
    textOf(settings.contentdir) ?? "content",
    ...languages.flatMap(({ contentdir }) => textsIn(contentdir)),
    ...mounts.flatMap(({ source }) => textsIn(source)),
  ].map((folder) => join(folder, "."));
}

/** What a `cascade` gives a page. One whose target asks more than a path gives nothing, so the page is checked. */
function cascaded(cascade: unknown, page: string): JsonObject {
  const applying = [cascade].flat().map(withLowerCaseKeys).filter(({ target, _target }) => {
    const { path, kind = "page", ...others } = withLowerCaseKeys(target ?? _target);
    const isNamed = typeof path !== "string" || (path.endsWith("**") && globMatcher([path])(page));
    return isNamed && kind === "page" && Object.keys(others).length === 0;
  });
  return Object.assign({}, ...applying.reverse());
}

/** The files that belong to a page's bundle are not pages. */
function bundledFiles(paths: readonly string[], roots: readonly string[]): (path: string) => boolean {
  const bundles = new Set(paths.filter((path) => INDEX.test(path)).map((path) => path.replace(INDEX, "")));
  for (const root of roots) bundles.delete(root);
  return (path) => {
    const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
    return (INDEX.test(path) ? folders.slice(0, -1) : folders).some((folder) => bundles.has(folder));
  };
}

export const hugo: Generator = {
  name: "Hugo",
  markers: String.raw`(?:hugo|config|config/_default/[\w.-]+)\.(?:toml|ya?ml|json)`,
  reads: String.raw`config/production/[\w.-]+\.(?:toml|ya?ml|json)`,
  layout(site) {
    const settings = settingsOf(site);
    const isHugo = site.paths(/^hugo\.|^config\/_default/).length > 0 || (!("base_url" in settings) &&
      (["archetypes", "layouts"].some(site.hasFolder) ||
        ("baseurl" in settings && site.hasFolder("content"))));
    if (!isHugo) return undefined;
    const { date = ":default", publishdate = ":default" } = withLowerCaseKeys(settings.frontmatter);
    const sources = [...textsIn(date), ...textsIn(publishdate)].map((source) => source.toLowerCase());
    const ownKeys = sources.filter((source) => !source.startsWith(":") && !EDIT_KEYS.includes(source));
    const folders = contentFolders(settings);
    const pageAt = (path: string): string =>
      path.slice((folders.find((folder) => path.startsWith(`${folder}/`))?.length ?? -1) + 1);
    return {
      folders,
      names: /(^|\/)[^./#][^/]*\.(md|markdown|mdown|html?|org|ad|adoc|asciidoc|rst|pandoc|pdc)$/,
      skips: (paths) => bundledFiles(paths, folders),
      syntax: (path) => path.endsWith(".org") ? "org" : "fenced",
      accepts: ["toml", "blank start", "no fence"],
      ignoresCase: true,
      dateKeys: [...new Set([...DATE_KEYS, ...ownKeys])],
      editKeys: EDIT_KEYS,
      expiryKeys: ["expirydate", "unpublishdate"],
      nameDate: sources.includes(":filename")
        ? /(?:^|\/)(\d{4}-\d\d-\d\d)[^/]*(?:\/_?index\.[^/]+)?$/
        : undefined,
      nameCounts: sources[0] === ":filename",
      zone: textOf(settings.timezone) ?? "UTC",
      ignoresZoneNames: true,
      dateForms: DATE_FORMS,
      isDraft(own, path) {
        const { draft, published } = { ...cascaded(settings.cascade, pageAt(path)), ...own };
        return draft === undefined ? isFalse(published) : isTrue(draft);
      },
      buildsDrafts: isTrue(settings.builddrafts),
      hasPages: true,
      inherits: {
        from: /(^|\/)_index\.[^/]+$/,
        fields: ({ cascade }, parent, path) =>
          languageOf(parent) === languageOf(path) ? cascaded(cascade, pageAt(path)) : {},
      },
    };
  },
};
