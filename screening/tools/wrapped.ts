/** Setup's record of the MCP servers that it has put behind `screening-mcp`. */
import * as z from "../../core/deps/zod.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { type ConfigSource, readConfig } from "../../core/config/read.ts";
import { validate } from "../../core/config/validate.ts";
import { sha256 } from "../../core/lib/digest.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";

const names = z.array(z.string());
const server = z.object({
  /** Names its scripts. */
  id: z.string(),
  client: z.string(),
  name: z.string(),
  /** Where its entry is in the client's file. */
  at: names,
  /** The entry's own command, for its start script and for uninstall. */
  command: z.string(),
  /** Variables that the entry was made to pass on, which the server itself must not get. */
  added: names,
  /** Other servers whose tools' names start as this one's do. */
  lookalikes: names,
});

export type WrappedServer = z.infer<typeof server>;

/** The id of the server whose entry is at these keys of a client's file. */
export function serverId(client: string, at: readonly string[]): string {
  const name = at.at(-1)!;
  const isPlain = /^[\w.-]+$/.test(name) && at.length === 2;
  const hashed = `${name.replace(/[^\w.-]/g, "_")}-${sha256(JSON.stringify(at)).slice(0, 8)}`;
  return `${client}-${isPlain ? name : hashed}`;
}

export const serversFolder = ({ home }: Pick<Host, "home">): string =>
  `${home}/.gatehouse/bin/screening-mcp-servers`;
export const recordPath = (host: Pick<Host, "home">): string => `${serversFolder(host)}/servers.json`;
export const startScript = ({ id }: WrappedServer, host: Pick<Host, "home">): string =>
  `${serversFolder(host)}/${id}.start`;

export function wrappedServers(host: ConfigSource): WrappedServer[] {
  const schema = z.object({ version: z.literal(1), servers: z.array(server) });
  const file = readConfig({ standard: recordPath(host) }, host, (text) => validate(schema, parseJsonc(text)));
  if (file.state === "broken") {
    throw new Refusal(`${file.problem}. It holds the wrapped servers' own commands, so restore it.`);
  }
  return file.state === "loaded" ? file.value.servers : [];
}
