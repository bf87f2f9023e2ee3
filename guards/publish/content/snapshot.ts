/** A site's posts as they are in a commit, or on disk. */
import type { Git } from "../../../core/git/git.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { nearMiss } from "../../../core/lib/suggest.ts";
import { type Blog, findBlogs } from "./blogs.ts";
import type { Syntax } from "./lib/front_matter.ts";
import { type Post, readFields, readPost } from "./post.ts";
import { commitSource, type Reading, type Source } from "./source.ts";

export interface ContentRules {
  readonly layout?: "nested-date" | "flat";
  readonly roots?: readonly string[];
  /** Where the configured folder is in its repository, if not at the top. The roots may start from either. */
  readonly below?: string;
  /** The owner says that the site holds a post back until its date. */
  readonly schedulesPosts?: boolean;
  /** False if the owner says that there are none. Any that are found are checked all the same. */
  readonly hasPosts?: boolean;
}

const POST_NAMES = { "nested-date": /(^|\/)index\.mdx?$/, flat: /\.mdx?$/ };
const USUAL_FOLDERS: readonly [folder: string, names: RegExp][] = [
  ["content/posts", POST_NAMES["nested-date"]],
  ["astro-site/src/content/articles", POST_NAMES.flat],
];
const SEARCH_DEPTH = 6;

const inRepository = (...parts: string[]): string =>
  resolve("/", parts.join("/").replace(/^\/+/, "")).slice(1);
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** Whether it is Markdown below a folder that is named much like the root's last. */
function seemsBelow(path: string, root: string): boolean {
  const folders = path.split("/").slice(0, -1);
  return POST_NAMES.flat.test(path) && !folders.includes("node_modules") &&
    nearMiss(inRepository(root).split("/").at(-1)!, folders) !== undefined;
}

function syntaxOf(path: string, blog?: Blog): Syntax {
  if (blog?.layout.takesHeaders) return /\.(rst|html?|org)$/.test(path) ? "scan" : "headers";
  return /\.(org|rst|ipynb|json|ya?ml|toml|[cm]?[jt]sx?|astro|vue|svelte)$/i.test(path) ? "scan" : "fenced";
}

export class Snapshot {
  /** Equal only if the same config, and the same files above the posts, say how they are built. */
  settings = "";
  readonly generators = new Set<string>();
  /** The files that were needed so far, and that a partial clone has not fetched. */
  readonly unfetched = new Set<string>();
  /** The configured roots that hold no post. */
  readonly emptyRoots: string[] = [];
  /** With no post found, a file that one of those roots seems meant for. A new site has none. */
  missedPost?: string;
  /** Whether posts were looked for beyond what the configured roots and the default layout give. */
  isWidened = false;
  #paths = new Set<string>();
  readonly #posts = new Map<string, Post>();
  readonly #blogs = new Map<string, Blog>();
  /** The files that pass settings down, under their folder. */
  readonly #parents = new Map<string, [path: string, fields: JsonObject][]>();

  private constructor(readonly source: Source, readonly commit?: string) {}

  static async of(source: Source, rules: ContentRules, commit?: string): Promise<Snapshot> {
    const snapshot = new Snapshot(source, commit);
    await snapshot.#findPosts(rules);
    return snapshot;
  }

  /** Those of its posts. */
  get paths(): string[] {
    return [...this.#paths];
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  blogOf(path: string): Blog | undefined {
    return this.#blogs.get(path);
  }

  /** False only if the other is known to have this very post. */
  differs(path: string, other: Snapshot): boolean {
    return !other.has(path) || (this.source.idOf(path) ?? "") !== other.source.idOf(path);
  }

  #noteSettings(paths: readonly string[]): void {
    this.settings += paths.map((path) => `${path}\0${this.source.idOf(path)}\0`).join(
      "",
    );
  }

  async #list(folder: string): Promise<readonly string[]> {
    const paths = await this.source.list(folder);
    // Such a link may be a folder of posts.
    for (const path of paths) if (this.source.isUnfetchedLink(path)) this.unfetched.add(path);
    return paths;
  }

