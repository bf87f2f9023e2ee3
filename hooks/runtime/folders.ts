import type { Client } from "../../core/clients/lib/client.ts";
import { clientFolder } from "../../core/clients/lib/places.ts";
import { type Host, locate, type Place } from "../../core/lib/host.ts";
import type { Detector } from "./detector.ts";

export const SYNTHESIS_HOME: Place = { standard: "~/.synthesis", variable: "SYNTHESIS_HOME" };

export function logPath(name: string, client: Client, host: Host): string {
  return locate(
    { standard: `${clientFolder(client, host)}/${name}`, variable: client.logVariables?.[name] },
    host,
  );
}

export function stateFolderOf({ key, stateFolder }: Detector, host: Host): string | undefined {
  return stateFolder === false
    ? undefined
    : stateFolder?.(host) ?? `${host.home}/.synthesis/agent-guardrails/state/${key}`;
}
