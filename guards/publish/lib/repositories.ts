/** The git directories of the sites, for a caller outside the sandbox that cannot wait for git. */
import { unlessAbsent } from "../../../core/lib/errors.ts";
import { exists, realPath } from "../../../core/lib/files.ts";
import type { Host } from "../../../core/lib/host.ts";
import { dirname, resolve } from "../../../core/lib/paths.ts";
import { loadPublishConfig } from "../config/read.ts";
import { sitesIn } from "./sites.ts";

/** The directory that a checkout shares with its worktrees, where its hooks and config are. */
export function commonDirOf(folder: string): string | undefined {
  if (!exists(folder)) return undefined;
  let root = realPath(folder);
  while (root !== "/" && !exists(`${root}/.git`)) root = dirname(root);
  const marker = resolve(root, ".git");
  if (!exists(marker)) return undefined;
  const gitDir = Deno.statSync(marker).isFile
    ? resolve(root, Deno.readTextFileSync(marker).replace(/^gitdir: /, "").trim())
    : marker;
  const shared = unlessAbsent(() => Deno.readTextFileSync(`${gitDir}/commondir`).trim());
  return exists(`${gitDir}/HEAD`) ? realPath(resolve(gitDir, shared ?? ".")) : undefined;
}

/** Each repository in which a push goes live: its common directory, and a site's folder in it. */
export function pushedRepositories(host: Host): Map<string, string> {
  const sites = sitesIn(loadPublishConfig(host)).filter(({ deploysOnPush }) => deploysOnPush);
  return new Map(sites.flatMap(({ path }) => {
    const commonDir = commonDirOf(path);
    return commonDir === undefined ? [] : [[commonDir, path] as const];
  }));
}
