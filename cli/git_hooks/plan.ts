/** Where each site's check goes. Only the site's own git directory is changed, and never `core.hooksPath`. */
import { Refusal } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, parsedIfJson, prettyJson, stringsIn } from "../../core/lib/json.ts";
import { pushedRepositories } from "../../guards/publish/lib/repositories.ts";
import { planConfigHook } from "./config_hook.ts";
import { type HookStep, removing, textAt, writing } from "./steps.ts";
import { hooksFolderOf, planFolderHook } from "./folder_hook.ts";
import { firstGit, type InstalledGit } from "./gits.ts";
import { planLeaving, planRemoval, sharedFolder } from "./shared_folder.ts";

const recordPath = ({ home }: Pick<Host, "home">): string => `${home}/.gatehouse/hooked-repositories.json`;

/** The repositories that setup has changed, since one may have left the config by now. */
function recordedIn(path: string): string[] {
  return stringsIn(fieldsOf(parsedIfJson(textAt(path))).repositories);
}

/** The steps for one repository. With no `site`, they leave it as it was before setup. */
export async function planRepository(
  repository: string,
  site: string | undefined,
  { run, hasConfigHooks }: InstalledGit,
  host: Pick<Host, "home">,
): Promise<HookStep[]> {
  const checkout = site ?? repository.replace(/\/\.git$/, "");
  const isRun = await hooksFolderOf(checkout, repository, run, sharedFolder(host)) === `${repository}/hooks`;
  const leaving = await planLeaving(repository, isRun, run, host);
  const state = {
    isNeeded: site !== undefined && !hasConfigHooks,
    isRun,
    isPromised: !!leaving?.hooks.includes("pre-push"),
    wasCovered: leaving !== undefined,
  };
  return [
    ...await planConfigHook(repository, site !== undefined, run, host),
    ...leaving?.steps ?? [],
    ...await planFolderHook(repository, state, run, host),
  ].map((step) => ({ ...step, repository }));
}

/** The steps that leave a check in exactly the `wanted` repositories. By default those are the sites'. */
export async function planGitHooks(
  host: Host,
  wanted: ReadonlyMap<string, string> = pushedRepositories(host),
): Promise<HookStep[]> {
  const record = recordPath(host);
  const recorded = [record, `${sharedFolder(host)}/repositories.json`].flatMap(recordedIn);
  const repositories = [...new Set([...recorded, ...pushedRepositories(host).keys()])].filter(exists);
  const git = repositories.length > 0 ? await firstGit(host) : undefined;
  const steps: HookStep[] = [];
  for (const repository of repositories) {
    if (git === undefined) throw new Refusal("Cannot find a git that works. Install it, then try again.");
    steps.push(...await planRepository(repository, wanted.get(repository), git, host));
  }
  const list = prettyJson({ version: 1, repositories: [...wanted.keys()].sort() });
  return [
    ...steps,
    ...wanted.size > 0 ? writing(record, list, 0o600) : removing(record),
    ...planRemoval(host),
  ];
}
