/** The tables and lists in docs/clients.md, from the clients' records. */
import { wrapped } from "../cli/lib/terminal.ts";
import { idleHooks } from "../cli/status/gaps.ts";
import type { Client } from "../core/clients/lib/client.ts";
import { CLIENTS } from "../core/clients/mod.ts";
import type { Host } from "../core/lib/host.ts";

type Columns = Record<string, (client: Client) => string>;

const GUARDS: Columns = {
  "`--client`": ({ name }) => `\`${name}\``,
  "Tested version": ({ testedVersion }) => testedVersion ?? "**Never run**",
  "[You answer](questions.md) by": ({ answers, keepsNoticesPrivate }) =>
    answers.ask ? "its dialog" : keepsNoticesPrivate ? "typing a code" : "`gatehouse review`",
  "[Check inside git](backstop.md)": ({ skipsHooksFolder, shellVariables }) =>
    !shellVariables.length ? "no" : skipsHooksFolder ? "from git 2.54" : "yes",
};

const SCREENING: Columns = {
  "[`screening-hook`](screening-clients.md) can hold": ({ answers, withholdsOnlyMcp, mcp }) => {
    if (!answers.withhold) return "sends";
    if (withholdsOnlyMcp) return "sends, MCP results";
    if (mcp.showsOnlyShortText) return "sends, results except images";
    return mcp.withholdsErrors ? "sends, results, MCP errors" : "sends, results";
  },
  "MCP servers can be wrapped": ({ mcp }) => mcp.servers ? "yes" : "no",
};

function table(columns: Columns): string {
  const titles = ["Client", ...Object.keys(columns)];
  const rows = CLIENTS.map((client) => [client.title, ...Object.values(columns).map((cell) => cell(client))]);
  return [titles, titles.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** An item of a Markdown list, wrapped. */
export const bullet = (text: string, indent: string = ""): string =>
  `${indent}- ${wrapped(text, 104).join(`\n${indent}  `)}`;

function settingsOf(client: Client, host: Host): string {
  const { name, title, settings, home } = client;
  const file = `[\`${settings.path(host).replace(host.home, "~")}\`](../hooks/${name}/)`;
  const moved = home.variable ? `, which \`${home.variable}\` moves` : "";
  const idle = idleHooks(client).map((name) => `\`${name}\``);
  const gaps = idle.length > 0 ? ` These hooks cannot run there: ${idle.join(", ")}.` : "";
  const one = client.sendsBackOneReason
    ? " If several hooks send a reply back, the agent hears only one."
    : "";
  return bullet(`**${title}:** ${file}${moved}.${gaps}${one}`);
}

function skipsOf(client: Client): string {
  const cases = [
    ...client.settings.failClosed ? [] : ["A guard is frozen from outside until its time-out"],
    ...client.failsOpen,
    ...client.mcp.longestName
      ? [
        `An MCP deploy tool's full name is over ${client.mcp.longestName} characters, and too little is left to tell`,
      ]
      : [],
  ];
  return [`- **${client.title}**`, ...cases.map((text) => bullet(`${text}.`, "  "))].join("\n");
}

const GENERATED = /(?<=<!-- deno-fmt-ignore-start -->\n\n)[^]*?(?=\n<!-- deno-fmt-ignore-end -->)/;

/** The page, with its generated part as the records have it. */
export function withClientsTable(page: string, host: Host): string {
  const parts = [
    table(GUARDS),
    table(SCREENING),
    "Setup writes to these files. Each links to an example.",
    CLIENTS.map((client) => settingsOf(client, host)).join("\n"),
    "## When a client skips the guards",
    'In these cases a call can run unchecked. Here "hook" is the client\'s word for an entry.',
    CLIENTS.map(skipsOf).join("\n"),
  ];
  return page.replace(GENERATED, () => `${parts.join("\n\n")}\n`);
}
