import { readConfig } from "../../core/config/read.ts";
import type { Host, Place } from "../../core/lib/host.ts";

/** FNV-1a, which is enough to notice an edit. Loading a real hash would cost every call. */
export function fingerprintOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return `${text.length}-${hash >>> 0}`;
}

/** Undefined if the file cannot be read. */
export function textFingerprint(config: Place, host: Host): string | undefined {
  const file = readConfig(config, host, fingerprintOf);
  return file.state === "loaded" ? file.value : undefined;
}
