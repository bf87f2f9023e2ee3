/** What a repository holds that is nowhere else. */
import { inCheckout } from "./checkout.ts";
import { revisionName, treePath } from "./operands.ts";
import type { Question, Stash, UnsavedCommits, UnsavedFile } from "./protocol.ts";
import type { RunGit } from "./run_git.ts";

const LISTED_COMMITS = 20;
/** How far back a squashed branch is looked for. */
const SEARCHED_COMMITS = 300;
const NO_PROGRAMS = ["--no-ext-diff", "--no-textconv", "--no-renames", "--ignore-submodules"];
const MAIN_LINES = ["origin/HEAD", "origin/main", "origin/master", "main", "master", "HEAD"];

export async function unsavedFiles(question: Question<"unsavedFiles">, run: RunGit): Promise<UnsavedFile[]> {
  const git = await inCheckout(question, run);
  const paths = ["--", ...question.paths.map(treePath)];
  const flags = [
    "--porcelain",
    "-z",
    "--no-renames",
    "-unormal",
    "--ignored=matching",
    "--ignore-submodules=all",
  ];
  const [status, sizes] = await Promise.all([
    git(["status", ...flags, ...paths]),
    git(["diff-index", "--numstat", "-z", ...NO_PROGRAMS, "HEAD", ...paths]),
  ]);
  const lines = new Map(
    [...sizes.text.matchAll(/(\d+)\t(\d+)\t([^\0]+)\0/g)].map((
      [, added, removed, path],
    ) => [path, `+${added} -${removed}`]),
  );
  return status.expect().entries.map((entry) => (
    { path: entry.slice(3), code: entry.slice(0, 2), lines: lines.get(entry.slice(3)) }
  ));
}

export async function stashes(question: Question<"stashes">, run: RunGit): Promise<Stash[]> {
  const git = await inCheckout(question, run);
  const log = await git([
    "rev-list",
    "--walk-reflogs",
    "--ignore-missing",
    "--format=%x00%H%x00%ct%x00%P%x00%s%x00",
    "refs/stash",
    "--",
  ]);
  const entries = [...log.expect().text.matchAll(/\0(\w+)\0(\d+)\0([^\0]*)\0([^\0]*)\0/g)];
  return await Promise.all(entries.map(async ([, commit, seconds, parents, subject], index) => {
    const stash = { commit, subject, time: Number(seconds) * 1000, isApplied: false };
    // A third parent holds untracked files.
    if (index >= LISTED_COMMITS || parents.split(" ").length > 2) return stash;
    const [own, differing] = await Promise.all([
      git(["diff-tree", "-r", "-z", "--name-only", `${commit}^`, commit]),
      git(["diff-index", "--numstat", "-z", ...NO_PROGRAMS, commit, "--"]),
    ]);
    const changed = new Set(
      differing.expect().text.split("\0").map((line) => line.replace(/^\S+\t\S+\t/, "")),
    );
    return { ...stash, isApplied: !own.expect().text.split("\0").some((path) => path && changed.has(path)) };
  }));
}

async function patchIds(args: string[], git: RunGit, commits?: string[]): Promise<string[]> {
  const { text } = (await git(["diff-tree", "-r", "-p", "-U0", ...NO_PROGRAMS, ...args], commits)).expect();
  return text ? [...(await git(["patch-id", "--stable"], [text])).expect().text.match(/^\w+/gm) ?? []] : [];
}

