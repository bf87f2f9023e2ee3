/** Whether a push may force or delete. Which refs, and whether that matters, is for the action guard to say. */
import type { Config } from "../../git/remotes.ts";
import type { GitCall } from "../lib/act.ts";
import { readPushArguments } from "./arguments.ts";

/** Git takes any unambiguous start of an option's name. */
const REWRITING = /^(-[fd]|--(force(-w.*)?|de.*|m.*|pru.*))$/;

const rewrites = ([key, value]: Config[number]): boolean =>
  /^remote\..+\.mirror$/.test(key) || (/^remote\..+\.push$/.test(key) && /^[+:]./.test(value));

export function mayRewrite({ words, overrides }: GitCall, config: Config = []): boolean {
  const { flags, refspecs, changesNothing } = readPushArguments(words);
  return !changesNothing && words[0].text !== "subtree" &&
    (flags.some((flag) => REWRITING.test(flag)) || refspecs.some(({ text }) => /^[+:]./.test(text)) ||
      [...config, ...overrides].some(rewrites));
}