  async #below(folder: string, { below }: ContentRules): Promise<string[]> {
    const starts = below ? ["", below] : [""];
    return (await Promise.all(starts.map((start) => this.#list(inRepository(start, folder))))).flat();
  }

  async #inRoots(rules: ContentRules): Promise<string[]> {
    const posts: string[][] = [];
    for (const root of rules.roots ?? []) {
      const paths = await this.#below(root, rules);
      // With no layout given, a root that has no index.md can only be flat.
      const layouts = rules.layout ? [POST_NAMES[rules.layout]] : Object.values(POST_NAMES);
      const names = layouts.find((names) => paths.some((path) => names.test(path)));
      if (names) posts.push(paths.filter((path) => names.test(path)));
      else this.emptyRoots.push(root);
      this.isWidened ||= names !== layouts[0];
    }
    return posts.flat();
  }

  /** Configured roots say which files are posts; a generator that builds one still says how it is read. */
  async #findPosts(rules: ContentRules): Promise<void> {
    const { blogs, configs, unfetched } = await findBlogs(this.source, rules.below);
    this.#noteSettings(configs);
    const listed = await this.#inRoots(rules);
    // A root with no post may be mistyped, so the usual places are searched too.
    const isConfigured = Boolean(rules.roots?.length) && this.emptyRoots.length === 0;
    const skipped = new Set<string>();
    for (const blog of blogs) await this.#claim(blog, skipped);
    let paths = isConfigured ? listed : [...listed, ...this.#blogs.keys()];
    for (const [folder, names] of isConfigured ? [] : USUAL_FOLDERS) {
      const usual = await this.#below(folder, rules);
      paths = paths.concat(usual.filter((path) => names.test(path) && !skipped.has(path)));
    }
    if (paths.length === 0 && this.emptyRoots.length > 0) {
      const files = await this.source.listToDepth(SEARCH_DEPTH, () => true);
      this.missedPost = files.find((path) => this.emptyRoots.some((root) => seemsBelow(path, root)));
    }
    this.#paths = new Set(paths);
    // A monorepo has many a package.json, and one matters only as the sole sign of a site.
    for (const path of unfetched) {
      if (paths.length === 0 || !(isConfigured || path.endsWith("package.json"))) this.unfetched.add(path);
    }
    const used = new Set(paths.map((path) => this.#blogs.get(path)));
    for (const blog of blogs) if (used.has(blog) || paths.length === 0) this.generators.add(blog.generator);
  }

  async #claim(blog: Blog, skipped: Set<string>): Promise<void> {
    const { prefix, layout } = blog;
    const listings = await Promise.all(
      layout.folders.map((folder) => this.#list(inRepository(prefix, folder))),
    );
    const paths = listings.flat().filter((path) => !/(^|\/)node_modules\//.test(path));
    const files = new Map(paths.map((path) => [fromSite(blog, path), path]));
    const named = [...files.keys()].filter((path) => layout.names.test(path));
    const skips = layout.skips?.(named);
    for (const name of named) {
      const path = files.get(name)!;
      if (skips?.(name)) skipped.add(path);
      else if (!this.#blogs.has(path)) this.#blogs.set(path, blog);
    }
    const parents = [...files].filter(([name]) => layout.inherits?.from.test(name)).map(([, path]) => path);
    this.#noteSettings(parents);
    const syntax = (path: string): Syntax => /\.(json|ya?ml)$/.test(path) ? "data" : syntaxOf(path);
    for (const [path, page] of await this.#pages(parents, syntax)) {
      if (page === null) this.unfetched.add(path);
      if (page === null || typeof page === "string") continue;
      const key = blog.generator + folderOf(path);
      const fields = readFields(page.front, layout).fields;
      this.#parents.set(key, [...this.#parents.get(key) ?? [], [fromSite(blog, path), fields]]);
    }
  }

  /** Asks once for each syntax, however many files there are. */
  async #pages(
    paths: readonly string[],
    syntaxAt: (path: string) => Syntax,
    withLines?: boolean,
  ): Promise<Map<string, Reading>> {
    const pages = new Map<string, Reading>(paths.map((path) => [path, null]));
    for (const [syntax, group] of Map.groupBy(paths, (path) => syntaxAt(path))) {
      (await this.source.pages(group, { syntax, withLines })).forEach((page, at) =>
        pages.set(group[at], page)
      );
    }
    return pages;
  }

  #inherited(blog: Blog, path: string): JsonObject | undefined {
    if (this.#parents.size === 0) return undefined;
    const folders = ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
    const parents = folders.flatMap((folder) => this.#parents.get(blog.generator + folder) ?? []);
    const from = ([parent, fields]: [string, JsonObject]): JsonObject =>
      blog.layout.inherits!.fields?.(fields, parent, fromSite(blog, path)) ?? fields;
    return Object.assign({}, ...parents.map(from));
  }

  #post(path: string, page: Reading): Post {
    if (page === null) return { dates: [], built: "maybe" };
    if (typeof page === "string") return { dates: [], built: "yes", fault: page };
    const blog = this.#blogs.get(path);
    const post = {
      ...readPost(
        page.front,
        blog?.layout,
        blog && fromSite(blog, path),
        blog && this.#inherited(blog, path),
      ),
      lines: page.lines,
    };
    // Generators build a page with a stray byte, and its date can be read.
    const isIllegible = blog ? page.isUtf16 : page.isNotUtf8;
    return isIllegible ? { ...post, isPage: false, fault: "it is not UTF-8 text; save it as UTF-8" } : post;
  }

  async read(paths: readonly string[], withLines?: boolean): Promise<Map<string, Post>> {
    const unread = paths.filter((path) => withLines || !this.#posts.has(path));
    const syntax = (path: string): Syntax => syntaxOf(path, this.#blogs.get(path));
    for (const [path, page] of await this.#pages(unread, syntax, withLines)) {
      if (page === null) this.unfetched.add(path);
      this.#posts.set(path, this.#post(path, page));
    }
    return new Map(paths.map((path) => [path, this.#posts.get(path)!]));
  }

  /** The settings in files that are no posts, as text. A file that is gone or not fetched is left out. */
  async headers(paths: readonly string[]): Promise<[path: string, text: string][]> {
    return [...await this.#pages(paths, syntaxOf)].flatMap(([path, page]) =>
      page === null || typeof page === "string" ? [] : [[path, page.front?.text ?? ""]]
    );
  }
}

/** A folder of posts may lie outside its site's. */
function fromSite({ prefix }: Blog, path: string): string {
  return path.startsWith(prefix) ? path.slice(prefix.length) : `/${path}`;
}

export async function inCommit(
  git: Git,
  gitDir: string,
  commit: string,
  rules: ContentRules,
): Promise<Snapshot> {
  return await Snapshot.of(await commitSource(git, gitDir, commit), rules, commit);
}
