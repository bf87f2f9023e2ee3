import type { About } from "../lib/about.ts";

export const about: About = {
  failsOpen: [
    "The agent runs in the cloud, which does not load your hooks",
    "An MCP tool's name says nothing without its server's, as `create` or `execute` does",
  ],
};
