/** Which checkout a linked worktree or a jj workspace belongs to, from their own files and without starting git. */
import { basename, dirname, resolve } from "../lib/paths.ts";

/** Undefined for a folder, or a file that is absent or may not be read. */
type ReadText = (path: string) => string | undefined;

/** The path that a file of one line holds, which may be relative to the file's folder. */
function pathIn(file: string, readText: ReadText): string | undefined {
  const text = readText(file)?.replace(/^gitdir: |[\r\n]+$/g, "");
  return text ? resolve(dirname(file), text) : undefined;
}

/** The same place in the main checkout, if a path is in a linked worktree. A bare repository stands for its own. */
export function inMainCheckout(path: string, readText: ReadText): string | undefined {
  const place = resolve(path);
  for (let dir = place; dir !== "/"; dir = dirname(dir)) {
    const gitDir = pathIn(`${dir}/.git`, readText);
    // A submodule has a `.git` file too, but no `commondir`.
    const common = gitDir && pathIn(`${gitDir}/commondir`, readText);
    if (common) return (basename(common) === ".git" ? dirname(common) : common) + place.slice(dir.length);
  }
}

export interface JjWorkspace {
  readonly root: string;
  /** The `.jj/repo` folder that all the workspaces share. */
  readonly repo: string;
  readonly gitDir: string;
  /** The checkout that git knows, or else jj's first workspace. */
  readonly checkout: string;
}

export function jjWorkspace(folder: string, readText: ReadText): JjWorkspace | undefined {
  for (let root = resolve(folder); root !== "/"; root = dirname(root)) {
    const repo = pathIn(`${root}/.jj/repo`, readText) ?? `${root}/.jj/repo`;
    const gitDir = pathIn(`${repo}/store/git_target`, readText);
    if (gitDir === undefined) continue;
    return { root, repo, gitDir, checkout: dirname(basename(gitDir) === ".git" ? gitDir : dirname(repo)) };
  }
}
