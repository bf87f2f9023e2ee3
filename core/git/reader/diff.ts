/** A patch for a person to read. No diff driver, text conversion or filter that a config names is run. */
import { absolutePath, objectId } from "./operands.ts";
import type { Question } from "./protocol.ts";
import type { RunGit } from "./run_git.ts";
import { withoutFilters } from "./status.ts";

const PATCH = ["--patch", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=dirty"];
/** Each costs a run of git. The rest are only named. */
const UNTRACKED_SHOWN = 50;

export async function diff({ dir, base, commit }: Question<"diff">, run: RunGit): Promise<string> {
  const here = ["-C", absolutePath(dir)];
  const keys = await run([...here, "config", "--null", "--name-only", "--get-regexp", "^filter\\."]);
  const git = async (args: string[], ...codes: number[]): Promise<string> =>
    (await run([...here, ...args], undefined, { settings: withoutFilters(keys) })).expect(...codes).text;
  const from = objectId(base ?? (await git(["hash-object", "-t", "tree", "--stdin"])).trim());
  if (commit !== undefined) return await git(["diff-tree", "-r", "-M", ...PATCH, from, objectId(commit)]);
  const patches = [await git(["diff-index", "-M", ...PATCH, from, "--"])];
  const untracked = (await git(["ls-files", "-z", "--others", "--exclude-standard"])).split("\0").slice(
    0,
    -1,
  );
  for (const [index, path] of untracked.entries()) {
    const isShown = index < UNTRACKED_SHOWN && !path.endsWith("/");
    const patch = isShown && await git(["diff", "--no-index", ...PATCH, "--", "/dev/null", `./${path}`], 1);
    patches.push(patch || `new, and not shown: ${JSON.stringify(path)}\n`);
  }
  return patches.join("");
}
