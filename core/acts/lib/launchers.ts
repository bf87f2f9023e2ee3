import { JS_RUNNERS } from "../../shell/runners.ts";
import { programOf, type Word } from "../../shell/word.ts";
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
