import type { Host } from "../../core/lib/host.ts";
import { readManifest } from "../build/manifest.ts";
import { installDir, machine } from "../lib/machine.ts";
import { readClientRecord } from "../settings/record.ts";

/** As the installed programs see it: running setup from a shell that lacks an override must not disarm them. */
export function installedMachine(): Host {
  const dir = installDir(machine());
  const entries = Object.values(readManifest(dir).programs);
  const merged = (key: "env" | "executables"): Record<string, string> =>
    Object.assign({}, ...entries.map(({ stamp }) => stamp[key]));
  return {
    ...machine(undefined, { ...merged("env"), ...readClientRecord(dir).profiles.at(-1) }),
    executables: merged("executables"),
    unattendedClients: readClientRecord(dir).unattended,
  };
}
