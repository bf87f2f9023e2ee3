import type { About } from "../lib/about.ts";

export const about: About = {
  version: "2.1.358",
  failsOpen: [
    "Settings have `disableAllHooks`, or set `CLAUDE_CODE_SIMPLE` or `CLAUDE_CODE_SAFE_MODE`",
    "It is started with `--bare` or those variables",
    "Any setting has a value of the wrong type; it warns, and drops the whole file",
  ],
};
