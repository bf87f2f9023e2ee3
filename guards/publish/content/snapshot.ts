/** A site's posts as they are in a commit, or on disk. */
import { decodeUtf8 } from "../../../core/config/read.ts";
import { messageOf, unlessAbsent } from "../../../core/lib/errors.ts";
import { splitFrontMatter } from "../../../core/lib/front_matter.ts";
import type { Git } from "../../../core/git/git.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { type Post, readPost } from "./post.ts";

export interface ContentRules {
  readonly layout?: "nested-date" | "flat";
  readonly roots?: readonly string[];
  /** Where the configured folder is in its repository, if not at the top. The roots may start from either. */
  readonly below?: string;
}

export interface Snapshot {
  /** Each post's path, with an id that is equal only for equal content, where there is one. */
  readonly ids: ReadonlyMap<string, string | null>;
  read(paths: readonly string[], withBodies?: boolean): Promise<Map<string, Post>>;
}

const POST_NAMES = { "nested-date": /(^|\/)index\.mdx?$/, flat: /\.mdx?$/ };

function foldersOf(
  { layout = "nested-date", roots = [], below }: ContentRules,
): [folder: string, names: RegExp][] {
  const folders: [string, RegExp][] = roots.length > 0
    ? roots.map((root) => [root, POST_NAMES[layout]])
    : [["content/posts", POST_NAMES["nested-date"]], ["astro-site/src/content/articles", POST_NAMES.flat]];
  return ["", ...below ? [below] : []].flatMap((start) =>
    folders.map(([folder, names]): [string, RegExp] => [resolve("/", start, folder).slice(1), names])
  );
}

const faulty = (fault: string): Post => ({ dates: [], fault });

export async function inCommit(
  git: Git,
  gitDir: string,
  commit: string,
  rules: ContentRules,
): Promise<Snapshot> {
  const found = await Promise.all(
    foldersOf(rules).map(async ([folder, names]) =>
      (await git.ask("files", { gitDir, commit, folder })).filter(([path]) => names.test(path))
    ),
  );
  const ids = new Map(found.flat());
  return {
    ids,
    async read(paths, withBodies) {
      const blobs = paths.flatMap((path) => ids.get(path) ?? []);
      const pages = (await git.ask("pages", { gitDir, blobs, withBodies })).values();
      return new Map(paths.map((path) => {
        if (!ids.get(path)) return [path, faulty("it is a link to a file that is not in the commit")];
        const { front, body, isNotUtf8 } = pages.next().value!;
        const post = readPost(front, body);
        return [path, isNotUtf8 ? { ...post, fault: "it is not UTF-8 text; save it as UTF-8" } : post];
      }));
    },
  };
}

/** The files below a folder, through links. `above` holds the folders on the way, so that a loop ends. */
function* walk(root: string, folder: string, above: readonly string[]): Generator<string> {
  const info = unlessAbsent(() => Deno.statSync(`${root}/${folder}`));
  const identity = `${info?.dev}:${info?.ino}`;
  if (!info?.isDirectory) yield folder;
  if (!info?.isDirectory || above.includes(identity)) return;
  for (const { name, isFile } of Deno.readDirSync(`${root}/${folder}`)) {
    const path = folder === "" ? name : `${folder}/${name}`;
    if (isFile) yield path;
    else if (name !== ".git" && name !== "node_modules") yield* walk(root, path, [...above, identity]);
  }
}

function postOnDisk(path: string, withBody: boolean = false): Post {
  try {
    if (!Deno.statSync(path).isFile) return faulty("it is not a regular file");
    const { front, body } = splitFrontMatter(decodeUtf8(Deno.readFileSync(path)));
    return readPost(front, withBody ? body : undefined);
  } catch (error) {
    return faulty(messageOf(error));
  }
}

export function onDisk(root: string, rules: ContentRules): Snapshot {
  const paths = foldersOf(rules).flatMap(([folder, names]) =>
    [...walk(root, folder, [])].filter((path) => names.test(path))
  );
  return {
    ids: new Map(paths.sort().map((path) => [path, null])),
    read: (paths, withBodies) =>
      Promise.resolve(new Map(paths.map((path) => [path, postOnDisk(`${root}/${path}`, withBodies)]))),
  };
}
