import { objectId, revisionName } from "./operands.ts";
import type { Changes, Loss, Question, Tip } from "./protocol.ts";
import type { RunGit } from "./run_git.ts";

const LISTED_COMMITS = 50;
const KINDS: Record<string, Changes["files"][number][1]> = { A: "added", D: "deleted" };

/** Plumbing only: `git log` and `git diff` run the programs that a config names. */
export async function changes({ commit, base }: Question<"changes">, git: RunGit): Promise<Changes> {
  const range = [objectId(commit), ...base === undefined ? [] : [`^${objectId(base)}`], "--"];
  const listing = base === undefined
    ? ["ls-tree", "-r", "-z", "--full-tree", "--name-only", commit]
    : ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", "--name-status", base, commit];
  const [count, log, names] = (await Promise.all([
    git(["rev-list", "--count", ...range]),
    git(["rev-list", `--max-count=${LISTED_COMMITS}`, "--encoding=UTF-8", "--format=%x00%s%x00", ...range]),
    git(listing),
  ])).map((run) => run.expect().text);
  return {
    commits: Number(count),
    subjects: log.split("\0").filter((_, index) => index % 2 === 1),
    files: base === undefined
      ? names.split("\0").slice(0, -1).map((path) => [path, "added"])
      : [...names.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, kind, path]) => [path, KINDS[kind] ?? "changed"]),
  };
}

export async function loss({ ref, commit }: Question<"loss">, git: RunGit): Promise<Loss | null> {
  const found = await git(["rev-parse", "--verify", "--quiet", `${revisionName(ref)}^{commit}`]);
  const tip = found.expect(1).text.trim();
  if (!tip) return null;
  // A deleted branch loses only what no other branch of its remote has.
  const [, remote, branch] = /^refs\/remotes\/([^/]+)\/(.+)/.exec(ref) ?? [];
  const others = remote
    ? [`--exclude=${remote}/${branch}`, `--exclude=${remote}/HEAD`, `--remotes=${remote}`]
    : [];
  const range = [tip, "--not", ...commit === undefined ? others : [objectId(commit)], "--"];
  const [log, email] = await Promise.all([
    git(["rev-list", "--encoding=UTF-8", "--format=%x00%ae%x00%an%x00%s%x00", ...range]),
    git(["config", "--get", "user.email"]),
  ]);
  const own = email.expect(1).text.trim().toLowerCase();
  const lost = [...log.expect().text.matchAll(/\0([^\0]*)\0([^\0]*)\0([^\0]*)\0/g)];
  return {
    tip,
    commits: lost.length,
    subjects: lost.slice(0, LISTED_COMMITS).map(([, , , subject]) => subject),
    otherAuthors: [
      ...new Set(lost.flatMap(([, address, name]) => address.toLowerCase() === own ? [] : name)),
    ],
  };
}

export async function movedAt({ ref, commit }: Question<"movedAt">, git: RunGit): Promise<number | null> {
  const options = ["--walk-reflogs", "--date=unix", "--format=%H %gd"];
  const { text } = await git(["rev-list", ...options, revisionName(ref), "--"]);
  const first = [...text.matchAll(/^(\w+) .*@\{(\d+)\}$/gm)].findLast(([, id]) => id === commit);
  return first ? Number(first[2]) * 1000 : null;
}

export async function tips({ reachedFrom = [] }: Question<"tips">, git: RunGit): Promise<Tip[]> {
  const format = "--format=%(refname) %(objectname) %(objecttype) %(*objectname) %(*objecttype)";
  const merged = reachedFrom.map((commit) => `--merged=${objectId(commit)}`);
  const { text } = (await git(["for-each-ref", "--sort=-creatordate", format, ...merged])).expect();
  return text.split("\n").filter(Boolean).map((line) => {
    const [ref, object, type, inner, innerType] = line.split(" ");
    return { ref, object, commit: type === "commit" ? object : innerType === "commit" ? inner : undefined };
  });
}
