import type { About } from "../lib/about.ts";

export const about: About = {
  version: "0.24.4",
  failsOpen: [
    "Settings have `disableAllHooks`, or set `QWEN_CODE_SIMPLE` or `QWEN_CODE_SAFE_MODE`",
    "It is started with `--bare`, `--safe-mode` or those variables",
    "A `.env` file in the project, above it or in `~/.qwen` sets one of them",
  ],
};
