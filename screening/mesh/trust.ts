import type { Host } from "../../core/lib/host.ts";
import { loadScreeningConfig } from "../config/mod.ts";

export const isEncrypted = ({ protocol }: URL): boolean => protocol === "tls:" || protocol === "wss:";

/** The owner's `ca_file`, if this broker has a certificate to check against it. */
export function brokerCaFile(broker: URL, host: Host): string | undefined {
  const file = isEncrypted(broker) ? loadScreeningConfig(host) : undefined;
  return file?.state === "loaded" ? file.value.caFile : undefined;
}
