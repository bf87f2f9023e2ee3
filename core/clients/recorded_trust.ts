import type { Host } from "../lib/host.ts";
import type { Client } from "./lib/client.ts";
import type { TrustReader } from "./lib/handlers.ts";
import { CLIENTS } from "./mod.ts";

const READERS: ReadonlyMap<string, (host: Host) => TrustReader> = new Map(
  await Promise.all(
    CLIENTS.filter(({ settings }) => settings.trustsByPosition).map(async ({ name }) =>
      [name, (await import(`./${name}/recorded_trust.ts`)).recordedTrust] as const
    ),
  ),
);

/** What the client's own files say of each hook. Undefined for a client that runs a hook without being told to trust it. */
export function recordedTrust({ name }: Client, host: Host): TrustReader | undefined {
  return READERS.get(name)?.(host);
}
