import type { ConfigEntry, Location } from "../../../../core/git/reader/protocol.ts";
import type { Invocation } from "../../../../core/shell/types.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../../../core/shell/options.ts";
import { literal, pathFrom, programOf, type Word } from "../../../../core/shell/word.ts";
import { quoted } from "../../../../core/lib/text.ts";

/** A run of git, with its global options and environment worked out. */
export interface GitCall {
  readonly dir: Word;
  /** Undefined, with the `doubt` that says why, if the repository cannot be told. */
  readonly location?: Location;
  readonly doubt?: string;
  /** Config given for this run only. */
  readonly overrides: readonly ConfigEntry[];
  /** The subcommand and its arguments. */
  readonly words: readonly Word[];
}

const VALUED = "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source";
const CONFIG_FILE_VARIABLES = [
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_SYSTEM",
  "GIT_CONFIG_PARAMETERS",
  "GIT_COMMON_DIR",
  "XDG_CONFIG_HOME",
];
/** The keys that decide where a push goes. */
export const ROUTING_KEY = /^(remote|url|branch|push|include|includeif)\./i;

export function configKey(key: string): string {
  return key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}

function overridesOf(
  { env }: Invocation,
  pairs: readonly Word[],
  fromEnv: readonly Word[],
): [string, Word | undefined][] {
  const count = Math.min(Number(env.get("GIT_CONFIG_COUNT")?.text) || 0, 100);
  const halves = (word: Word): [string, Word] => {
    const [key] = word.text.split("=", 1);
    return [key, { ...word, text: word.text.slice(key.length + 1) }];
  };
  return [
    ...Array.from(
      { length: count },
      (
        _,
        n,
      ): [string, Word | undefined] => [
        env.get(`GIT_CONFIG_KEY_${n}`)?.text ?? "$_",
        env.get(`GIT_CONFIG_VALUE_${n}`),
      ],
    ),
    ...pairs.map(halves),
    ...fromEnv.map(halves).map(([key, name]): [string, Word | undefined] => [key, env.get(name.text)]),
  ];
}

export function readGitCall(invocation: Invocation, home: string): GitCall {
  const { words: [program, ...args], env, cwd } = invocation;
  const dashed = /^git-(.+)/.exec(programOf(program))?.[1];
  const parsed = splitArguments(dashed ? [literal(dashed), ...args] : args, { valued: VALUED });
  const dir = optionValues(parsed, "-C").reduce(pathFrom, cwd);
  const [gitDir, workTree] = [["--git-dir", "GIT_DIR"], ["--work-tree", "GIT_WORK_TREE"]].map(
    ([flag, name]) => {
      const path = optionValue(parsed, flag) ?? env.get(name);
      return path && pathFrom(dir, path);
    },
  );
  const overrides = overridesOf(invocation, optionValues(parsed, "-c"), optionValues(parsed, "--config-env"));

  const unknownPath = [dir, gitDir, workTree].find((path) => path && !path.known);
  const unknownKey = overrides.find(([key, value]) =>
    /^include|\$/i.test(key) || (ROUTING_KEY.test(key) && !value?.known)
  );
  const variable =
    CONFIG_FILE_VARIABLES.find((name) => ![undefined, "/dev/null"].includes(env.get(name)?.text)) ??
      ((env.get("HOME")?.text ?? home) === home ? undefined : "HOME");
  const doubt = unknownPath
    ? "its directory is not known until it runs"
    : unknownKey
    ? `it sets git's ${quoted(unknownKey[0])}`
    : variable && `it runs with ${variable} set`;
  return {
    dir,
    doubt,
    location: doubt ? undefined : { dir: dir.text, gitDir: gitDir?.text, workTree: workTree?.text },
    overrides: overrides.map(([key, value]) => [configKey(key), value?.text ?? ""]),
    words: hasOption(parsed, "--help", "-h", "--version", "-v") ? [] : parsed.operands,
  };
}
