import type { Client } from "../../core/clients/lib/client.ts";
import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import type { Host, UserEnv } from "../../core/lib/host.ts";
import { quoted } from "../../core/lib/text.ts";
import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { readKnownServer, summaryOf } from "../../screening/tools/known_servers.ts";
import { startScript, type WrappedServer } from "../../screening/tools/wrapped.ts";
import { localTime } from "../lib/time.ts";
import { frontScript } from "../mcp/scripts.ts";
import { serverFileOf, wrappedIn } from "../mcp/server_lists.ts";
import { planWrapping } from "../mcp/wrapping.ts";

function wrapperChecks(client: Client, host: Host, setup: string): Check[] {
  const plan = planWrapping([], [], true, host);
  const path = client.mcp.servers?.path(host);
  return wrappedIn(client, host).map((server) => {
    const name = `MCP server ${quoted(server.name)}`;
    const now = plan.servers.find(({ id }) => id === server.id);
    if (now === undefined) {
      const detail = `its entry in ${path} no longer runs the wrapper`;
      return failed(name, detail, `run \`${setup}\`, with \`--screen-mcp ${server.name}\` to wrap it again`);
    }
    const isWritten = [frontScript(server, host), startScript(server, host)]
      .every((file) => unlessAbsent(() => Deno.readTextFileSync(file)) === plan.files.get(file));
    const needsEdit = plan.changes.some(({ document }) => document.path === path);
    return isWritten && !needsEdit && JSON.stringify(now) === JSON.stringify(server)
      ? passed(name, "runs behind screening-mcp")
      : failed(name, `its scripts do not match ${path} and the screening config`, `run \`${setup}\``);
  });
}

/** The servers whose instructions or descriptions are not those that the owner last saw. */
function changeChecks(servers: readonly WrappedServer[], host: UserEnv, setup: string): Check[] {
  return servers.flatMap(({ id, name }) => {
    const { changes, wasDamaged } = readKnownServer(id, host);
    const last = changes.at(-1);
    if (!last && !wasDamaged) return [];
    const detail = last
      ? `changed on ${localTime(last.at).slice(0, 10)}: ${summaryOf(changes)}`
      : "the record of its descriptions was damaged, so a change may have gone unseen";
    const fix = `read the texts with \`gatehouse contacts changes ${id}\`, then run \`${setup} --screen-mcp ${
      shellWord(name)
    }\` to clear this`;
    return [warned(`MCP server ${quoted(name)}`, detail, fix)];
  });
}

/** How a client's MCP servers are screened. */
export function checkServers(client: Client, host: Host, setup: string): Check[] {
  if (!client.answers.withhold) {
    const detail = `${client.title} has no way to withhold a result, so only sends are screened`;
    return [warned("screening", detail, "read untrusted content in another client")];
  }
  try {
    const wrapped = wrappedIn(client, host);
    const others = (serverFileOf(client, host)?.entries() ?? []).filter(({ at }) =>
      !wrapped.some((server) => server.at.join("\0") === at.join("\0"))
    );
    const bare = others.filter((entry) => entry.fields.command);
    const checks = [...wrapperChecks(client, host, setup), ...changeChecks(wrapped, host, setup)];
    if (bare.length === 0 || client.mcp.withholdsErrors) return checks;
    const names = [...new Set(bare.map(({ name }) => name))].join(", ");
    const gap = `errors from ${names} reach the model unscreened, since a hook cannot hold them`;
    const fix = `run \`${setup} --screen-mcp NAME\` for each that reads outside content`;
    return [...checks, warned("MCP servers", gap, fix)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [failed("MCP servers", error.message, "correct that file")];
  }
}
