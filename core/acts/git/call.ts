import type { GitCall } from "../lib/act.ts";
import type { Invocation } from "../../shell/types.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import { joinWords, literal, pathFrom, programOf, type Word } from "../../shell/word.ts";
import { GIT_OPTIONS } from "../../shell/writes.ts";
import { LimitError } from "../../lib/errors.ts";
import { quoted } from "../../lib/text.ts";

const CONFIG_FILE_VARIABLES =
  "GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_PARAMETERS GIT_COMMON_DIR XDG_CONFIG_HOME".split(" ");
const MAX_OVERRIDES = 100;
/** The keys that decide where a push goes. */
export const ROUTING_KEY = /^(remotes?|url|branch|push|include|includeif)\./i;

export function configKey(key: string): string {
  return key.replace(/^[^.]*|\.[^.]*$/g, (part) => part.toLowerCase());
}

type Override = [key: string, value: Word | undefined];

function overridesOf({ env }: Invocation, pairs: readonly Word[], fromEnv: readonly Word[]): Override[] {
  const count = Math.max(Number(env.get("GIT_CONFIG_COUNT")?.text) || 0, 0);
  if (count + pairs.length + fromEnv.length > MAX_OVERRIDES) {
    throw new LimitError(
      `git is given more settings than the limit of ${MAX_OVERRIDES}; put them in its config`,
    );
  }
  const part = (name: string, n: number): Word | undefined => env.get(`GIT_CONFIG_${name}_${n}`);
  const halves = (word: Word): [string, Word] => {
    const [key] = word.text.split("=", 1);
    return [key, { ...word, text: word.text.slice(key.length + 1) }];
  };
  return [
    ...Array.from({ length: count }, (_, n): Override => [part("KEY", n)?.text ?? "$_", part("VALUE", n)]),
    ...pairs.map(halves),
    ...fromEnv.map(halves).map(([key, name]): Override => [key, env.get(name.text)]),
  ];
}

/** A variable that may give git a setting, though the command does not show that it does. */
function uncountedSetting({ env }: Invocation): string | undefined {
  const count = env.get("GIT_CONFIG_COUNT");
  if (count) return count.known ? undefined : "GIT_CONFIG_COUNT";
  // Some clients set the count themselves.
  return [...env.keys()].find((name) => /^GIT_CONFIG_(KEY|VALUE)_/.test(name) && env.get(name));
}

export function readGitCall(invocation: Invocation, home: string): GitCall {
  const { words: [program, ...args], env, cwd } = invocation;
  const dashed = /^git-(.+)/.exec(programOf(program))?.[1];
  const parsed = splitArguments(dashed ? [literal(dashed), ...args] : args, { valued: GIT_OPTIONS });
  const steps = [cwd, ...optionValues(parsed, "-C")];
  const dir = joinWords(steps.slice(Math.max(0, steps.findLastIndex(({ text }) => text[0] === "/"))), "/");
  const pathIn = (flag: string, variable: string): Word | undefined => {
    const path = optionValue(parsed, flag) ?? env.get(variable);
    return path && pathFrom(dir, path);
  };
  const [gitDir, workTree] = [pathIn("--git-dir", "GIT_DIR"), pathIn("--work-tree", "GIT_WORK_TREE")];
  const overrides = overridesOf(invocation, optionValues(parsed, "-c"), optionValues(parsed, "--config-env"));

  const unknownPath = [dir, gitDir, workTree].find((path) => path && !path.known);
  const unknownKey = overrides.find(([key, value]) =>
    /^include|\$/i.test(key) || (ROUTING_KEY.test(key) && !value?.known)
  );
  const variable =
    CONFIG_FILE_VARIABLES.find((name) => ![undefined, "/dev/null"].includes(env.get(name)?.text)) ??
      uncountedSetting(invocation) ??
      ((env.get("HOME")?.text ?? home) === home ? undefined : "HOME");
  const doubt = unknownPath
    ? "its directory is not known until it runs"
    : unknownKey
    ? `it sets git's ${quoted(unknownKey[0])}`
    : variable && `it runs with ${variable} set`;
  return {
    dir,
    doubt,
    unseenConfig: variable ??
      overrides.find(([key, value]) => /^include|\$/i.test(key) || (/^alias\./i.test(key) && !value?.known))
        ?.[0],
    location: doubt ? undefined : { dir: dir.text, gitDir: gitDir?.text, workTree: workTree?.text },
    overrides: overrides.map(([key, value]) => [configKey(key), value?.text ?? ""]),
    words: hasOption(parsed, "--help", "-h", "--version", "-v") ? [] : parsed.operands,
  };
}
