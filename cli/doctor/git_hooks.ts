import { type Check, passed, warned } from "../../core/lib/check.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { quoted } from "../../core/lib/text.ts";
import { summariesOf } from "../git_hooks/steps.ts";
import { type Coverage, coverageBy } from "../git_hooks/coverage.ts";
import { firstGit, type InstalledGit, NEW_GIT } from "../git_hooks/gits.ts";
import { planRepository } from "../git_hooks/plan.ts";
import { sharedFolder } from "../git_hooks/shared_folder.ts";

const NAME = "pre-push hook";

/** Each fix names its folder, so that doctor's short report folds no site into another. */
async function checkSite(
  { site, repository, unchecked }: Coverage,
  git: InstalledGit,
  host: Pick<Host, "home">,
  setup: string,
): Promise<Check[]> {
  const steps = summariesOf(await planRepository(repository, site, git, host));
  const bySetup = `make ${repository} writable if it is not, and run \`${setup}\`. It will: ${
    steps.join("; ")
  }`;
  const byHand = (dir: string): string =>
    git.hasConfigHooks
      ? `remove the setting that turns it off. \`git -C ${
        shellWord(dir)
      } config --show-origin --get-regexp '^hook\\.'\` shows it`
      : `install ${NEW_GIT}, which gives ${dir} the check. ${git.path} runs only one pre-push hook, ` +
        "and another hook or core.hooksPath has that place";
  if (unchecked.length > 0) {
    return unchecked.map((dir) =>
      warned(
        NAME,
        `a push hidden in a program is not stopped in ${quoted(dir, 400)}`,
        steps.length > 0 ? bySetup : byHand(dir),
      )
    );
  }
  return steps.length > 0
    ? [warned(NAME, `the check in ${quoted(site, 400)} is not up to date`, bySetup)]
    : [passed(NAME, `git checks an agent's push in ${quoted(site, 400)}`)];
}

/** Whether git would run the check in each site. The publish guard works without it, so its lack is a warning. */
export async function checkGitHooks(host: Host, setup: string): Promise<Check[]> {
  const git = await firstGit(host);
  if (git === undefined) return [warned(NAME, "no git that works was found", "install git")];
  const checks: Check[] = [];
  for (const one of await coverageBy(git, host)) checks.push(...await checkSite(one, git, host, setup));
  const folder = sharedFolder(host);
  return exists(folder)
    ? [...checks, warned(NAME, `${folder} is left from an earlier version`, `run \`${setup}\``)]
    : checks;
}
