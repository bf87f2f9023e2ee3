import { ALWAYS_GATED, snakeCase } from "../../core/acts/tools/known_tools.ts";
import { everySplit } from "../../core/acts/tools/mod.ts";
import type { ToolName } from "../../core/clients/lib/event.ts";
import { listsServer, normalized } from "./lib/servers.ts";

/** A member of a family of servers may be spelt `family__member_tool` as well as `family__member__tool`. */
function withMember({ server, name }: Required<ToolName>, servers: readonly string[]): ToolName {
  const joined = normalized(`${server}__${name}`);
  const members = servers.filter((one) =>
    one.length > server.length + 2 && joined.startsWith(`${normalized(one)}_`)
  );
  return { server: members.sort((a, b) => b.length - a.length)[0] ?? server, name };
}

/**
 * Which server a call goes to, and its tool there. Where the client leaves that open, the longest of the owner's
 * `servers` that fits is taken, unless a known tool's name starts later: `work_home_send_email` is not `work`'s.
 */
export function whichServer(given: readonly ToolName[], servers: readonly string[]): ToolName {
  const readings = everySplit(given);
  const [{ server, name }] = readings;
  if (server === "") return { name };
  if (server !== undefined && readings.length === 1) return withMember({ server, name }, servers);
  const configured = readings.findLastIndex((one) => listsServer(servers, one.server));
  // A number that comes first is the end of a server's name, as in `work-2`.
  const known = readings.findIndex((one) =>
    /^[a-z]/i.test(one.name) && ALWAYS_GATED.has(snakeCase(one.name))
  );
  // With no marker and none of the owner's servers, this may be a client's own tool.
  if (server === undefined && (configured < 0 || configured < known)) return readings[0];
  return readings[Math.max(configured, known, 0)];
}
