/** Whether a push may force or delete. Which refs, and whether that matters, is for the action guard to say. */
import type { Config } from "../../git/remotes.ts";
import { dirname, resolve } from "../../lib/paths.ts";
import { literal } from "../../shell/word.ts";
import type { GitCall } from "../lib/act.ts";
import type { Machine } from "../lib/machine.ts";
import { readPushArguments } from "./arguments.ts";

/** Git takes any unambiguous start of an option's name. */
const REWRITING = /^(-[fd]|--(force(-w.*)?|de.*|m.*|pru.*))$/;

const rewrites = ([key, value]: Config[number]): boolean =>
  /^remote\..+\.mirror$/.test(key) || (/^remote\..+\.push$/.test(key) && /^[+:]./.test(value));

/** Few configs make a push force, so git is asked only if the usual files may say so, or name others. */
function configOf({ location }: GitCall, machine: Machine): Config {
  if (location === undefined) return [];
  if (!machine.mayRead(location.dir)) return machine.inspect(location)?.config ?? [];
  const { home } = machine.host;
  let root = resolve(location.dir);
  while (root !== "/" && !machine.exists(literal(`${root}/.git`))) root = dirname(root);
  const own = machine.readText(`${location.gitDir ?? `${root}/.git`}/config`);
  const texts = [
    own,
    ...[".gitconfig", ".config/git/config"].map((name) => machine.readText(`${home}/${name}`)),
  ];
  const isPlain = own !== undefined && !/mirror|\bpush\s*=|\[include/i.test(texts.join("\n"));
  return isPlain ? [] : machine.inspect(location)?.config ?? [];
}

export function mayRewrite(git: GitCall, machine: Machine): boolean {
  const { words, overrides } = git;
  const { flags, refspecs, changesNothing } = readPushArguments(words);
  return !changesNothing && words[0].text !== "subtree" &&
    (flags.some((flag) => REWRITING.test(flag)) || refspecs.some(({ text }) => /^[+:]./.test(text)) ||
      [...configOf(git, machine), ...overrides].some(rewrites));
}
