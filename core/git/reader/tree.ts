/** Lists a commit's files through its links, with a number of git processes that does not grow with it. */
import { Refusal } from "../../lib/errors.ts";
import { readBlobs } from "./objects.ts";
import type { TreeFile } from "./protocol.ts";
import type { RunGit } from "./run_git.ts";

const SYMLINK = "120000";
const MAX_HOPS = 40;
const MAX_LINKED_FILES = 500_000;

interface Link {
  readonly id: string;
  /** Null if it has not been fetched. */
  readonly target: string | null;
}

/** A blob's id, a link or a folder. */
type Entry = string | Link | Folder;

class Folder {
  readonly entries = new Map<string, Entry>();
  constructor(readonly parent?: Folder) {}
}

async function treeOf(commit: string, git: RunGit): Promise<Folder> {
  const run = await git(["ls-tree", "-r", "-z", "--full-tree", commit]);
  if (run.code !== 0) throw new Refusal(`the files of commit ${commit} are not in the repository`);
  const root = new Folder();
  const links: [Folder, name: string, id: string][] = [];
  for (const [, mode, id, path] of run.text.matchAll(/(?<=^|\0)(\d+) blob (\w+)\t([^\0]+)/g)) {
    const names = path.split("/");
    const name = names.pop()!;
    let folder = root;
    for (const step of names) {
      if (!folder.entries.has(step)) folder.entries.set(step, new Folder(folder));
      folder = folder.entries.get(step) as Folder;
    }
    if (mode !== SYMLINK) folder.entries.set(name, id);
    else if (!names.includes("node_modules")) links.push([folder, name, id]);
  }
  const decoder = new TextDecoder();
  const targets = await readBlobs(links.map(([, , id]) => id), commit, git, (bytes) => decoder.decode(bytes));
  links.forEach(([folder, name, id], index) => folder.entries.set(name, { id, target: targets[index] }));
  return root;
}

/** What a path leads to: undefined outside the commit, and a link only if that has not been fetched. */
function follow(start: Folder, path: string): Entry | undefined {
  const steps = path.split("/");
  let here: Entry | undefined = start;
  for (let hops = 0; steps.length > 0;) {
    if (!(here instanceof Folder)) return undefined;
    const step = steps.shift()!;
    if (step === "" || step === ".") continue;
    const next: Entry | undefined = step === ".." ? here.parent : here.entries.get(step);
    if (typeof next !== "object" || next instanceof Folder) here = next;
    else if (next.target === null) return next;
    else if (next.target.startsWith("/") || ++hops > MAX_HOPS) return undefined;
    else steps.unshift(...next.target.split("/"));
  }
  return here;
}

export async function filesBelow(commit: string, path: string, git: RunGit): Promise<TreeFile[]> {
  const files: TreeFile[] = [];
  const above = new Set<Folder>();
  let linked = 0;
  const add = (path: string, entry: Entry | undefined, isLinked: boolean): void => {
    if (isLinked && ++linked > MAX_LINKED_FILES) {
      throw new Refusal(`the commit's links lead to more files than the limit of ${MAX_LINKED_FILES}`);
    }
    if (typeof entry !== "object") files.push([path, entry ?? null]);
    else if (!(entry instanceof Folder)) files.push([path, entry.id, "unfetched link"]);
    else if (!above.has(entry)) {
      above.add(entry);
      for (const [name, child] of entry.entries) {
        const isLink = typeof child === "object" && !(child instanceof Folder);
        add(path ? `${path}/${name}` : name, isLink ? follow(entry, name) : child, isLinked || isLink);
      }
      above.delete(entry);
    }
  };
  const top = follow(await treeOf(commit, git), path);
  if (typeof top === "object") add(path, top, false);
  return files;
}
