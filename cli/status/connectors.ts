/** Which account each mail connector acts as, for `status`. */
import type { Host } from "../../core/lib/host.ts";
import { firstOf } from "../../core/lib/text.ts";
import { loadRoutingConfig, type RoutingConfig } from "../../guards/account_routing/config.ts";
import { connectorFor, listsServer, normalized } from "../../guards/account_routing/lib/servers.ts";
import { findServers } from "../mcp/mail_servers.ts";
import { guardedClients } from "../settings/clients.ts";

const MAX_SHOWN = 8;

export interface ConnectorStatus {
  readonly name: string;
  /** Who it is signed in as; null if the config does not say. */
  readonly account: string | null;
  readonly account_argument?: string;
  /** The address for each nickname or id. */
  readonly accounts?: Readonly<Record<string, string>>;
}

function statusesOf(name: string, { connectors, workspaces }: RoutingConfig): ConnectorStatus[] {
  const rules = workspaces.flatMap((workspace) => "rules" in workspace ? workspace.rules : []);
  const known = [...rules.map((one) => one.connectors), connectors].flatMap((all) =>
    connectorFor(all, name) ?? []
  );
  if (known.length === 0) {
    return rules.every(({ exempt_servers }) => listsServer(exempt_servers, name))
      ? []
      : [{ name, account: null }];
  }
  const signedIn = new Set(known.flatMap(({ account }) => account ?? []));
  const [{ argument, accounts }] = known;
  return [...signedIn.size > 0 ? signedIn : [null]].map((account) => ({
    name,
    account,
    ...argument && { account_argument: argument },
    ...accounts.size > 0 && { accounts: Object.fromEntries(accounts) },
  }));
}

/** The connectors that the config binds, and those in the clients' settings that look like mail or calendar. */
export function connectorStatuses(host: Host): ConnectorStatus[] {
  const file = loadRoutingConfig(host);
  if (file.state !== "loaded" || file.value.workspaces.length === 0) return [];
  const all = [
    ...file.value.connectors.map(({ name }) => name),
    ...file.value.workspaces.flatMap((workspace) =>
      "rules" in workspace ? workspace.rules.connectors.map(({ name }) => name) : []
    ),
    ...findServers(guardedClients(host), host).filter(({ looksLikeMail }) => looksLikeMail).map(({ name }) =>
      name
    ),
  ];
  return [...Map.groupBy(all, normalized).values()].flatMap(([name]) => statusesOf(name, file.value));
}

function describe({ name, account, account_argument: argument, accounts = {} }: ConnectorStatus): string {
  const addresses = [...new Set([account ?? [], Object.values(accounts)].flat())];
  const choice = argument ? `whichever account its ${argument} names` : undefined;
  const all = Object.keys(accounts).length === 0 && choice ? [...addresses, choice] : addresses;
  return `${name} as ${all.join(" or ")}`;
}

export function connectorLines(connectors: readonly ConnectorStatus[], command: string): string[] {
  const isBound = ({ account, account_argument, accounts }: ConnectorStatus): boolean =>
    Boolean(account ?? account_argument ?? accounts);
  const bound = connectors.filter(isBound).map(describe);
  const unbound = connectors.filter((one) => !isBound(one)).map(({ name }) => name);
  return [
    ...bound.length > 0 ? [`Connectors: ${firstOf(bound, MAX_SHOWN)}.`] : [],
    ...unbound.length > 0
      ? [
        `No account is known for ${
          firstOf(unbound, MAX_SHOWN)
        }. To say which: ${command} setup --bind-server SERVER=ACCOUNT`,
      ]
      : [],
  ];
}
