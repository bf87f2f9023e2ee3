/** A hash of files on disk. Git reads them, so this works in a checkout that the caller's sandbox may not read. */
import { Refusal } from "../../lib/errors.ts";
import { digestOf } from "../../lib/json_digest.ts";
import { absolutePath } from "./operands.ts";
import type { Question } from "./protocol.ts";
import type { RunGit } from "./run_git.ts";
import { uncommitted } from "./work_tree.ts";

/** Each linked folder, inner repository and broken link costs runs of git, and links may go in a circle. */
const MAX_DETOURS = 200;

const quotedForGit = (path: string): string => `"${path.replace(/["\\]/g, "\\$&").replace(/\n/g, "\\n")}"`;

/** The names and contents of these files, and of all below these folders. Links are followed, as an upload does. */
async function contentsOf(paths: readonly string[], gitDir: string, git: RunGit): Promise<string[][]> {
  const entries: string[][] = [];
  let left = paths.toSorted();
  for (let detours = 0; left.length > 0; detours++) {
    if (detours > MAX_DETOURS) {
      throw new Refusal(
        `the files have more linked folders and broken links than the limit of ${MAX_DETOURS}`,
      );
    }
    const hashing = [`--git-dir=${gitDir}`, "hash-object", "--no-filters", "--stdin-paths"];
    const ids = (await git(hashing, left.map(quotedForGit))).text.split("\n").slice(0, -1);
    ids.forEach((id, index) => entries.push([left[index], id]));
    // Git stops at the first that is no file.
    const [folder, ...rest] = left.slice(ids.length);
    if (folder === undefined) break;
    const listing = ["ls-files", "-z", "--others", "--exclude=node_modules"];
    const { entries: names } = await git(
      ["-C", folder, `--git-dir=${gitDir}`, "--work-tree=.", ...listing],
      undefined,
      {
        // With an index that does not exist, every file is listed.
        index: `${gitDir}/no-such-index`,
      },
    );
    left = names.map((name) => `${folder}/${name.replace(/\/$/, "")}`).concat(rest);
  }
  return entries;
}

async function ignoredFolders(dir: string, names: readonly string[], git: RunGit): Promise<string[]> {
  const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const ignored = (await git(["-C", dir, ...listing])).expect().entries;
  return ignored.flatMap((path) =>
    names.flatMap((name) => {
      if (`/${path}/`.includes(`/${name}/`)) return path;
      // Only a part of this hidden folder counts.
      const [outer, inner] = name.split("/");
      return inner && `/${path}`.endsWith(`/${outer}/`) ? path + inner : [];
    })
  );
}

export async function fingerprint(question: Question<"fingerprint">, git: RunGit): Promise<string> {
  const [gitDir, path] = [question.gitDir, question.path].map(absolutePath);
  let [paths, deleted]: (readonly string[])[] = [[path], []];
  if (question.withIgnored) {
    const [status, ignored] = await Promise.all([
      uncommitted({ dir: path }, git),
      ignoredFolders(path, question.withIgnored, git),
    ]);
    paths = [...status.changed, ...ignored].map((name) => `${path}/${name.replace(/\/$/, "")}`);
    deleted = status.deleted;
  }
  return await digestOf(await contentsOf(paths, gitDir, git), deleted);
}
