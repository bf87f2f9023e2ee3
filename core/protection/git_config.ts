/** The shell commands that would take a site's check out of git's path. */
import type { Host } from "../lib/host.ts";
import { followLinks, isInside, resolve } from "../lib/paths.ts";
import { hasOption, optionValues, splitArguments } from "../shell/options.ts";
import { mayTouch } from "../shell/possible_writes.ts";
import type { Run } from "../acts/lib/act.ts";
import { pathFrom, programOf, type Word } from "../shell/word.ts";
import type { Write } from "../shell/writes.ts";
import type { Change } from "./changes.ts";
import { checkFiles, configFiles, gitDirOf, HOOK_NAME, hookChange } from "./git_hooks.ts";

const GIT_OPTIONS = "-C -c --git-dir --work-tree --namespace --config-env";
const CONFIG_OPTIONS = "-f --file --type --default --comment --value";

/** The keys and sections that bear on the check. A hook with another name does not. */
const HOOK_KEY = new RegExp(
  String.raw`^(core\.hookspath|include(\.path)?|includeif\..*|hook\.(${HOOK_NAME}|pre-push)(\.\w+)?)$`,
  "is",
);
/** They mean a site's hook wherever they are run, such as in a worktree of it. */
const OUR_KEY = new RegExp(String.raw`^hook\.${HOOK_NAME}\b`, "i");

/** Unpacking or deleting in a checkout is everyday work, so only a write in the git directory counts. */
export function reachesHook(
  { path, deep }: Omit<Write, "change">,
  hooks: readonly string[],
  host: Host,
): boolean {
  const depth = followLinks(resolve("/", path.text), host.links).split("/").length;
  return hooks.some((hook) => {
    const gitDir = gitDirOf(hook);
    const files = [
      ...checkFiles([hook]),
      ...configFiles([hook], host).filter((file) => isInside(file, gitDir)),
    ];
    return mayTouch({ path, deep: deep && depth >= gitDir.split("/").length }, files, host.links);
  });
}

function isInSite(place: Word, hooks: readonly string[], { links }: Host): boolean {
  const real = followLinks(resolve("/", place.text), links);
  return !place.known || hooks.some((hook) => isInside(real, gitDirOf(hook).replace(/\/\.git$/, "")));
}

function byGitConfig(
  { words: [, ...args], cwd, env }: Run,
  hooks: readonly string[],
  host: Host,
): Change | undefined {
  const git = splitArguments(args, { valued: GIT_OPTIONS });
  if (git.operands[0]?.text !== "config") return undefined;
  const config = splitArguments(git.operands.slice(1), { valued: CONFIG_OPTIONS, anywhere: true });
  const has = (pattern: RegExp): boolean => config.options.some(([name]) => pattern.test(name));
  const verb = /^(get|list|set|unset|edit|re(name|move)-section)$/.exec(config.operands[0]?.text)?.[0];
  const operands = config.operands.slice(verb ? 1 : 0);
  const action = verb ?? (has(/^(-e|--ed)/) ? "edit" : has(/^--ren/) ? "rename-section" : undefined);
  const isRead = action
    ? action === "get" || action === "list"
    : has(/^(--get|-l$|--list)/) || (operands.length < 2 && !has(/^--(uns|rem)/));
  const key = action === "edit" ? "config" : operands.slice(0, action === "rename-section" ? 2 : 1)
    .find(({ text, known }) => HOOK_KEY.test(text) || (!known && /^(hook\.|\$)/i.test(text)))?.text;
  if (key === undefined || isRead) return undefined;
  const gitDir = env.GIT_DIR;
  const place = [
    ...optionValues(git, "-C"),
    ...gitDir ? [gitDir] : [],
    ...optionValues(git, "--git-dir"),
    ...optionValues(config, "-f", "--file"),
  ].reduce((dir, step) => pathFrom(dir, step), cwd);
  const isUsers = hasOption(config, "--global", "--system") ||
    mayTouch({ path: place, deep: false }, configFiles(hooks, host), host.links);
  // A user's includes are mostly for an identity.
  const reaches = OUR_KEY.test(key) || (isUsers && !/^include/i.test(key)) ||
    (!hasOption(config, "--global", "--system") && isInSite(place, hooks, host));
  return reaches ? hookChange(`change git's ${key.slice(0, 100)} for a site`) : undefined;
}

/** Settings that every git below a program would get. Those of a push in plain sight are the gate's to judge. */
function byVariables(
  { words, cwd, env }: Run,
  hooks: readonly string[],
  host: Host,
): Change | undefined {
  if (words.length === 0 || env.GIT_CONFIG_COUNT === undefined && !env.GIT_CONFIG_PARAMETERS) {
    return undefined;
  }
  const key = Object.keys(env).filter((name) => /^GIT_CONFIG_(KEY_\d+|PARAMETERS)$/.test(name))
    .flatMap((name) => env[name].text.split(/['=\s]+/)).find((text) => HOOK_KEY.test(text));
  return key !== undefined && (OUR_KEY.test(key) || isInSite(cwd, hooks, host))
    ? hookChange(`run a program with git's ${key.slice(0, 100)} set`)
    : undefined;
}

/** A change to the settings that decide whether git runs the check. */
export function hookConfigChange(
  invocation: Run,
  hooks: readonly string[],
  host: Host,
): Change | undefined {
  if (hooks.length === 0) return undefined;
  const bySetting = programOf(invocation.words[0]) === "git" ? byGitConfig : byVariables;
  return bySetting(invocation, hooks, host);
}
