/** Whether git would really run the check, in each site and each of its worktrees. */
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { CHECK_SCRIPT, HOOK_NAME } from "../../core/git/check.ts";
import { loadPublishConfig } from "../../guards/publish/config/read.ts";
import { commonDirOf } from "../../guards/publish/lib/repositories.ts";
import { sitesIn } from "../../guards/publish/lib/sites.ts";
import { hooksFolderOf, runsCheck } from "./folder_hook.ts";
import type { InstalledGit } from "./gits.ts";
import { CONFIG_COMMAND } from "./scripts.ts";

export interface Coverage {
  readonly site: string;
  readonly repository: string;
  /** The site, or else its worktrees, where git would not run the check. */
  readonly unchecked: readonly string[];
}

async function isChecked(checkout: string, repository: string, git: InstalledGit): Promise<boolean> {
  const ask = async (...args: string[]): Promise<string> => (await git.run(["-C", checkout, ...args])).text;
  const isInConfig = git.hasConfigHooks &&
    (await ask("hook", "list", "pre-push")).split("\n").includes(HOOK_NAME);
  if (!isInConfig) return runsCheck(await hooksFolderOf(checkout, repository, git.run));
  return await ask("config", `hook.${HOOK_NAME}.command`) === `${CONFIG_COMMAND}\n` &&
    exists(`${repository}/${CHECK_SCRIPT}`);
}

async function uncheckedIn(site: string, repository: string, git: InstalledGit): Promise<string[]> {
  if (!await isChecked(site, repository, git)) return [site];
  const { text } = await git.run(["-C", site, "worktree", "list", "--porcelain"]);
  const unchecked: string[] = [];
  for (const [, worktree] of text.matchAll(/^worktree (.+)$/gm)) {
    if (worktree === site || !exists(worktree)) continue;
    if (!await isChecked(worktree, repository, git)) unchecked.push(worktree);
  }
  return unchecked;
}

/** For each site in which a push goes live, with this git. */
export async function coverageBy(git: InstalledGit, host: Host): Promise<Coverage[]> {
  const all: Coverage[] = [];
  for (const { path: site, deploysOnPush } of sitesIn(loadPublishConfig(host))) {
    const repository = deploysOnPush && commonDirOf(site);
    if (repository) all.push({ site, repository, unchecked: await uncheckedIn(site, repository, git) });
  }
  return all;
}
