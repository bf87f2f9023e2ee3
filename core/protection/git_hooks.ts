/** The ways to take a site's check out of git's path. */
import type { Replacement } from "../clients/edited_text.ts";
import type { Host } from "../lib/host.ts";
import { dirname, followLinks, isInside, resolve } from "../lib/paths.ts";
import type { Change } from "./changes.ts";

/** The check's name among the hooks in git's config. */
export const HOOK_NAME = "gatehouse";
/** What that hook runs, from the repository's common directory. */
export const CHECK_SCRIPT = "gatehouse/pre-push";

export const isGitHook = (path: string): boolean => path.endsWith("/hooks/pre-push");
export const gitDirOf = (hook: string): string => dirname(dirname(hook));

/** The files that hold the check, for each site's hook. pre-commit moves a hook to the second. */
export const checkFiles = (hooks: readonly string[]): string[] =>
  hooks.flatMap((hook) => [hook, `${hook}.legacy`, `${gitDirOf(hook)}/${dirname(CHECK_SCRIPT)}`]);

/** Git's config files that can turn the check off. */
export function configFiles(hooks: readonly string[], { home, links }: Host): string[] {
  const users = hooks.length > 0 ? [".gitconfig", ".config/git/config"] : [];
  return [
    ...hooks.flatMap((hook) => ["config", "config.worktree"].map((name) => `${gitDirOf(hook)}/${name}`)),
    ...users.map((name) => followLinks(resolve(home, name), links)),
  ];
}

export const hookChange = (act: string): Change => ({
  act,
  effect: "That can turn off the hook that stops a push hidden in a program.",
  instead: "For any other setting of git's, use `git config`.",
});

/** Text of a config file that bears on hooks: a section, or a line of ours. */
export const HOOK_TEXT: RegExp = /\[\s*(hook|include)|hookspath|gatehouse|pre-push|\benabled\b|\bevent\b/i;

/** What an edit tool would do to the check. `replacements` is undefined where the call does not show them. */
export function hookEditChange(
  path: string,
  replacements: () => Replacement[] | undefined,
  host: Host,
): Change | undefined {
  const hooks = host.ownFiles!.paths.filter(isGitHook);
  const change = hookChange("change the check inside git");
  if (checkFiles(hooks).some((file) => isInside(path, file))) return change;
  if (!configFiles(hooks, host).includes(path)) return undefined;
  const isSites = hooks.some((hook) => isInside(path, gitDirOf(hook)));
  // A site's own config holds the hook, so to replace all of it may drop the hook.
  const isRisky = replacements()?.some((one) =>
    HOOK_TEXT.test(`${one.old ?? ""}\n${one.new}`) ||
    (isSites && (one.old === undefined || /\btrue\b|\bcommand\b/.test(one.old)))
  ) ?? isSites;
  return isRisky ? change : undefined;
}
