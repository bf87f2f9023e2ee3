import { Refusal } from "../core/errors.ts";
import type { Host } from "../core/host.ts";
import { type Grants, mergeGrants } from "../core/program/grants.ts";
import { hostAndPort } from "./config/address.ts";
import { loadScreeningConfig, type ScreeningConfig } from "./config/mod.ts";
import { stateFolder } from "./places.ts";
import { GOOGLE_TOKEN_URL, keyFilePath, readKey } from "./providers/service_account.ts";

function configOf(host: Host): ScreeningConfig | undefined {
  const file = loadScreeningConfig(host);
  return file.state === "loaded" && file.value.provider ? file.value : undefined;
}

/** A key that is missing is left for the program to report when it needs it. */
function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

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
  const variable = configOf(host)?.serviceAccountEnv;
  // Only once it is known to be a path: the variable may hold a pasted token.
  return variable && unlessRefused(() => readKey(variable, host))
    ? { [variable]: keyFilePath(variable, host) }
    : {};
}
