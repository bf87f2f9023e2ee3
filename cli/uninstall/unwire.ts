/** Takes Gatehouse out of the clients' settings, in every profile. */
import { CLIENTS } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import { installDir } from "../lib/machine.ts";
import { planWrapping } from "../mcp/wrapping.ts";
import { isWired } from "../settings/clients.ts";
import { type Change, distinctChanges } from "../settings/document.ts";
import { inEveryProfile } from "../settings/record.ts";
import { saveAll, wiringChanges } from "../setup/install.ts";

// The hooks go first. They leave out the wrapped servers, so one that was unwrapped before them would be screened by nothing.
const STEPS: readonly ((host: Host) => Change[])[] = [
  (host) => wiringChanges(CLIENTS.filter((client) => isWired(client, host)), [], host),
  (host) => planWrapping([], [], false, host).changes,
];

export function unwiringChanges(host: Host): Change[] {
  return distinctChanges(STEPS.flatMap((plan) => inEveryProfile(installDir(host), host).flatMap(plan)));
}

export function unwire(host: Host): void {
  // Each step is planned again, since one file may hold servers and hooks, or serve two profiles.
  for (const plan of STEPS) {
    for (const profile of inEveryProfile(installDir(host), host)) saveAll(plan(profile));
  }
}
