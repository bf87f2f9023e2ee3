import { SCREENING_FILE } from "../../core/config/places.ts";
import { unlessRefused } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import { type Host, locate, type UserEnv } from "../../core/lib/host.ts";
import { type Grants, mergeGrants } from "../../core/program/grants.ts";
import { hostAndPort } from "../model/address.ts";
import { stateFolder } from "../model/places.ts";
import { grantsToReach } from "../providers/lib/client.ts";
import {
  AGENT_ID,
  brokerCaFile,
  brokerUrl,
  credentialsPath,
  isEncrypted,
  isWebSocket,
  MESH_VARIABLES,
  registrarUrl,
} from "./settings.ts";

/** Only a file that is there: the variable may hold a pasted secret. */
const credentialsFile = (host: UserEnv): string[] =>
  [credentialsPath(host) ?? []].flat().filter((path) => path.length < 1000 && exists(path));

/** An encrypted broker is checked against `ca_file`, which is in the config. */
function transportGrants(broker: URL, host: Host): Grants {
  const files = isEncrypted(broker) ? [locate(SCREENING_FILE, host), brokerCaFile(broker, host) ?? []] : [];
  return {
    ...isWebSocket(broker) ? grantsToReach(broker) : { net: [hostAndPort(broker)] },
    read: files.flat(),
  };
}

export function brokerGrants(host: Host): Grants {
  const [folder, broker] = [stateFolder("mesh", host), unlessRefused(() => brokerUrl(host))];
  return mergeGrants(
    { read: [folder, ...credentialsFile(host)], write: [folder], env: MESH_VARIABLES },
    broker ? transportGrants(broker, host) : {},
  );
}

/** An agent's id needs no registrar. */
export function screenerGrants(provider: string, host: Host): Grants {
  const isHandle = !AGENT_ID.test(provider.slice("mesh:".length));
  const registrar = isHandle && unlessRefused(() => registrarUrl(host));
  const own = registrar ? [grantsToReach(registrar), { env: ["PAN_REGISTRAR"] }] : [];
  return mergeGrants(brokerGrants(host), ...own);
}

export function meshVariables(host: UserEnv): Record<string, string> {
  const values = {
    MESH_URL: unlessRefused(() => brokerUrl(host))?.href,
    MESH_CREDS_FILE: credentialsFile(host)[0],
    PAN_REGISTRAR: host.env("PAN_REGISTRAR") && unlessRefused(() => registrarUrl(host))?.href,
  };
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value)) as Record<string, string>;
}
