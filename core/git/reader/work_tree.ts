/** A checkout's uncommitted files, for a program whose sandbox may not read them. */
import { inCheckout } from "./checkout.ts";
import { absolutePath, treePath } from "./operands.ts";
import type { Question, Uncommitted, WorkFiles } from "./protocol.ts";
import type { RunGit } from "./run_git.ts";

/** In one run of git, so that they fit on its command line. */
const PATHS_AT_ONCE = 200;
const PLAIN_OUTPUT = ["-azH", "--no-textconv", "--no-color", "--no-line-number", "--no-column"];

export async function uncommitted(
  { dir, withIgnored }: Question<"uncommitted">,
  run: RunGit,
): Promise<Uncommitted> {
  const git = await inCheckout({ dir }, run);
  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];
  const [status, others] = await Promise.all([
    git(["status", ...flags]),
    withIgnored ? git(["ls-files", "-z", "--others", "--exclude=node_modules", "--exclude=.*/"]) : undefined,
  ]);
  const entries = status.expect().entries;
  const [changed, deleted] = [false, true].map((isGone) =>
    entries.filter((entry) => /^(.D|D )/.test(entry) === isGone).map((entry) => entry.slice(3))
  );
  return { changed, deleted, untracked: others?.expect().entries ?? [] };
}

/** What `read` makes of each file, or undefined for one that is no regular file. Git keeps the paths inside the checkout. */
export async function readWorkFiles<T>(
  { dir, paths }: WorkFiles,
  run: RunGit,
  read: (content: Uint8Array) => T,
): Promise<(T | undefined)[]> {
  const results = new Map<string, T>();
  const grep = [
    "-C",
    absolutePath(dir),
    "--literal-pathspecs",
    "grep",
    "--untracked",
    "--no-exclude-standard",
  ];
  for (let at = 0; at < paths.length; at += PATHS_AT_ONCE) {
    const search = [...PLAIN_OUTPUT, "-e", "", "--", ...paths.slice(at, at + PATHS_AT_ONCE).map(treePath)];
    const runs = await Promise.all([run([...grep, ...search]), run([...grep, "-L", ...search])]);
    const [lines, empty] = runs.map((run) => run.expect(1).text);
    const files = Map.groupBy(lines.matchAll(/([^\0]+)\0([^\n]*\n)/g), ([, path]) => path);
    for (const path of empty.split("\0")) files.set(path, []);
    for (const [path, found] of files) {
      results.set(path, read(new TextEncoder().encode(found.map(([, , line]) => line).join(""))));
    }
  }
  return paths.map((path) => results.get(path));
}
