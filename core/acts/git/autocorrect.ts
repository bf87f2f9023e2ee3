/** With `help.autocorrect`, git runs the command that is nearest to a mistyped one. */
import { QUIET_GIT } from "./verbs.ts";
import { type Config, valueOf } from "../../git/remotes.ts";
import { LAUNCHING_GIT } from "./launches.ts";

/** Commands that exist, so that git neither corrects them nor looks for an alias. */
export const OTHER_GIT: ReadonlySet<string> = new Set(
  `annotate bundle checkout-index commit-tree credential difftool fast-export fast-import filter-branch filter-repo lfs
  maintenance mergetool mktag mktree pack-refs prune read-tree repack replace rerere show-branch subtree verify-commit
  verify-tag whatchanged write-tree`.split(/\s+/),
);
const TOO_FAR = 7;

/** As git weighs it: a swap is free, and adding a letter costs 1, changing one 2 and dropping one 3. */
function distance(typed: string, name: string): number {
  const rows = [Array.from({ length: name.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= typed.length; i++) {
    const row = rows[i] = [i * 3];
    for (let j = 1; j <= name.length; j++) {
      const isSwap = i > 1 && j > 1 && typed[i - 1] === name[j - 2] && typed[i - 2] === name[j - 1];
      const changed = rows[i - 1][j - 1] + (typed[i - 1] === name[j - 1] ? 0 : 2);
      row[j] = Math.min(changed, rows[i - 1][j] + 3, row[j - 1] + 1, isSwap ? rows[i - 2][j - 2] : Infinity);
    }
  }
  return rows[typed.length][name.length];
}

/** What git may run in its place. Of several that are as near, it is the one that could publish. */
export function correctionOf(typed: string, config: Config): string | undefined {
  const isOff = /^(0|false|off|no|never|show)$/i.test(valueOf(config, "help.autocorrect") ?? "0");
  if (isOff || typed.length > 64 || OTHER_GIT.has(typed)) return undefined;
  const aliases = config.flatMap(([key]) => /^alias\.(.{1,64}?)(\.command)?$/.exec(key)?.[1] ?? []);
  const names = ["push", "send-pack", "subtree", ...aliases, ...LAUNCHING_GIT, ...QUIET_GIT];
  const distances = names.map((name) => distance(typed, name));
  const least = Math.min(...distances);
  return least < TOO_FAR ? names[distances.indexOf(least)] : undefined;
}
