import { unlessRefused } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { type Grants, mergeGrants } from "../../core/program/grants.ts";
import { isWanted, loadScreeningConfig } from "../config/mod.ts";
import { meshVariables, screenerGrants } from "../mesh/grants.ts";
import { roomFiles } from "../mesh/settings.ts";
import { hostAndPort } from "../model/address.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import { stateFolder } from "../model/places.ts";
import { GOOGLE_TOKEN_URL, keyFilePath, readKey } from "../providers/model_armor/service_account.ts";

function configOf(host: Host): ScreeningConfig | undefined {
  const file = loadScreeningConfig(host);
  return file.state === "loaded" && file.value.provider ? file.value : undefined;
}

export const isScreeningWanted = (host: Host): boolean => isWanted(loadScreeningConfig(host));
export const hasCallers = (host: Host): boolean => !!configOf(host)?.callers.length;
export const hasMeshProvider = (host: Host): boolean => isMesh(configOf(host)?.provider);
export const hasRooms = (host: Host): boolean => roomFiles(host).length > 0;

/** A key that is missing is left for the program to report when it needs it. */
function serviceAccountGrants(variable: string, host: Host): Grants {
  const key = unlessRefused(() => readKey(variable, host));
  const tokens = stateFolder("tokens", host);
  return {
    read: [tokens, ...key ? [keyFilePath(variable, host)] : []],
    write: [tokens],
    net: [hostAndPort(key?.tokenUrl ?? new URL(GOOGLE_TOKEN_URL))],
    env: [variable],
  };
}

export function providerGrants(host: Host): Grants {
  const config = configOf(host);
  if (config === undefined) return {};
  if (isMesh(config.provider)) return screenerGrants(config.provider!, host);
  const { provider, caFile, credentialEnv, serviceAccountEnv } = config;
  return mergeGrants(
    {
      net: [hostAndPort(new URL(provider!))],
      read: caFile ? [caFile] : [],
      env: credentialEnv ? [credentialEnv] : [],
    },
    serviceAccountEnv ? serviceAccountGrants(serviceAccountEnv, host) : {},
  );
}

export function doorGrants(host: Host): Grants {
  const folders = [stateFolder("door", host), stateFolder("audit", host)];
  return { read: folders, write: folders };
}

export const socketGrants = (host: Host): Grants => mergeGrants(doorGrants(host), providerGrants(host));

/** The variables that say where things are. None holds a secret, so the build may remember them. */
export function providerVariables(host: Host): Record<string, string> {
  if (hasMeshProvider(host)) return meshVariables(host);
  const variable = configOf(host)?.serviceAccountEnv;
  // Only once it is known to be a path: the variable may hold a pasted token.
  return variable && unlessRefused(() => readKey(variable, host))
    ? { [variable]: keyFilePath(variable, host) }
    : {};
}
