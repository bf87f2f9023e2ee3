/** A repository's files, as they are in a commit or on disk. */
import type { Git } from "../../../core/git/git.ts";
import type { Uncommitted } from "../../../core/git/reader/protocol.ts";
import { countWork } from "../../../core/lib/deadline.ts";
import { messageOf, unlessAbsent } from "../../../core/lib/errors.ts";
import { type Page, pageOf, type PageOptions } from "./lib/page.ts";

/** A page, why it cannot be read, or null if it has not been fetched. */
export type Reading = Page | string | null;

export interface Source {
  /** The files below a folder, through links. */
  list(folder: string): Promise<readonly string[]>;
  /** At least the files that are up to `depth` folders deep, in folders that `enters` accepts. */
  listToDepth(depth: number, enters: (folder: string) => boolean): Promise<readonly string[]>;
  /** For a listed file: equal only for equal content, where there is such an id. */
  idOf(path: string): string | null;
  texts(paths: readonly string[]): Promise<(string | null)[]>;
  pages(paths: readonly string[], options: PageOptions): Promise<Reading[]>;
  /** Whether it is a link that a partial clone cannot follow. */
  isUnfetchedLink(path: string): boolean;
}

export async function commitSource(git: Git, gitDir: string, commit: string): Promise<Source> {
  const files = await git.ask("files", { gitDir, commit, folder: "" });
  const ids = new Map(files.map(([path, id]) => [path, id]));
  const links = new Set(files.filter(([, , kind]) => kind).map(([path]) => path));
  const all = [...ids.keys()];
  const blobsOf = (paths: readonly string[]): string[] => paths.flatMap((path) => ids.get(path) ?? []);
  const isBelow = (path: string, folder: string): boolean =>
    folder === "" || path.startsWith(`${folder}/`) ||
    (links.has(path) && `${folder}/`.startsWith(`${path}/`));
  return {
    list: (folder) => Promise.resolve(all.filter((path) => isBelow(path, folder))),
    listToDepth: () => Promise.resolve(all),
    idOf: (path) => ids.get(path) ?? null,
    async texts(paths) {
      const texts = (await git.ask("texts", { gitDir, commit, blobs: blobsOf(paths) })).values();
      return paths.map((path) => ids.get(path) ? texts.next().value! : "");
    },
    async pages(paths, options) {
      const question = { gitDir, commit, blobs: blobsOf(paths), ...options };
      const pages = (await git.ask("pages", question) as Reading[]).values();
      return paths.map((path) =>
        ids.get(path) ? pages.next().value! : "it is a link to a file that is not in the commit"
      );
    },
    isUnfetchedLink: (path) => links.has(path),
  };
}

type Entries = (folder: string) => Iterable<Deno.DirEntry>;

/** The files below a folder, through links. `above` holds the folders on the way, so that a loop ends. */
function* walk(
  root: string,
  folder: string,
  entriesOf: Entries,
  above: readonly string[] = [],
): Generator<string> {
  const info = unlessAbsent(() => Deno.statSync(`${root}/${folder}`));
  const identity = `${info?.dev}:${info?.ino}`;
  if (!info?.isDirectory && above.length > 0) yield folder;
  if (!info?.isDirectory || above.includes(identity)) return;
  countWork(1);
  for (const { name, isFile } of entriesOf(folder)) {
    const path = folder === "" ? name : `${folder}/${name}`;
    if (isFile) yield path;
    else if (name !== ".git" && name !== "node_modules") {
      yield* walk(root, path, entriesOf, [...above, identity]);
    }
  }
}

export function diskSource(root: string): Source {
  const entries: Entries = (folder) => Deno.readDirSync(`${root}/${folder}`);
  const isFile = (path: string): boolean =>
    unlessAbsent(() => Deno.statSync(`${root}/${path}`))?.isFile === true;
  const text = (path: string): string =>
    isFile(path) ? new TextDecoder().decode(Deno.readFileSync(`${root}/${path}`)) : "";
  const page = (path: string, options: PageOptions): Reading => {
    try {
      return isFile(path)
        ? pageOf(Deno.readFileSync(`${root}/${path}`), options)
        : "it is not a regular file";
    } catch (error) {
      return messageOf(error);
    }
  };
  return {
    list: (folder) => Promise.resolve([...walk(root, folder, entries)].sort()),
    listToDepth(depth, enters) {
      const near: Entries = (folder) => {
        try {
          return folder.split("/").length <= depth && enters(folder) ? [...entries(folder)] : [];
        } catch (error) {
          // No generator that this user runs can build from a folder that is closed to them.
          if (folder !== "" && error instanceof Deno.errors.PermissionDenied) return [];
          throw error;
        }
      };
      return Promise.resolve([...walk(root, "", near)].sort());
    },
    idOf: () => null,
    texts: (paths) => Promise.resolve(paths.map(text)),
    pages: (paths, options) => Promise.resolve(paths.map((path) => page(path, options))),
    isUnfetchedLink: () => false,
  };
}

/** A checkout that the sandbox may not read: its commit, with what git finds changed on top. */
export function workTreeSource(git: Git, dir: string, head: Source, changes: Uncommitted): Source {
  const [own, gone] = [new Set([...changes.changed, ...changes.untracked]), new Set(changes.deleted)];
  const list = async (folder: string): Promise<string[]> => {
    const added = [...own].filter((path) => folder === "" || path.startsWith(`${folder}/`));
    return [...new Set([...await head.list(folder), ...added])].filter((path) =>
      own.has(path) || !gone.has(path)
    );
  };
  async function merged<T>(
    paths: readonly string[],
    committed: (paths: string[]) => Promise<T[]>,
    changed: (paths: string[]) => Promise<unknown[]>,
  ): Promise<T[]> {
    const [old, fresh] = await Promise.all([
      committed(paths.filter((path) => !own.has(path))),
      changed(paths.filter((path) => own.has(path))),
    ]).then((lists) => lists.map((list) => list.values()));
    return paths.map((path) => (own.has(path) ? fresh : old).next().value as T);
  }
  return {
    list,
    listToDepth: () => list(""),
    idOf: (path) => own.has(path) ? null : head.idOf(path),
    texts: (paths) => merged(paths, head.texts, (paths) => git.ask("workTexts", { dir, paths })),
    pages: (paths, options) =>
      merged(
        paths,
        (paths) => head.pages(paths, options),
        (paths) => git.ask("workPages", { dir, paths, ...options }),
      ),
    isUnfetchedLink: head.isUnfetchedLink,
  };
}
