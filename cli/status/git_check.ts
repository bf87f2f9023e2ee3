/** Where the check inside git does not reach. */
import type { Host } from "../../core/lib/host.ts";
import { coverageBy } from "../git_hooks/coverage.ts";
import { installedGits, NEW_GIT } from "../git_hooks/gits.ts";

export interface GitCheck {
  /** The git on the PATH, and then any older one that a program could run in its place. */
  readonly path: string;
  readonly config_hooks: boolean;
  /** The sites and worktrees in which it would not run the check. */
  readonly unchecked: readonly string[];
}

export async function gitChecks(host: Host): Promise<GitCheck[]> {
  const checks: GitCheck[] = [];
  for await (const git of installedGits(host)) {
    if (checks.length > 0 && git.hasConfigHooks) continue;
    const unchecked = (await coverageBy(git, host)).flatMap(({ unchecked }) => unchecked);
    checks.push({ path: git.path, config_hooks: git.hasConfigHooks, unchecked });
    if (!git.hasConfigHooks) break;
  }
  return checks;
}

export function gitCheckLines([first, older]: readonly GitCheck[]): string[] {
  const remedy = first?.config_hooks ? "" : ` To get one, install ${NEW_GIT}.`;
  return [
    ...first?.unchecked.length ? [`No check inside git: ${first.unchecked.join(", ")}.${remedy}`] : [],
    ...older?.unchecked.length
      ? [`A program that pushes with ${older.path}, an older git, gets through.`]
      : [],
  ];
}
