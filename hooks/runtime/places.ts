/** Where a hook keeps its log and its state. */
import type { Client } from "../../core/clients/lib/client.ts";
import { clientFolder } from "../../core/clients/lib/places.ts";
import { type Host, locate, type Place, type UserEnv } from "../../core/lib/host.ts";
import type { Detector } from "./detector.ts";

export const SYNTHESIS_HOME: Place = { standard: "~/.synthesis", variable: "SYNTHESIS_HOME" };

export function logPath(name: string, client: Client, host: UserEnv): string {
  const standard = `${clientFolder(client, host)}/${name}`;
  return locate({ standard, variable: client.logVariables?.[name] }, host);
}

export function stateFolderOf({ key, stateFolder }: Detector, host: Host): string | undefined {
  if (stateFolder === false) return undefined;
  return stateFolder?.(host) ?? `${host.home}/.synthesis/agent-guardrails/state/${key}`;
}
