/** The MCP servers in the clients' settings, and which of them look like mail or calendar. */
import type { Client } from "../../core/clients/lib/client.ts";
import type { Host } from "../../core/lib/host.ts";
import { stringsIn } from "../../core/lib/json.ts";
import { normalized } from "../../guards/account_routing/lib/servers.ts";
import { type ServerEntry, serversIn } from "./server_lists.ts";

const MAIL_OR_CALENDAR =
  /mail|calend|caldav|gcal|outlook|smtp|imap|jmap|sendgrid|postmark|resend|brevo|superhuman|(ms?|office|microsoft).?365|microsoft.?(mcp|graph)|google.?(workspace|drive)|gdrive|g.?suite|workspace.?mcp|apple.?mcp|icloud|zoho|composio|zapier|pipedream/i;

export interface FoundServer {
  readonly name: string;
  readonly clients: readonly Client[];
  readonly looksLikeMail: boolean;
}

function looksLikeMail({ name, fields: { command, args, url, httpUrl } }: ServerEntry): boolean {
  return stringsIn([name, command, args, url, httpUrl]).some((text) => MAIL_OR_CALENDAR.test(text));
}

/** Each server once, however many clients have it. */
export function findServers(clients: readonly Client[], host: Host): FoundServer[] {
  const entries = clients.flatMap((client) => serversIn(client, host).map((entry) => ({ client, entry })));
  return [...Map.groupBy(entries, ({ entry }) => normalized(entry.name)).values()].map((same) => ({
    name: same[0].entry.name,
    clients: [...new Set(same.map(({ client }) => client))],
    looksLikeMail: same.some(({ entry }) => looksLikeMail(entry)),
  }));
}
