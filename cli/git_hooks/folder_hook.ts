/** For an older git: the hook in the repository's own hooks folder. A place that another tool holds is left to it. */
import type { RunGit } from "../../core/git/reader/run_git.ts";
import { exists, realPath } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { resolve } from "../../core/lib/paths.ts";
import { type HookStep, isExecutable, isLink, isTaken, removing, textAt, writing } from "./steps.ts";
import { HOOK_BLOCK, hookBlock, LFS_HOOK, LFS_LINES } from "./scripts.ts";

const SHEBANG = "#!/bin/sh\n";
/** Where pre-commit and lefthook put a hook that they find in their place. Only pre-commit goes on running it. */
const [LEGACY, OLD] = [".legacy", ".old"];

const hasBlock = (hook: string): boolean => !isLink(hook) && HOOK_BLOCK.test(textAt(hook) ?? "");
const withBlock = (hook: string, block: string): string => textAt(hook)!.replace(HOOK_BLOCK, () => block);

/** Whether a hook has nothing in it but our part. */
export const isOnlyOurs = (hook: string): boolean =>
  hasBlock(hook) && withBlock(hook, "").trim() === SHEBANG.trim();

export async function usesLfs(repository: string, git: RunGit): Promise<boolean> {
  return exists(`${repository}/lfs`) ||
    (await git(["--git-dir", repository, "config", "lfs.storage"])).code === 0;
}

/** The folder whose hooks git runs in a checkout, if `core.hooksPath` were never the `ignored` one. */
export async function hooksFolderOf(
  checkout: string,
  repository: string,
  git: RunGit,
  ignored?: string,
): Promise<string> {
  const paths = await git(["-C", checkout, "config", "--null", "--type=path", "--get-all", "core.hooksPath"]);
  const configured = paths.text.split("\0").slice(0, -1).findLast((path) => path !== ignored);
  if (configured === undefined) return realPath(`${repository}/hooks`);
  const top = (await git(["-C", checkout, "rev-parse", "--show-toplevel"])).text.replace(/\n$/, "");
  return realPath(resolve(top || checkout, configured));
}

/** Whether the `pre-push` hook in a folder runs our part. */
export function runsCheck(folder: string): boolean {
  const hook = `${folder}/pre-push`;
  const runs = (path: string): boolean => isExecutable(path) && hasBlock(path);
  return runs(hook) || (isExecutable(hook) && /pre.commit/.test(textAt(hook) ?? "") && runs(hook + LEGACY));
}

/** How a repository's own hooks folder stands. */
interface FolderState {
  /** Whether the check has to be in the hooks folder. */
  readonly isNeeded: boolean;
  /** Whether git runs the repository's own folder, and not one that may be tracked or shared. */
  readonly isRun: boolean;
  /** Whether an earlier step gives it to another tool's hook. */
  readonly isPromised: boolean;
  /** Whether an earlier step ends something that kept Git LFS from installing its hook. */
  readonly wasCovered: boolean;
}

export async function planFolderHook(
  repository: string,
  { isNeeded, isRun, isPromised, wasCovered }: FolderState,
  git: RunGit,
  host: Pick<Host, "home">,
): Promise<HookStep[]> {
  if (isLink(`${repository}/hooks`) || isPromised) return [];
  const hook = `${repository}/hooks/pre-push`;
  const isFree = !isTaken(hook) || isOnlyOurs(hook);
  const takesPlace = isNeeded && isRun && isFree;
  const copies = [hook + LEGACY, hook + OLD, ...takesPlace ? [] : [hook]].filter(hasBlock);
  // Without a hook in its place, a push would succeed and upload nothing.
  const owesLfs = (wasCovered || copies.length > 0) && await usesLfs(repository, git);
  const toLfs = (path: string): HookStep[] => writing(path, LFS_HOOK, 0o755, "so that Git LFS uploads");
  const steps = copies.flatMap((copy) => {
    const mode = isExecutable(copy) ? 0o755 : 0o644;
    if (isNeeded && !takesPlace) return writing(copy, withBlock(copy, hookBlock(host)), mode);
    const handsOn = owesLfs && !takesPlace && !copy.endsWith(OLD);
    if (isOnlyOurs(copy)) return handsOn ? toLfs(copy) : removing(copy);
    const rest = withBlock(copy, handsOn && !/\blfs pre-push/.test(withBlock(copy, "")) ? LFS_LINES : "");
    return writing(copy, rest, mode, "keeping your own lines");
  });
  if (takesPlace) {
    return [...steps, ...writing(hook, SHEBANG + hookBlock(host), 0o755, "to check an agent's push")];
  }
  return [...steps, ...owesLfs && isRun && !isTaken(hook) ? toLfs(hook) : []];
}
