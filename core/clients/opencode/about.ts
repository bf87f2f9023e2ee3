import type { About } from "../lib/about.ts";

export const about: About = {
  version: "1.19.5",
  failsOpen: [
    "The plugin is missing or damaged; it says nothing",
    "It is started with `--pure`",
    "Another plugin changes a call after the guards have seen it",
  ],
};
