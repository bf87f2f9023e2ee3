/** The commands that change the settings which decide whether git runs Gatehouse's check. */
import { HOOK_NAME } from "../../git/check.ts";
import { hasOption, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { pathFrom, programOf, type Word } from "../../shell/word.ts";
import { GIT_OPTIONS } from "../../shell/writes.ts";
import type { Kinds } from "../lib/act.ts";
import type { Machine } from "../lib/machine.ts";

const CONFIG_OPTIONS = "-f --file --type --default --comment --value";

/** The keys and sections that bear on the check. A hook with another name does not. */
const HOOK_KEY = new RegExp(
  String.raw`^(core\.hookspath|include(\.path)?|includeif\..*|hook\.(${HOOK_NAME}|pre-push)(\.\w+)?)$`,
  "is",
);
/** These mean a site's hook wherever they are set, such as in a worktree of it. */
const OUR_KEY = new RegExp(String.raw`^hook\.${HOOK_NAME}\b`, "i");

/** A key, and the repository or file that it is set for. With none, that is all of the user's. */
type Setting = readonly [key: string, place?: Word];

function byGitConfig({ words: [, ...args], cwd, env }: Invocation): Setting | undefined {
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
  if (hasOption(config, "--global", "--system")) return [key];
  const steps = [
    ...optionValues(git, "-C"),
    env.get("GIT_DIR") ?? [],
    ...optionValues(git, "--git-dir"),
    ...optionValues(config, "-f", "--file"),
  ];
  return [key, steps.flat().reduce((dir, step) => pathFrom(dir, step), cwd)];
}

/** Settings that every git below a program would get. The publish guard judges those of a push in plain sight. */
function byVariables({ cwd, env }: Invocation): Setting | undefined {
  if (!env.get("GIT_CONFIG_COUNT") && !env.get("GIT_CONFIG_PARAMETERS")) return undefined;
  const key = env.keys().filter((name) => /^GIT_CONFIG_(KEY_\d+|PARAMETERS)$/.test(name))
    .flatMap((name) => env.get(name)!.text.split(/['=\s]+/)).find((text) => HOOK_KEY.test(text));
  return key === undefined ? undefined : [key, cwd];
}

export function gitSetting(invocation: Invocation, machine: Machine): Kinds["manage"] | undefined {
  const [key, place] = (programOf(invocation.words[0]) === "git" ? byGitConfig : byVariables)(invocation) ??
    [];
  if (key === undefined) return undefined;
  const isAnywhere = !place || OUR_KEY.test(key);
  return {
    action: "set git",
    subject: key,
    repository: isAnywhere ? undefined : machine.target({ path: place, deep: false }, invocation.cwd),
  };
}
