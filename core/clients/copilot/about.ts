import type { About } from "../lib/about.ts";

export const about: About = {
  version: "1.0.102",
  failsOpen: [
    "A project's settings have `disableAllHooks`, or your `disabledHooks` lists the hook",
    "It is started with another settings folder than the one that setup wired",
  ],
};
