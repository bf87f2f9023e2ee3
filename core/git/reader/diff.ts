/** A patch for a person to read. No diff driver, text conversion or filter that a config names is run. */
import { inCheckout } from "./checkout.ts";
import { objectId } from "./operands.ts";
import type { Question } from "./protocol.ts";
import type { RunGit } from "./run_git.ts";

const PATCH = ["--patch", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=dirty"];
/** Each costs a run of git. The rest are only named. */
const UNTRACKED_SHOWN = 50;

export async function diff({ dir, base, commit }: Question<"diff">, run: RunGit): Promise<string> {
  const here = await inCheckout({ dir }, run);
  const git = async (args: string[], ...codes: number[]): Promise<string> =>
    (await here(args)).expect(...codes).text;
  const from = objectId(base ?? (await git(["hash-object", "-t", "tree", "--stdin"])).trim());
  if (commit !== undefined) return await git(["diff-tree", "-r", "-M", ...PATCH, from, objectId(commit)]);
  const patches = [await git(["diff-index", "-M", ...PATCH, from, "--"])];
  const untracked = (await here(["ls-files", "-z", "--others", "--exclude-standard"])).expect().entries;
  for (const [index, path] of untracked.entries()) {
    const isShown = index < UNTRACKED_SHOWN && !path.endsWith("/");
    const patch = isShown && await git(["diff", "--no-index", ...PATCH, "--", "/dev/null", `./${path}`], 1);
    patches.push(patch || `new, and not shown: ${JSON.stringify(path)}\n`);
  }
  return patches.join("");
}
