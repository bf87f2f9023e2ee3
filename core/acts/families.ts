import { CLIENTS } from "../clients/mod.ts";
import { CONFIG_FILES, STATE_DIR } from "../config/places.ts";
import { deploys } from "./deploy/mod.ts";
import { pages, workers } from "./deploy/wrangler.ts";
import { forgeCommands, forgeRequests } from "./forge/mod.ts";
import { gitPush } from "./git/mod.ts";
import type { Family } from "./lib/reading.ts";
import { mail } from "./mail/mod.ts";
import { network } from "./network/mod.ts";

export const FAMILIES: readonly Family[] = [
  gitPush,
  pages,
  workers,
  deploys,
  forgeCommands,
  forgeRequests,
  mail,
  network,
];

/** The variables that a reading takes from the client's environment, where it may. */
export const INHERITED_VARIABLES: readonly string[] = [
  "CDPATH",
  ...[...CONFIG_FILES, STATE_DIR].map(({ variable }) => variable!),
  ...FAMILIES.flatMap(({ inherits = [] }) => inherits),
];

/** Those, and the others that a command has without setting them. */
export const isAmbient = (name: string): boolean =>
  /^(HOME|PATH|(OLD)?PWD|npm_\w+)$/.test(name) || INHERITED_VARIABLES.includes(name) ||
  CLIENTS.some(({ home }) => home.variable === name);
