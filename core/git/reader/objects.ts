/** Reads what a commit holds, with a number of git processes that does not grow with it. */
import { Refusal } from "../../lib/errors.ts";
import { splitFrontMatter } from "../../lib/front_matter.ts";
import type { Page, TreeFile } from "./protocol.ts";
import type { RunGit } from "./run_git.ts";

const NEWLINE = 10;
const SYMLINK = "120000";

interface GitObject {
  readonly id: string;
  readonly type: string;
  readonly content: Uint8Array;
}

/** One for each name; undefined where it is missing, or is a link that leads nowhere in its commit. */
async function objectsNamed(names: readonly string[], git: RunGit): Promise<(GitObject | undefined)[]> {
  if (names.length === 0) return [];
  const { bytes } = (await git(["cat-file", "--batch", "--buffer", "--follow-symlinks"], names)).expect();
  const decoder = new TextDecoder();
  let at = 0;
  return names.map(() => {
    const end = bytes.indexOf(NEWLINE, at);
    const [, id, type, size] = /^(?:(\w+) )?(\w+) (\d+)$/.exec(decoder.decode(bytes.subarray(at, end))) ?? [];
    at = end + 1 + (size === undefined ? 0 : Number(size) + 1);
    return id === undefined ? undefined : { id, type, content: bytes.subarray(end + 1, at - 1) };
  });
}

async function filesOfTree(
  commit: string,
  prefix: string,
  trees: string[],
  git: RunGit,
): Promise<TreeFile[]> {
  const listing = (await git(["ls-tree", "-r", "-z", "--full-tree", trees[0]])).expect().text;
  const files: TreeFile[] = [];
  const links: string[] = [];
  for (const [, mode, id, name] of listing.matchAll(/(?<=^|\0)(\d+) blob (\w+)\t([^\0]+)/g)) {
    if (mode === SYMLINK && !name.includes("\n")) links.push(prefix + name);
    else files.push([prefix + name, mode === SYMLINK ? null : id]);
  }
  const targets = await objectsNamed(links.map((path) => `${commit}:${path}`), git);
  for (const [index, target] of targets.entries()) {
    if (target?.type !== "tree") files.push([links[index], target?.id ?? null]);
    else if (!trees.includes(target.id)) {
      for (const file of await filesOfTree(commit, `${links[index]}/`, [target.id, ...trees], git)) {
        files.push(file);
      }
    }
  }
  return files;
}

export async function filesBelow(commit: string, folder: string, git: RunGit): Promise<TreeFile[]> {
  const [root, top] = await objectsNamed([`${commit}:`, `${commit}:${folder}`], git);
  if (root === undefined) throw new Refusal(`the files of commit ${commit} are not in the repository`);
  return top?.type === "tree" ? await filesOfTree(commit, folder && `${folder}/`, [top.id], git) : [];
}

export async function pagesOf(blobs: readonly string[], withBodies: boolean, git: RunGit): Promise<Page[]> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return (await objectsNamed(blobs, git)).map((blob, index) => {
    if (blob === undefined) {
      throw new Refusal(`object ${blobs[index]} is not in the repository, and is never fetched`);
    }
    try {
      const { front, body } = splitFrontMatter(decoder.decode(blob.content));
      return withBodies ? { front, body } : { front };
    } catch {
      return { front: splitFrontMatter(new TextDecoder().decode(blob.content)).front, isNotUtf8: true };
    }
  });
}
