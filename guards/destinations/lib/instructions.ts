import { clientFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";

const found = new WeakMap<Host, string[]>();

/** The owner's own instructions. A project's are left out, since anybody may have written a checkout. */
export function instructionFiles(host: Host): string[] {
  if (!found.has(host)) {
    found.set(host, [`${host.home}/AGENTS.md`, ...clientFiles(CLIENTS, "instructions", host)]);
  }
  return found.get(host)!;
}
