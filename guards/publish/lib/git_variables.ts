/** Inherited variables that point git at another repository or config than the facts describe. */
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { UserEnv } from "../../../core/lib/host.ts";

const PLACES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR"];
const COUNT = "GIT_CONFIG_COUNT";
const CLIENTS_SETTINGS = CLIENTS.flatMap(({ gitSettings = [] }) => gitSettings);
const KEYS = CLIENTS_SETTINGS.map((_, index) => `GIT_CONFIG_KEY_${index}`);

/** All that {@link inheritedGitVariable} reads. */
export const GIT_VARIABLES: readonly string[] = [...PLACES, COUNT, ...KEYS];

/** The first that is set, but for the settings that a client itself gives git. */
export function inheritedGitVariable(host: UserEnv): string | undefined {
  const count = Number(host.env(COUNT));
  const isClients = count > 0 && count <= KEYS.length &&
    KEYS.slice(0, count).every((key) => CLIENTS_SETTINGS.includes(host.env(key) ?? ""));
  return [...PLACES, ...isClients ? [] : [COUNT]].find((name) => host.env(name));
}
