/** Runs git in one checkout. */
import { absolutePath } from "./operands.ts";
import type { Location } from "./protocol.ts";
import type { GitRun, RunGit } from "./run_git.ts";

/** Git's own options that make it look where a location says. */
export const optionsFor = ({ dir, gitDir, workTree }: Location): string[] => [
  "-C",
  absolutePath(dir),
  ...gitDir === undefined ? [] : [`--git-dir=${absolutePath(gitDir)}`],
  ...workTree === undefined ? [] : [`--work-tree=${absolutePath(workTree)}`],
];

export const LIST_FILTERS: readonly string[] = [
  "config",
  "--null",
  "--name-only",
  "--get-regexp",
  "^filter\\.",
];

/** `git status` would run a repository's clean filters. These settings turn off those that {@link LIST_FILTERS} gave. */
export const withoutFilters = (keys: GitRun): [string, string][] =>
  keys.expect(1).entries.map((key) => [key, key.endsWith(".required") ? "false" : ""]);

/** Git in a checkout, with the repository's filters turned off. */
export async function inCheckout(location: Location, run: RunGit): Promise<RunGit> {
  const at = optionsFor(location);
  const settings = withoutFilters(await run([...at, ...LIST_FILTERS]));
  return (args, lines) => run([...at, ...args], lines, { settings });
}
