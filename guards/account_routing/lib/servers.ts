import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Connector } from "./rules.ts";

/** Clients replace punctuation in server names, so the owner may write either spelling. */
export const normalized = (server: string): string => server.replace(/[ -/:-@[-`{-~]/g, "_");

/** The one of `names` that stands for a server: its own name, else its family's. */
function nameFor(names: readonly string[], server: string | undefined): string | undefined {
  if (server === undefined) return undefined;
  const spellings = [server, ...CLIENTS.flatMap(({ mcp }) => mcp.familyOf?.(server) ?? [])].map(normalized);
  return spellings.flatMap((spelling) => names.filter((name) => normalized(name) === spelling))[0];
}

export function listsServer(names: readonly string[] | undefined, server: string | undefined): boolean {
  return nameFor(names ?? [], server) !== undefined;
}

/** The mail and calendar connectors that clients' makers host. None has an argument for the account. */
export const hostedConnectors = (): string[] => CLIENTS.flatMap(({ mcp }) => mcp.hostedConnectors ?? []);

export function connectorFor(
  connectors: readonly Connector[],
  server: string | undefined,
): Connector | undefined {
  const name = nameFor(connectors.map(({ name }) => name), server);
  return connectors.find((connector) => connector.name === name);
}
