/** The files that are the owner's to change, for a program that setup did not tell of them all. */
import { CONFIG_FILES, ledgerPaths, SITES_FILE, STATE_DIR } from "../config/places.ts";
import { type Host, locate, type Place } from "../lib/host.ts";
import { followLinks } from "../lib/paths.ts";

/** The installed programs and every config file. */
export const programsAndConfigs = (host: Host): string[] => [
  `${host.home}/.gatehouse`,
  ...CONFIG_FILES.map((file) => locate(file, host)),
];

/** The values of the variables that have moved these places. */
export function variablesOf(places: readonly Place[], host: Host): Record<string, string> {
  const moved = places.filter(({ variable }) => variable && host.env(variable));
  return Object.fromEntries(
    moved.map((place) => [place.variable, locate({ ...place, variableNamesFolder: false }, host)]),
  );
}

/** The host with these paths as Gatehouse's own, unless its build knew more. */
export function protecting(paths: readonly string[], places: readonly Place[], host: Host): Host {
  if (host.ownFiles) return host;
  const spellings = new Set(paths.flatMap((path) => [followLinks(path, host.links), path]));
  return { ...host, ownFiles: { paths: [...spellings], settings: {}, variables: variablesOf(places, host) } };
}

export const protectingLedger = (host: Host): Host =>
  protecting([locate(SITES_FILE, host), ...Object.values(ledgerPaths(host))], [SITES_FILE, STATE_DIR], host);
