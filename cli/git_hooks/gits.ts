/** The gits on this machine, and which of them run hooks from their config. */
import { gitRunner, type RunGit } from "../../core/git/reader/run_git.ts";
import { realPath } from "../../core/lib/files.ts";
import type { Host, UserEnv } from "../../core/lib/host.ts";
import { isExecutable } from "./steps.ts";

const [MAJOR, MINOR] = [2, 54];
export const NEW_GIT: string = `git ${MAJOR}.${MINOR} or later`;

export interface InstalledGit {
  readonly path: string;
  readonly hasConfigHooks: boolean;
  readonly run: RunGit;
}

async function ifWorking(path: string, host: UserEnv): Promise<InstalledGit | undefined> {
  const run = gitRunner(path, host.env);
  const [, major, minor] = /^git version (\d+)\.(\d+)/.exec((await run(["version"])).text) ?? [];
  if (major === undefined) return undefined;
  return { path, run, hasConfigHooks: (Number(major) - MAJOR || Number(minor) - MINOR) >= 0 };
}

/** Each git that works, first the one that an agent started from this shell would run. */
export async function* installedGits(host: Host): AsyncGenerator<InstalledGit, undefined> {
  const folders = (host.env("PATH") ?? "").split(":").filter((folder) => folder.startsWith("/"));
  const paths = [...folders.map((folder) => `${folder}/git`), host.executables.git ?? [], "/usr/bin/git"];
  const seen = new Set<string>();
  for (const path of paths.flat()) {
    try {
      if (!isExecutable(path) || seen.has(realPath(path))) continue;
      seen.add(realPath(path));
      const git = await ifWorking(path, host);
      if (git) yield git;
    } catch {
      // A shell too goes past what it cannot reach or start.
    }
  }
}

export const firstGit = async (host: Host): Promise<InstalledGit | undefined> =>
  (await installedGits(host).next()).value;
