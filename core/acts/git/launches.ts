/** The git commands that run other commands. */
import type { Launch } from "../../shell/types.ts";
import { optionValues, splitArguments } from "../../shell/options.ts";
import type { Environment } from "../../shell/state.ts";
import { joinWords, literal, unknown } from "../../shell/word.ts";
import type { GitCall } from "../lib/act.ts";

export const LAUNCHING_GIT: readonly string[] = ["submodule", "for-each-repo", "rebase", "bisect"];

/** The call's repository and one-off config, as git hands them to the commands that it starts. */
export function childEnvironment({ location, overrides }: GitCall, inherited: Environment): Environment {
  let env = inherited;
  if (location?.gitDir) env = env.with("GIT_DIR", literal(location.gitDir));
  if (overrides.length > 0) env = env.with("GIT_CONFIG_COUNT", literal(String(overrides.length)));
  for (const [n, [key, value]] of overrides.entries()) {
    env = env.with(`GIT_CONFIG_KEY_${n}`, literal(key)).with(`GIT_CONFIG_VALUE_${n}`, literal(value));
  }
  return env;
}

export function gitLaunches({ dir, words: [verb, ...args] }: GitCall, env: Environment): Launch[] {
  const via = `git ${verb.text}`;
  const { operands } = splitArguments(args, { valued: "--config" });
  const elsewhere = unknown("/$_");
  if (verb.text === "for-each-repo") {
    return [{ words: [literal("git"), ...operands], cwd: elsewhere, env, via }];
  }
  if (verb.text === "bisect") {
    return operands[0]?.text === "run" ? [{ words: operands.slice(1), cwd: dir, env, via }] : [];
  }
  if (verb.text === "rebase") {
    const parsed = splitArguments(args, { valued: "-x --exec", anywhere: true });
    return optionValues(parsed, "-x", "--exec").map((script) => ({ script, cwd: dir, env, via }));
  }
  if (operands[0]?.text !== "foreach") return [];
  const script = joinWords(splitArguments(operands.slice(1), {}).operands, " ");
  return [{ script, cwd: elsewhere, env, via }];
}
