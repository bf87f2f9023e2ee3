/** The ways to take a site's `pre-push` hook out of git's path. */
import type { Host } from "../lib/host.ts";
import { dirname, followLinks, isInside, resolve } from "../lib/paths.ts";
import { hasOption, optionValues, splitArguments } from "../shell/options.ts";
import { mayTouch } from "../shell/possible_writes.ts";
import type { Invocation } from "../shell/types.ts";
import { pathFrom, programOf } from "../shell/word.ts";
import type { Write } from "../shell/writes.ts";
import type { Change } from "./changes.ts";

const GIT_OPTIONS = "-C -c --git-dir --work-tree --namespace --config-env";
const CONFIG_OPTIONS = "-f --file --type --default --comment --value";

export const isGitHook = (path: string): boolean => path.endsWith("/hooks/pre-push");
const gitDirOf = (hook: string): string => dirname(dirname(hook));

/** Unpacking or deleting in a checkout is everyday work, so only a write in the git directory counts. */
export function reachesHook({ path, deep }: Write, hooks: readonly string[], { links }: Host): boolean {
  const depth = followLinks(resolve("/", path.text), links).split("/").length;
  return hooks.some((hook) =>
    mayTouch({ path, deep: deep && depth >= gitDirOf(hook).split("/").length }, [hook], links)
  );
}

/** A `git config` that changes where a site's hooks are. */
export function hookConfigChange(
  { words: [program, ...args], cwd }: Invocation,
  hooks: readonly string[],
  { links }: Host,
): Change | undefined {
  if (programOf(program) !== "git" || hooks.length === 0) return undefined;
  const git = splitArguments(args, { valued: GIT_OPTIONS });
  if (git.operands[0]?.text !== "config") return undefined;
  const config = splitArguments(git.operands.slice(1), { valued: CONFIG_OPTIONS, anywhere: true });
  const words = [...config.options.map(([name]) => name), ...config.operands.map(({ text }) => text)];
  const key = words.find((word) => /^(core\.hookspath|include(\.path)?)$/i.test(word));
  const isRead = words.some((word) => /^(--)?get(-|$)/.test(word)) ||
    (config.operands.length === 1 && !words.some((word) => /^--(unset|remove)/.test(word)));
  if (key === undefined || isRead) return undefined;
  const place = [
    ...optionValues(git, "-C"),
    ...optionValues(git, "--git-dir"),
    ...optionValues(config, "-f", "--file"),
  ]
    .reduce((dir, step) => pathFrom(dir, step), cwd);
  const real = followLinks(resolve("/", place.text), links);
  const isInSite = !place.known ||
    hooks.some((hook) => isInside(real, gitDirOf(hook).replace(/\/\.git$/, "")));
  if (!isInSite && !(hasOption(config, "--global", "--system") && /^core/i.test(key))) return undefined;
  return {
    act: `change git's ${key} for a site`,
    effect: "That can turn off the hook that stops a push hidden in a program.",
  };
}
