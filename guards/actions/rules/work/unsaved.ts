/** Which of the files that a step would destroy are somebody's work, and are nowhere else. */
import type { Loss } from "../../../../core/acts/lib/losses.ts";
import type { Location, UnsavedFile } from "../../../../core/git/reader/protocol.ts";
import { linkInfo, realPath } from "../../../../core/lib/files.ts";
import { basename, dirname, isInside, resolve } from "../../../../core/lib/paths.ts";
import { counted } from "../../../../core/lib/text.ts";
import { fitsExactly } from "../../../../core/lib/wildcards.ts";
import type { Facts } from "../../lib/finding.ts";
import { below, checkoutOf, isCompiled, mayHoldWork, submodulesOf } from "./disk.ts";
import { isLitter, isMadeByTools, isPrivate, isTemporary } from "../../../../core/acts/lib/scratch.ts";

/** Enough to fill a question, and to say that there are more. */
export const MAX_LISTED = 500;
/** Beyond this many, git is asked about the whole checkout. */
const MAX_PATHSPECS = 100;
/** How far down a checkout or a private file is looked for, where nothing else can be lost. */
const SEARCH_DEPTH = 4;

export interface Lost {
  readonly path: string;
  /** A `note` is about a whole folder or checkout. */
  readonly kind: "edited" | "new" | "note";
  readonly detail?: string;
  /** Whether the index has all of its edits, and whether any that it has would go too. */
  readonly isStaged?: boolean;
  readonly losesStaged?: boolean;
  readonly isIgnored?: boolean;
}

const isEdit = ({ code }: UnsavedFile): boolean => !/^[?!]|^.D|^D /.test(code);
const isConflict = ({ code }: UnsavedFile): boolean => /U|AA/.test(code);

/** An installer leaves this note of where the folder came from. */
const isInstalledCopy = (folder: string): boolean => linkInfo(`${folder}/.source.json`) !== undefined;

export class Unsaved {
  readonly home: string;
  /** The session's own checkout. */
  readonly checkout: string | undefined;
  readonly #tracked = new Map<string, boolean>();

  constructor(private readonly facts: Facts) {
    this.home = realPath(facts.host.home);
    const cwd = realPath(facts.cwd);
    // A folder that is gone may have been one.
    this.checkout = checkoutOf(cwd) ?? (facts.past && !linkInfo(cwd) ? cwd : undefined);
  }

  isTemporary(path: string): boolean {
    return isTemporary(path, [this.home, this.checkout ?? []].flat(), this.facts.host.env("TMPDIR"));
  }

