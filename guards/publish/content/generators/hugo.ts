import { join } from "../../../../core/deps/pathe.ts";
import { isObject, type JsonObject, textOf } from "../../../../core/lib/json.ts";
import { instantOf } from "../lib/dates.ts";
import { isFalse, isTrue, textsIn, withLowerCaseKeys } from "../lib/fields.ts";
import type { Built, Generator, SiteConfig } from "../lib/generator.ts";
import { globMatcher } from "../lib/globs.ts";

const DATE_KEYS = ["date", "publishdate", "pubdate", "published"];
const INDEX = /(^|\/)index(\.[\w-]+)?\.\w+$/;
/** ISO with seconds or with no time, `2 Jan 2006`, and the RFCs' forms. */
const DATE_FORMS =
  /^(\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d.*)?|\d\d \w{3} \d{4}|(\w+,? |\d\d )[\w -]+ \d\d:\d\d.*)$/;

const languageOf = (path: string): string | undefined => /\.([a-z]{2}(?:-\w+)?)\.\w+$/.exec(path)?.[1];

/** Only one config at the top counts. In `config/`, a file's name gives the key, and the language, that it holds. */
function settingsOf(site: SiteConfig): JsonObject {
  const [top] = ["hugo", "config"].flatMap((name) =>
    ["toml", "ya?ml", "json"].flatMap((kind) => site.paths(new RegExp(`^${name}\\.${kind}$`)))
  );
  const settings = site.settings(top ?? "");
  for (const path of site.paths(/^config\//)) {
    const [key, language] = path.split("/").at(-1)!.toLowerCase().split(".").slice(0, -1);
    const [fields, isMain] = [site.settings(path), key === "hugo" || key === "config"];
    if (language) settings.languages = { ...withLowerCaseKeys(settings.languages), [path]: fields };
    else if (isMain) Object.assign(settings, fields);
    else settings[key] = { ...withLowerCaseKeys(settings[key]), ...withLowerCaseKeys(fields[key] ?? fields) };
  }
  return settings;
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

/** A post with no page of its own may still be shown by another. */
function withholds({ headless, build, _build, expirydate, unpublishdate }: JsonObject): Built | false {
  if ((instantOf(String(expirydate ?? unpublishdate)) ?? Infinity) < Date.now()) return "no";
  const { render } = withLowerCaseKeys(build ?? _build);
  return (isTrue(headless) || /^(never|link|false)$/.test(String(render))) && "maybe";
}

export const hugo: Generator = {
  name: "Hugo",
  markers: String.raw`(?:hugo|config|config/_default/[\w.-]+)\.(?:toml|ya?ml|json)`,
  reads: String.raw`config/production/[\w.-]+\.(?:toml|ya?ml|json)`,
  build: {
    command: /^hugo(-bin|-extended)? (?!(\S+ )*(server?|new|list|version|env|mod|config|gen|deploy) )/,
    drafts: / (-[DEF]*D[DEF]*|--buildDrafts(=true)?|HUGO_BUILDDRAFTS=true) /,
    future: / (-[DEF]*F[DEF]*|--buildFuture(=true)?|HUGO_BUILDFUTURE=true) /,
  },
  layout(site) {
    const settings = settingsOf(site);
    const isHugo = site.paths(/^hugo\.|^config\/_default/).length > 0 || (!("base_url" in settings) &&
      (site.has(/^(archetypes|layouts)\//) || ("baseurl" in settings && site.has(/^content\//))));
    if (!isHugo) return undefined;
    const { date = ":default", publishdate = ":default" } = withLowerCaseKeys(settings.frontmatter);
    const sources = [...textsIn(date), ...textsIn(publishdate)].map((source) => source.toLowerCase());
    const ownKeys = sources.filter((source) => !/^(:|lastmod$|modified$)/.test(source));
    const folders = contentFolders(settings);
    const pageAt = (path: string): string =>
      path.slice((folders.find((folder) => path.startsWith(`${folder}/`))?.length ?? -1) + 1);
    return {
      folders,
      names: /(^|\/)[^./#][^/]*\.(md|markdown|mdown|html?|org|ad|adoc|asciidoc|rst|pandoc|pdc)$/i,
      skips: (paths) => bundledFiles(paths, folders),
      takesAnyFence: true,
      dateKeys: [...new Set([...DATE_KEYS, ...ownKeys])],
      nameDate: sources.includes(":filename")
        ? /(?:^|\/)(\d{4}-\d\d-\d\d)[^/]*(?:\/_?index\.[^/]+)?$/
        : undefined,
      nameCounts: sources[0] === ":filename",
      zone: textOf(settings.timezone) ?? "UTC",
      dateForms: DATE_FORMS,
      isDraft(own, path) {
        const { draft, published } = { ...cascaded(settings.cascade, pageAt(path)), ...own };
        return draft === undefined ? isFalse(published) : isTrue(draft);
      },
      drafts: isTrue(settings.builddrafts) ? "yes" : "no",
      withholds,
      buildsFuture: isTrue(settings.buildfuture),
      hasPages: true,
      inherits: {
        from: /(^|\/)_index\.[^/]+$/,
        fields: ({ cascade }, parent, path) =>
          languageOf(parent) === languageOf(path) ? cascaded(cascade, pageAt(path)) : {},
      },
    };
  },
};
