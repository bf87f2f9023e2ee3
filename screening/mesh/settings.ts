/** Where the mesh is. These are the adapter's own variables. Nothing here loads the NATS client. */
import { Refusal } from "../../core/lib/errors.ts";
import { entriesIn } from "../../core/lib/files.ts";
import type { Host, UserEnv } from "../../core/lib/host.ts";
import { expandHome, resolve } from "../../core/lib/paths.ts";
import { loadScreeningConfig } from "../config/mod.ts";
import { secureUrl } from "../model/address.ts";
import { stateFolder } from "../model/places.ts";

export const AGENT_ID = /^U[A-Z2-7]{55}$/;
export const MESH_VARIABLES = ["MESH_URL", "MESH_CREDS_FILE"] as const;
const PUBLIC_REGISTRAR = "https://naming.agentmesh.ai";

export function brokerUrl(host: UserEnv): URL {
  const given = host.env("MESH_URL")?.trim();
  if (!given) {
    const fix = "give it the broker's address, as in nats://127.0.0.1:4222";
    throw new Refusal(`the variable MESH_URL is not set; ${fix}`);
  }
  const url = URL.parse(given.includes("://") ? given : `nats://${given}`);
  if (!url?.hostname || !/^(nats|tls|wss?):$/.test(url.protocol)) {
    throw new Refusal("MESH_URL must be one nats://, tls://, ws:// or wss:// address");
  }
  if (url.username || url.password || url.search) {
    throw new Refusal("MESH_URL has a secret in it; name a credential file with MESH_CREDS_FILE instead");
  }
  return url;
}

export const isEncrypted = ({ protocol }: URL): boolean => protocol === "tls:" || protocol === "wss:";
export const isWebSocket = ({ protocol }: URL): boolean => protocol.startsWith("ws");

/** The owner's `ca_file`, if this broker has a certificate to check against it. */
export function brokerCaFile(broker: URL, host: Host): string | undefined {
  const file = isEncrypted(broker) ? loadScreeningConfig(host) : undefined;
  return file?.state === "loaded" ? file.value.caFile : undefined;
}

export function credentialsPath(host: UserEnv): string | undefined {
  const path = host.env("MESH_CREDS_FILE");
  return path && resolve(expandHome(path, host.home));
}

export const registrarUrl = (host: UserEnv): URL =>
  secureUrl(host.env("PAN_REGISTRAR") ?? PUBLIC_REGISTRAR, "PAN_REGISTRAR");

/** The descriptors of the rooms that this agent has made or joined. */
export const roomsFolder = (host: UserEnv): string => stateFolder("rooms", host);

export function roomFiles(host: UserEnv): string[] {
  const folder = roomsFolder(host);
  const entries = entriesIn(folder);
  return entries.filter(({ name }) => name.endsWith(".json")).map(({ name }) => `${folder}/${name}`);
}