/** Whether a main line has the same changes: squashed into one commit, or rebased one by one. */
async function isMerged(tip: string, lost: string[], gone: readonly string[], git: RunGit): Promise<boolean> {
  const names = MAIN_LINES.filter((name) => !gone.includes(name));
  const lines = (await git(["rev-list", "--no-walk", "--ignore-missing", ...names, "--"])).expect().text;
  for (const line of lines.match(/\w+/g) ?? []) {
    const base = (await git(["merge-base", line, tip])).expect(1).text.trim();
    if (!base || base === tip || base === line) continue;
    const since =
      (await git(["rev-list", "--no-merges", "--reverse", `${base}..${line}`, "--"])).expect().text;
    const [theirs, whole, each] = await Promise.all([
      patchIds(["--stdin"], git, since.match(/\w+/g)?.slice(0, SEARCHED_COMMITS) ?? []),
      patchIds([base, tip], git),
      patchIds(["--stdin"], git, lost),
    ]);
    if ([whole, each].some((ids) => ids.every((id) => theirs.includes(id)))) return true;
  }
  return false;
}

export async function unsavedCommits(
  { tip, gone = [], goneRemote, held = [] }: Question<"unsavedCommits">,
  git: RunGit,
): Promise<UnsavedCommits> {
  const holders = tip === undefined
    ? []
    : [...gone.map((name) => `--exclude=${revisionName(name)}`), "--branches", "--tags"];
  const range = [
    ...tip === undefined ? ["--branches", "HEAD"] : [revisionName(tip)],
    "--not",
    ...holders,
    ...goneRemote === undefined ? [] : [`--exclude=${revisionName(goneRemote)}`],
    "--remotes",
    ...held.map(revisionName),
  ];
  const log = await git([
    "rev-list",
    "--ignore-missing",
    "--encoding=UTF-8",
    "--format=%x00%H%x00%s%x00",
    ...range,
    "--",
  ]);
  const lost = [...log.expect().text.matchAll(/\0(\w+)\0([^\0]*)\0/g)];
  const ids = lost.map(([, id]) => id);
  const isSaved = tip !== undefined && ids.length > 0 && ids.length <= SEARCHED_COMMITS &&
    await isMerged(ids[0], ids, gone, git);
  return isSaved ? { count: 0, subjects: [] } : {
    count: lost.length,
    newest: ids[0],
    subjects: lost.slice(0, LISTED_COMMITS).map(([, , subject]) => subject),
  };
}

/** The tips of what no ref and no reflog leads to. */
async function danglingCommits(git: RunGit): Promise<string[]> {
  const { text } = (await git(["fsck", "--dangling", "--connectivity-only", "--no-progress"])).expect();
  return [...text.matchAll(/^dangling commit (\w+)/gm)].map(([, id]) => id);
}

export async function orphanedCommits(
  { isUnreachable }: Question<"orphanedCommits">,
  git: RunGit,
): Promise<UnsavedCommits> {
  const list = async (range: string[], more: string[] = []): Promise<string[][]> => {
    const format = "--format=%x00%H%x00%T%x00%at%x00%s%x00";
    const log = await git([
      "rev-list",
      "--ignore-missing",
      "--encoding=UTF-8",
      format,
      "--stdin",
      ...range,
      "--",
    ], more);
    return [...log.expect().text.matchAll(/\0(\w+)\0(\w+)\0(\d+)\0([^\0]*)\0/g)].map((match) =>
      match.slice(1)
    );
  };
  const stashed = (await list(["--walk-reflogs", "refs/stash"])).map(([id]) => `^${id}`);
  const orphans = isUnreachable
    ? await list(["--not", "--all", "--reflog"], await danglingCommits(git))
    : await list(["--reflog", "--not", "--all"], stashed);
  const since = orphans.reduce((least, [, , time]) => Math.min(least, Number(time)), Infinity);
  const kept = orphans.length > 0 ? await list(["--all", `--max-age=${since}`]) : [];
  // A commit that was amended or rebased keeps its author's time, with its subject or its files.
  const marksOf = ([, tree, time, subject]: string[]): string[] => [tree, `${time} ${subject}`];
  const marks = new Set(kept.flatMap(marksOf));
  const lost = orphans.filter((commit) => !marksOf(commit).some((mark) => marks.has(mark)));
  return {
    count: lost.length,
    newest: lost[0]?.[0],
    subjects: lost.slice(0, LISTED_COMMITS).map(([, , , subject]) => subject),
  };
}
