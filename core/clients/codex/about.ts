import type { About } from "../lib/about.ts";

export const about: About = {
  version: "0.177.3",
  failsOpen: [
    "`features.hooks` is false, the hook is off or untrusted, or `hooks.json` has a stray top-level key",
    "An MCP tool's full name is over 128 characters, since its end becomes a hash",
  ],
};
