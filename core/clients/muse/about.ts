import type { About } from "../lib/about.ts";

export const about: About = {
  failsOpen: [
    "The payload is over 256 KiB",
  ],
};
