import type { Client } from "../../core/clients/lib/client.ts";
import { toolPrefix } from "../../core/clients/lib/tool_names.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { readKnownServer } from "../tools/known_servers.ts";
import { serverId } from "../tools/wrapped.ts";

/**
 * Whether a name that splits in several ways is that of a wrapped server's tool. Its start is not enough, since
 * `mail_home_read` may be another server's than `mail`'s. So the wrapper must have seen the server list that tool.
 */
export function isToolOf(server: string, tool: string, client: Client, host: UserEnv): boolean {
  const { servers, replaced } = client.mcp;
  const prefix = toolPrefix(client, server);
  if (!servers || !tool.startsWith(prefix)) return false;
  const { texts } = readKnownServer(serverId(client.name, [...servers.tables({})[0], server]), host);
  return Object.keys(texts).some((key) =>
    key.startsWith("tool ") && prefix + key.slice("tool ".length).replace(replaced, "_") === tool
  );
}
