/** The table in docs/clients.md, from the clients' records. */
import { idleHooks } from "../cli/status/gaps.ts";
import type { About } from "../core/clients/lib/about.ts";
import type { Client } from "../core/clients/lib/client.ts";
import { CLIENTS } from "../core/clients/mod.ts";
import type { Host } from "../core/lib/host.ts";

const ABOUT = new Map<Client, About>(
  await Promise.all(
    CLIENTS.map(async (client) =>
      [client, (await import(`../core/clients/${client.name}/about.ts`)).about] as const
    ),
  ),
);

const lines = (...all: (string | false | 0 | undefined)[]): string => all.filter(Boolean).join("<br>");

const COLUMNS: Record<string, (client: Client, host: Host) => string> = {
  "Client": (client) =>
    lines(
      `**${client.title}**`,
      `\`--client ${client.name}\``,
      client.tested ? `Run at ${ABOUT.get(client)!.version}` : "**Never run**",
    ),
  "Wired in": ({ name, settings, home }, host) =>
    lines(
      `[\`${settings.path(host).replace(host.home, "~")}\`](../hooks/${name}/)`,
      home.variable && `Moved by \`${home.variable}\``,
    ),
  "You approve a publish by": ({ answers }) =>
    answers.ask ? "its dialog" : answers.denyWithNotice ? "typing a code" : "`gatehouse approve`",
  "Git backstop": ({ skipsGitHooks, shellVariables }) =>
    skipsGitHooks || !shellVariables.length ? "no" : "yes",
  "Screening hook holds": ({ answers, withholdsOnlyMcp, mcp }) => {
    if (!answers.withhold) return "sends";
    if (withholdsOnlyMcp) return "sends, MCP results";
    if (mcp.showsOnlyShortText) return "sends, results but for images";
    return mcp.withholdsErrors ? "sends, results, MCP errors" : "sends, results";
  },
  "Screening wrapper": ({ mcp }) => mcp.servers ? "yes" : "no",
  "Hooks that run": (client, host) => {
    const idle = idleHooks(client, host).map(({ name }) => `\`${name}\``);
    return idle.length > 0 ? `all but ${idle.join(", ")}` : "all";
  },
  "A call can run unguarded when": (client) =>
    [
      ...client.settings.failClosed ? [] : ["A guard is frozen from outside until its time-out"],
      ...ABOUT.get(client)!.failsOpen,
      ...client.mcp.longestName
        ? [`An MCP tool's full name is over ${client.mcp.longestName} characters, and loses its end`]
        : [],
    ].map((line) => `${line}.`).join("<br>"),
};

const TABLE = /(?<=<!-- deno-fmt-ignore-start -->\n\n)[^]*?(?=\n<!-- deno-fmt-ignore-end -->)/;

/** The page, with its table as the records have it. */
export function withClientsTable(page: string, host: Host): string {
  const [titles, cells] = [Object.keys(COLUMNS), Object.values(COLUMNS)];
  const rows = [
    titles,
    titles.map(() => "---"),
    ...CLIENTS.map((client) => cells.map((cell) => cell(client, host))),
  ];
  return page.replace(TABLE, () => rows.map((row) => `| ${row.join(" | ")} |\n`).join(""));
}
