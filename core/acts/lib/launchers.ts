import { JS_RUNNERS } from "../../shell/runners.ts";
import type { Invocation } from "../../shell/types.ts";
import { programOf, type Word } from "../../shell/word.ts";
import { isWrapper } from "../../shell/wrappers.ts";
import { listOf } from "./words.ts";

/** Programs that find a tool or give it its credentials, and then run it once. */
const LAUNCHERS = new Set([
  ...JS_RUNNERS,
  ...listOf(
    `deno corepack python py bundle uv uvx pipx poetry pdm pipenv hatch pixi conda mamba micromamba mise asdf nvm fnm
    volta nix devbox env cross-env dotenv dotenvx doppler op infisical aws-vault direnv sshpass sudo command timeout
    nice`,
  ),
]);

/** The words after which a launcher names its command. */
export const RUNS = /^(--|-m|run|exec|x|uvx)$/;

export const isLauncher = (program?: Word): boolean =>
  LAUNCHERS.has(programOf(program).replace(/[\d.]+$/, ""));

/** Of the names in one command. The next is taken to run, so that reading it counts towards the limits. */
export const MAX_STARTERS = 8;

/** Where a launcher's own words may end. An option that is not known may have taken the next word. */
export function launchedFrom(words: readonly Word[]): number[] {
  const dashes = words.findIndex(({ text }) => text === "--");
  const verb = isLauncher(words[0]) ? words.findIndex(({ text }) => text !== "-m" && RUNS.test(text)) : -1;
  if (verb < 0) {
    return dashes > 0 && words.slice(1, dashes).some(({ text }) => RUNS.test(text)) ? [dashes + 1] : [];
  }
  const starts: number[] = [];
  for (let at = verb + 1; at < words.length && starts.length < MAX_STARTERS; at++) {
    if (words[at].text.startsWith("-")) continue;
    starts.push(at);
    if (!/^-(?!-?$)[^=]*$/.test(words[at - 1].text)) break;
  }
  // An operand may come first, as in `aws-vault exec work -- COMMAND`.
  return dashes > verb && !starts.includes(dashes + 1) ? [...starts, dashes + 1] : starts;
}

/** Whether a command is taken to run for nothing but its name among another's arguments, as in `apt install zsh`. */
export function isOnlyNamed({ words, parent }: Invocation): boolean {
  return parent !== undefined && parent.words.includes(words[0]) && !isWrapper(programOf(parent.words[0])) &&
    launchedFrom(parent.words).length === 0;
}
