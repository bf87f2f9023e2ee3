import type { Client } from "../../core/clients/lib/client.ts";
import { toolPrefix } from "../../core/clients/lib/tool_names.ts";
import { type Check, warned } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import { quoted } from "../../core/lib/text.ts";
import { loadRoutingConfig, namedServers } from "../../guards/account_routing/config.ts";
import { listsServer } from "../../guards/account_routing/lib/servers.ts";
import { serverFileOf, serversIn } from "../mcp/server_lists.ts";

/** Enough for the name of any tool that a guard knows. */
const TOOL_NAME_LENGTH = 30;

/** The guards know a tool by its name, so they can only guess at one whose name the client has cut short. */
function tooLong(names: readonly string[], client: Client, path: string): Check[] {
  const { longestName = Infinity } = client.mcp;
  const room = longestName - TOOL_NAME_LENGTH - toolPrefix(client, "").length;
  return names.filter(({ length }) => length > room).map((name) =>
    warned(
      `MCP server ${quoted(name)}`,
      `its name is so long that ${client.title} may cut its tools' names short, so that a read is taken for a send, and a deploy is missed`,
      `give it a name of at most ${room} characters in ${path}`,
    )
  );
}

/** Where nothing marks the end of a server's name, routing can tell two servers apart only if it knows both. */
function mistakable(names: readonly string[], client: Client, path: string, host: Host): Check[] {
  const file = loadRoutingConfig(host);
  const known = file.state === "loaded" && client.mcp.start === "" ? namedServers(file.value) : [];
  return names.filter((name) => !listsServer(known, name)).flatMap((name) => {
    const other = known.find((one) => toolPrefix(client, name).startsWith(toolPrefix(client, one)));
    if (other === undefined) return [];
    const detail = `in ${client.title}, a call to it may be taken for one to ${
      quoted(other)
    }, with that account`;
    return warned(
      `MCP server ${quoted(name)}`,
      detail,
      `bind it too with --bind-server, or rename it in ${path}`,
    );
  });
}

export function checkServerNames(client: Client, host: Host): Check[] {
  const { longestName, start } = client.mcp;
  const file = (longestName || start === "") && serverFileOf(client, host);
  if (!file) return [];
  const names = serversIn(client, host).map(({ name }) => name);
  return [...tooLong(names, client, file.path), ...mistakable(names, client, file.path, host)];
}
