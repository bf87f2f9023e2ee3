import type { About } from "../lib/about.ts";

export const about: About = {
  version: "0.72.0",
  failsOpen: [
    "`hooksConfig.enabled` is false, or `hooksConfig.disabled` lists the hook",
    "The folder is not trusted",
  ],
};
