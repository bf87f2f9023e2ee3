import { Refusal } from "../../lib/errors.ts";
import { LIST_FILTERS, withoutFilters } from "./checkout.ts";
import type { Question, Questions } from "./protocol.ts";
import { absolutePath } from "./operands.ts";
import type { RunGit } from "./run_git.ts";

const LISTED_FILES = 10;
/** The fields before the path, in each kind of line of porcelain v2. */
const FIELDS: Record<string, number> = { "1": 8, u: 10, "?": 1 };

type GitHere = (args: string[], settings?: [string, string][]) => ReturnType<RunGit>;

/** Git says "not a repository" of a damaged `.git` too, and only git can look for one. It skips an include that is missing. */
async function hasGitFolder(dir: string, complaint: string, git: GitHere): Promise<boolean> {
  const above = complaint.includes("mount point")
    ? []
    : [...dir.matchAll(/\//g)].map(({ index }) => dir.slice(0, index));
  const [here, higher] = await Promise.all([
    git(["-C", ".git", "version"]),
    git(
      ["config", "--show-scope", "--get-all", "core.repositoryformatversion"],
      above.map((folder) => ["include.path", `${folder}/.git/config`]),
    ),
  ]);
  return here.code === 0 || /^command\t/m.test(higher.text);
}

async function unpublishedCommits(git: GitHere): Promise<number | undefined> {
  if ((await git(["for-each-ref", "--count=1", "refs/remotes/"])).expect().text === "") return undefined;
  return Number((await git(["rev-list", "--count", "HEAD", "--not", "--remotes", "--"])).expect().text);
}

export async function status(
  { dir, seconds }: Question<"status">,
  run: RunGit,
): ReturnType<Questions["status"]> {
  const git: GitHere = (args, settings) =>
    run(["-C", absolutePath(dir), ...args], undefined, { seconds: Number(seconds) || undefined, settings });
  const [top, filters] = await Promise.all([
    git(["rev-parse", "--show-toplevel"]),
    git([...LIST_FILTERS]),
  ]);
  if (top.complaint.includes("fatal: cannot change to")) return { isGone: true };
  if (top.complaint.includes("must be run in a work tree")) return null;
  if (top.complaint.includes("fatal: not a git repository (or any")) {
    if (!await hasGitFolder(absolutePath(dir), top.complaint, git)) return null;
    throw new Refusal("git does not take its .git for a repository");
  }
  const root = top.expect().text.replace(/\n$/, "");
  // `git status` would run another git in each submodule.
  const flags = [
    "--porcelain=v2",
    "--branch",
    "-z",
    "--no-renames",
    "--untracked-files=normal",
    "--ignore-submodules=dirty",
  ];
  const lines = (await git(["status", ...flags], withoutFilters(filters))).expect().text.split("\0");
  const header = (name: string): string | undefined =>
    lines.find((line) => line.startsWith(`# branch.${name} `))?.split(" ").slice(2).join(" ");
  const known = (value: string | undefined): string | undefined =>
    value === "(initial)" || value === "(detached)" ? undefined : value;
  const files = lines.filter((line) => line[0] in FIELDS);
  const [ahead, behind] = header("ab")?.split(" ").map((count) => Math.abs(Number(count))) ?? [];
  const someFiles = files.slice(0, LISTED_FILES).map((line) =>
    line.split(" ").slice(FIELDS[line[0]]).join(" ")
  );
  const [head, branch] = [known(header("oid")), known(header("head"))];
  const unpublished = head && branch && ahead === undefined ? await unpublishedCommits(git) : undefined;
  return { root, head, branch, changed: files.length, someFiles, ahead, behind, unpublished };
}
