/** Asks the owner, at a terminal, which account each mail connector acts as. */
import type { Client } from "../../core/clients/lib/client.ts";
import type { Host } from "../../core/lib/host.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { loadRoutingConfig, namedServers } from "../../guards/account_routing/config.ts";
import { ARGUMENT_PATH } from "../../guards/account_routing/connectors.ts";
import { isOneAddress } from "../../core/acts/lib/addresses.ts";
import { listsServer } from "../../guards/account_routing/lib/servers.ts";
import type { Dialogue } from "../lib/dialogue.ts";
import { findServers, type FoundServer } from "../mcp/mail_servers.ts";
import { type RoutingOptions, workspaceIn } from "./routing_edits.ts";

function askUntil(
  { ask, say }: Dialogue,
  question: string,
  isGood: (answer: string) => boolean,
  expected: string,
): string {
  while (true) {
    const answer = ask(question).trim();
    if (answer === "" || isGood(answer)) return answer;
    say(`  Expected ${expected}, or nothing.`);
  }
}

interface Bindings {
  readonly accounts: string[];
  readonly arguments: string[];
}

function askAboutServer(server: string, dialogue: Dialogue, bindings: Bindings): void {
  const isSeveral = (answer: string): boolean => /^"?several"?$/i.test(answer);
  const isAccount = (answer: string): boolean => isOneAddress(answer) && !answer.includes("=");
  const account = askUntil(
    dialogue,
    `${quoted(server)} is signed in as:`,
    (answer) => isSeveral(answer) || isAccount(answer),
    'an email address, "several"',
  );
  if (account === "") return;
  if (!isSeveral(account)) return void bindings.accounts.push(`${server}=${account}`);

  const isPath = (answer: string): boolean => ARGUMENT_PATH.test(answer);
  const argument = askUntil(
    dialogue,
    "  The argument that selects one:",
    isPath,
    "a name such as account_id",
  );
  if (argument === "") return;
  bindings.arguments.push(`${server}=${argument}`);
  dialogue.say("  If that takes nicknames or ids, give each as NICKNAME=ADDRESS. Enter ends the list.");
  const isPair = (answer: string): boolean => isAccount(/^[^=].*=(.*)$/.exec(answer)?.[1] ?? "");
  for (let pair; (pair = askUntil(dialogue, "  Nickname:", isPair, "work=dana@acme.example or the like"));) {
    bindings.accounts.push(`${server}=${pair}`);
  }
}

function showServers(clients: readonly Client[], servers: readonly FoundServer[], { say }: Dialogue): void {
  for (const client of clients) {
    const names = servers.filter((server) => server.clients.includes(client)).map(({ name }) =>
      printable(name)
    );
    if (names.length > 0) say(`MCP servers in ${client.title}: ${names.join(", ")}`);
  }
}

function mentionHosted(clients: readonly Client[], named: readonly string[], { say }: Dialogue): void {
  for (const { title, mcp: { hostedConnectors = [] } } of clients) {
    if (hostedConnectors.length === 0 || hostedConnectors.some((name) => listsServer(named, name))) continue;
    const option = `--bind-server ${shellWord(`${hostedConnectors[0]}=ADDRESS`)}`;
    say(
      `The connectors that come with ${title} are in none of its files.\n  If you use one, bind it with: ${option}`,
    );
  }
}

/** Whether a run of setup adds a workspace, or names nothing in particular to change. */
export function isAboutRouting(options: RoutingOptions): boolean {
  return options.workspace !== undefined ||
    Object.keys(options).every((name) => /^(client|form|compiler)$/.test(name));
}

/**
 * The options, with the owner's answers added. It asks nothing unless there is a workspace, in the config or among
 * the options, and nothing that either of them already says. It changes no file.
 */
export function askAboutRouting<T extends RoutingOptions>(
  options: T,
  clients: readonly Client[],
  host: Host,
  dialogue: Dialogue,
): T {
  const file = loadRoutingConfig(host);
  const config = file.state === "loaded" ? file.value : undefined;
  const accounts = new Set([
    ...(options.workspace ?? []).map((value) => workspaceIn(value).account),
    ...(config?.workspaces ?? []).flatMap((workspace) => "rules" in workspace ? workspace.rules.account : []),
  ]);
  if (accounts.size === 0) return options;

  const bindings = {
    accounts: [...options["bind-server"] ?? []],
    arguments: [...options["account-argument"] ?? []],
  };
  const given = [...bindings.accounts, ...bindings.arguments].map((value) => value.split("=")[0].trim());
  const named = [...config ? namedServers(config) : [], ...given];
  const servers = findServers(clients, host);
  const open = servers.filter(({ name, looksLikeMail }) =>
    looksLikeMail && !listsServer(named, name) && !name.includes("=")
  );
  if (open.length > 0 || options.workspace?.length) {
    dialogue.say("");
    showServers(clients, servers, dialogue);
    mentionHosted(clients, named, dialogue);
  }
  if (open.length > 0) {
    dialogue.say(
      "\nThese look like mail or calendar. For each, type the address that it is signed in as, or " +
        `"several" if each call selects an account. Enter skips one.\nYour workspaces use ${
          [...accounts].join(", ")
        }.`,
    );
  }
  for (const { name } of open) askAboutServer(name, dialogue, bindings);
  return { ...options, "bind-server": bindings.accounts, "account-argument": bindings.arguments };
}
