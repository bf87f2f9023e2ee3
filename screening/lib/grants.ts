import type { Host, UserEnv } from "../../core/lib/host.ts";
import { type Grants, mergeGrants } from "../../core/program/grants.ts";
import { isWanted, loadScreeningConfig } from "../config/mod.ts";
import { meshVariables, screenerGrants } from "../mesh/grants.ts";
import { roomFiles } from "../mesh/settings.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import { stateFolder } from "../model/places.ts";
import { authOf } from "../providers/dialects.ts";
import { grantsToReach } from "../providers/lib/client.ts";

function configOf(host: Host): ScreeningConfig | undefined {
  const file = loadScreeningConfig(host);
  return file.state === "loaded" && file.value.provider ? file.value : undefined;
}

export const isScreeningWanted = (host: Host): boolean => isWanted(loadScreeningConfig(host));
export const hasCallers = (host: Host): boolean => !!configOf(host)?.callers.length;
export const hasMeshProvider = (host: Host): boolean => isMesh(configOf(host)?.provider);
export const hasRooms = (host: Host): boolean => roomFiles(host).length > 0;

export function providerGrants(host: Host): Grants {
  const config = configOf(host);
  if (config === undefined) return {};
  if (isMesh(config.provider)) return screenerGrants(config.provider!, host);
  const { provider, caFile, credential } = config;
  return mergeGrants(
    grantsToReach(new URL(provider!)),
    { read: caFile ? [caFile] : [] },
    authOf(config)?.grants(credential!.variable, host, config) ?? {},
  );
}

export function doorGrants(host: UserEnv): Grants {
  const folders = [stateFolder("door", host), stateFolder("audit", host)];
  return { read: folders, write: folders };
}

export const socketGrants = (host: Host): Grants => mergeGrants(doorGrants(host), providerGrants(host));

/** The variables that say where things are. None holds a secret, so the build may remember them. */
export function providerVariables(host: Host): Record<string, string> {
  if (hasMeshProvider(host)) return meshVariables(host);
  const config = configOf(host);
  return (config && authOf(config)?.remembers?.(config.credential!.variable, host)) ?? {};
}

/** The variables that a client must pass on, since the build cannot remember them. */
export function secretVariables(host: Host): string[] {
  const [config, remembered] = [configOf(host), providerVariables(host)];
  const granted = config && authOf(config)?.grants(config.credential!.variable, host, config).env;
  return (granted ?? []).filter((name) => !(name in remembered));
}
