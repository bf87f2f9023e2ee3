/** The table of the places that are the owner's, and the parts of it that a guard wired alone protects. */
import { PROJECT_SETTINGS } from "../clients/project_settings.ts";
import { CONFIG_FILES } from "../config/own_places.ts";
import { SCREENING_FILE } from "../config/places.ts";
import { CHECK_SCRIPT } from "../git/check.ts";
import { type Host, locate, type UserEnv } from "../lib/host.ts";
import { basename, dirname, isInside } from "../lib/paths.ts";
import type { ProtectedPlace } from "../lib/protected_place.ts";

/** The installed programs and every config file. */
export const programsAndConfigs = (host: UserEnv): string[] => [
  `${host.home}/.gatehouse`,
  ...CONFIG_FILES.map((file) => locate(file, host)),
];

/** What screening has held, with the audit, whose reasons may quote it. `folder` has screening's config. */
function held(folder: string, host: Pick<Host, "home">): ProtectedPlace {
  // A search from a folder above counts as reaching it, but not one from the home or from a project that holds it.
  const tops = [...basename(folder) === "adapter" ? [dirname(folder)] : [], folder];
  return { kind: "held", path: `${folder}/gatehouse`, top: tops.find((top) => !isInside(host.home, top)) };
}

const isGitHook = (path: string): boolean => path.endsWith("/hooks/pre-push");

/** The pre-push hook, and where the pre-commit tool moves one that it finds there. */
export const hookFiles = (gitDir: string): string[] =>
  ["pre-push", "pre-push.legacy"].map((name) => `${gitDir}/hooks/${name}`);

/** The check in each site's git directory, and git's config files that can turn it off. */
function inGit(gitDirs: readonly string[], host: Pick<Host, "home">): ProtectedPlace[] {
  const users = gitDirs.length > 0 ? [".gitconfig", ".config/git/config"] : [];
  return [
    ...gitDirs.flatMap((top): ProtectedPlace[] => [
      { kind: "git check", path: `${top}/${dirname(CHECK_SCRIPT)}`, top },
      ...hookFiles(top).map((path) => ({ kind: "git hook", path, top } as const)),
      ...["config", "config.worktree"].map((
        name,
      ) => ({ kind: "git config", path: `${top}/${name}`, top } as const)),
    ]),
    ...users.map((name) => ({ kind: "git config", path: `${host.home}/${name}` } as const)),
  ];
}

/** All that the build said to protect. Where it said nothing, these `paths` are Gatehouse's own. */
export function ownPlaces(
  host: Pick<Host, "home" | "ownFiles">,
  paths: readonly string[] = [],
): ProtectedPlace[] {
  const { paths: own = paths, settings = {}, screening } = host.ownFiles ?? {};
  return [
    ...screening ? [held(screening, host)] : [],
    ...own.filter((path) => !isGitHook(path)).map((path) => ({ kind: "own", path } as const)),
    ...Object.entries(settings).map(([path, about]) => ({ kind: "settings", path, ...about } as const)),
    ...inGit(own.filter(isGitHook).map((hook) => dirname(dirname(hook))), host),
    ...PROJECT_SETTINGS.map((row) => ({ kind: "project settings", ...row } as const)),
  ];
}

export function screeningPlaces(host: UserEnv): ProtectedPlace[] {
  const config = locate(SCREENING_FILE, host);
  return [held(dirname(config), host), { kind: "own", path: config }];
}
