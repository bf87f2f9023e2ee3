import { directGitRunner } from "../../core/git/direct.ts";
import { type Check, passed, warned } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import { quoted } from "../../core/lib/text.ts";
import { pushedRepositories } from "../../guards/publish/lib/repositories.ts";
import { summariesOf } from "../git_hooks/apply.ts";
import { hooksPaths, planGitHooks } from "../git_hooks/plan.ts";
import { hooksFolder } from "../git_hooks/scripts.ts";

const NAME = "pre-push hook";

/** A worktree in which a later setting outranks ours. */
async function overridden(site: string, host: Host): Promise<string | undefined> {
  const { text } = await directGitRunner(host)(["-C", site, "worktree", "list", "--porcelain"]);
  for (const [, worktree] of text.matchAll(/^worktree (.+)$/gm)) {
    const last = (await hooksPaths(worktree, host)).at(-1);
    if (last !== undefined && last !== hooksFolder(host)) return worktree;
  }
}

/** Whether git would run the backstop in each site. The gate works without it, so its lack is a warning. */
export async function checkGitHooks(host: Host, setup: string): Promise<Check[]> {
  const steps = await planGitHooks(host);
  const checks: Check[] = [];
  for (const [repository, site] of pushedRepositories(host)) {
    const lacking = summariesOf(steps.filter((step) => step.repository === repository));
    const unseen = (dir: string): string =>
      `a push hidden in a program is not stopped in ${quoted(dir, 400)}`;
    const worktree = lacking.length === 0 && await overridden(site, host);
    if (lacking.length > 0) {
      const fix = `make ${repository} writable if it is not, and run \`${setup}\`. It will: ${
        lacking.join("; ")
      }`;
      checks.push(warned(NAME, unseen(site), fix));
    } else if (worktree) {
      const fix = `add \`[include] path = ${hooksFolder(host)}/config\` at the end of the file that ` +
        "`git config --show-origin core.hooksPath` names there";
      checks.push(warned(NAME, `${unseen(worktree)}, whose own core.hooksPath wins`, fix));
    } else checks.push(passed(NAME, `git checks an agent's push in ${quoted(site, 400)}`));
  }
  const others = summariesOf(steps.filter(({ repository }) => repository === undefined));
  if (others.length === 0 || checks.some(({ status }) => status !== "ok")) return checks;
  return [warned(NAME, `${hooksFolder(host)} is not up to date`, `run \`${setup}\``)];
}