  #files(location: Location, paths: readonly string[]): Promise<UnsavedFile[]> {
    return this.facts.git().ask("unsavedFiles", { ...location, paths });
  }

  /** A checkout that goes with its `.git`, or with `keepsFiles` only that. */
  async #wholeCheckout(root: string, keepsFiles: boolean = false): Promise<Lost[]> {
    const git = this.facts.git();
    const { repository } = await git.inspect({ dir: root });
    if (repository?.root !== root) return await this.#loose(root, dirname(root), false, false);
    const note = (detail: string): Lost => ({ path: root, kind: "note", detail });
    // A worktree's branches and stashes stay with the main checkout.
    const isLinked = repository.gitDir !== repository.commonDir;
    const [commits, stashes, files] = await Promise.all([
      git.ask("unsavedCommits", { gitDir: repository.gitDir, tip: isLinked ? "HEAD" : undefined }),
      isLinked ? [] : git.ask("stashes", { dir: root }),
      keepsFiles ? [] : this.#inCheckout(root, [root], isLinked),
    ]);
    return [
      ...root === this.checkout && !isLinked ? [note("the checkout that the agent works in")] : [],
      ...commits.count > 0
        ? [note(`${counted(commits.count, "unpushed commit")}, such as "${commits.subjects[0]}"`)]
        : [],
      ...stashes.length > 0 ? [note(`${stashes.length} stashed, such as "${stashes[0].subject}"`)] : [],
      ...files,
    ];
  }

  /** What git does not track at and below a path. If it `isIgnored`, only private files and checkouts count. */
  async #loose(
    path: string,
    top: string,
    inProject: boolean,
    withCheckouts: boolean,
    isIgnored: boolean = false,
  ): Promise<Lost[]> {
    const names = (one: string): string[] => one.slice(top.length).split("/").filter(Boolean);
    const isOutput = (folder: string): boolean =>
      names(folder).some((name) => isMadeByTools(name, inProject));
    const isWork = (file: string): boolean => {
      if (isOutput(dirname(file)) || (isIgnored ? !isPrivate(file) : isLitter(file))) return false;
      const { size, mode } = linkInfo(file)!;
      return size > 0 && !(mode! & 0o100 && isCompiled(file));
    };
    const info = linkInfo(path);
    if (!info?.isDirectory) return info?.isFile && isWork(path) ? [{ path, kind: "new" }] : [];
    if (isOutput(path) || isInstalledCopy(path)) return [];
    const isCheckout = (folder: string): boolean => linkInfo(`${folder}/.git`) !== undefined;
    const enters = (folder: string): boolean =>
      mayHoldWork(folder) && !isOutput(folder) && !isCheckout(folder) && !isInstalledCopy(folder);
    const lost: Lost[] = [];
    for (const entry of below(path, enters, isIgnored ? SEARCH_DEPTH : Infinity)) {
      if (lost.length >= MAX_LISTED) break;
      if (entry.isFile && isWork(entry.path)) lost.push({ path: entry.path, kind: "new" });
      if (entry.isDirectory && withCheckouts && isCheckout(entry.path)) {
        lost.push(...await this.#wholeCheckout(entry.path));
      }
    }
    return lost;
  }

  async #untracked(path: string, root: string, isIgnored: boolean, withCheckouts: boolean): Promise<Lost[]> {
    if (path !== root && linkInfo(`${path}/.git`)) {
      return withCheckouts ? await this.#wholeCheckout(path) : [];
    }
    // A repository of dotfiles ignores nearly all of the home, none of which is build output.
    const isProject = !isInside(this.home, root);
    const top = isIgnored ? root : await this.#sourceAbove(path, root);
    const lost = await this.#loose(path, top, isProject, withCheckouts, isIgnored && isProject);
    return lost.map((file) => ({ ...file, isIgnored }));
  }

  /** A folder that git tracks is source, even if it is named as output is. Gives the lowest such, or else the root. */
  async #sourceAbove(path: string, root: string): Promise<string> {
    const folder = dirname(path);
    if (folder.length <= root.length) return root;
    if (isMadeByTools(basename(folder), true)) {
      if (!this.#tracked.has(folder)) {
        const files = await this.#files({ dir: root }, [`:(literal)${folder}`]);
        this.#tracked.set(folder, !files.some((file) => isInside(folder, resolve(root, file.path))));
      }
      if (this.#tracked.get(folder)) return folder;
    }
    return await this.#sourceAbove(folder, root);
  }

  /** A worktree's ignored files are copies of the main checkout's. */
  async #inCheckout(root: string, paths: readonly string[], isWorktree: boolean = false): Promise<Lost[]> {
    const specs = paths.length > MAX_PATHSPECS ? [] : paths.map((path) => `:(literal)${path}`);
    const [wanted, lost] = [new Set(paths), [] as Lost[]];
    const isWanted = (path: string): boolean =>
      wanted.has(path) || (path !== root && isWanted(dirname(path)));
    for (const file of await this.#files({ dir: root }, specs)) {
      const path = resolve(root, file.path);
      if (isEdit(file) && isWanted(path)) lost.push(edited(file, root));
      if (!/^[?!]/.test(file.code) || (isWorktree && file.code === "!!") || lost.length >= MAX_LISTED) {
        continue;
      }
      const inside = isWanted(path)
        ? [path]
        : file.path.endsWith("/")
        ? paths.filter((one) => isInside(one, path))
        : [];
      for (const one of inside) lost.push(...await this.#untracked(one, root, file.code === "!!", true));
    }
    for (const one of submodulesOf(root).filter(isWanted)) lost.push(...await this.#wholeCheckout(one));
    return lost;
  }

  /** What is lost if these paths are deleted with all that they hold. */
  async removed(all: readonly string[]): Promise<Lost[]> {
    const lost: Lost[] = [];
    const rest: string[] = [];
    for (const path of all.filter((path) => !this.isTemporary(path))) {
      const info = linkInfo(path)!;
      const [, owner, inGit] = /^(.*)\/\.git(\/.*)?$/.exec(path) ?? [];
      if (isInside(this.home, path)) {
        return [{ path: this.home, kind: "note", detail: "your whole home folder" }];
      }
      if (owner !== undefined) {
        if (/^(\/(objects|refs)(\/.*)?)?$/.test(inGit ?? "") && !isLitter(path)) {
          lost.push(...await this.#wholeCheckout(owner, true));
        }
      } else if (info.isDirectory && linkInfo(`${path}/.git`)) lost.push(...await this.#wholeCheckout(path));
      else if (!info.isSymlink) rest.push(path);
    }
    const rootOf = new Map([...new Set(rest.map(dirname))].map((folder) => [folder, checkoutOf(folder)]));
    for (const [root, paths] of Map.groupBy(rest, (path) => rootOf.get(dirname(path)))) {
      if (root !== undefined) lost.push(...await this.#inCheckout(root, paths));
      else for (const path of paths) lost.push(...lost.length < MAX_LISTED ? await this.#outside(path) : []);
    }
    return lost;
  }

  /** A folder with no checkout is still a project if the session works in it. */
  #outside(path: string): Promise<Lost[]> {
    const cwd = realPath(this.facts.cwd);
    const inProject = isInside(path, cwd) && !isInside(this.home, cwd);
    return this.#loose(path, inProject ? cwd : isInside(path, this.home) ? this.home : "", inProject, true);
  }

  /** The edits that git would overwrite. Staged ones stay in the index unless they go too. */
  async edits(
    location: Location,
    root: string,
    paths: readonly string[],
    withStaged: boolean,
    sparesConflicts: boolean = false,
  ): Promise<Lost[]> {
    return (await this.#files(location, paths))
      .filter((file) =>
        isEdit(file) && (withStaged || file.code[1] !== " ") && !(sparesConflicts && isConflict(file))
      )
      .map((file) => ({ ...edited(file, root), losesStaged: withStaged && file.code[0] !== " " }));
  }

  /** The edits in a submodule, and perhaps its untracked files. */
  inSubmodule(root: string, withNew: boolean): Promise<Lost[]> {
    return withNew ? this.#inCheckout(root, [root]) : this.edits({ dir: root }, root, [], true);
  }

  /** What `git clean` would delete. */
  async cleaned(
    location: Location,
    root: string,
    paths: readonly string[],
    how: Omit<Extract<Loss, { of: "untracked" }>, "of" | "paths">,
  ): Promise<Lost[]> {
    const codes = { kept: ["??"], too: ["??", "!!"], only: ["!!"] }[how.ignored];
    const lost: Lost[] = [];
    for (const { path, code } of await this.#files(location, paths)) {
      if (!codes.includes(code) || (path.endsWith("/") && !how.withFolders) || lost.length >= MAX_LISTED) {
        continue;
      }
      lost.push(...await this.#untracked(resolve(root, path), root, code === "!!", how.withCheckouts));
    }
    const isSpared = (path: string): boolean =>
      path !== root && how.spared.some((one) =>
          // A pattern with a folder in it starts from the root.
          /\/./.test(one.replace(/^\*\*\//, ""))
            ? fitsExactly(path, resolve(root, `./${one}`))
            : fitsExactly(basename(path), basename(one))
        ) ||
      (path.length > root.length && isSpared(dirname(path)));
    return lost.filter(({ path }) => !isSpared(path));
  }
}

function edited({ path, code, lines }: UnsavedFile, root: string): Lost {
  return {
    path: resolve(root, path),
    kind: code[0] === "A" ? "new" : "edited",
    detail: lines,
    isStaged: code[1] === " ",
  };
}
