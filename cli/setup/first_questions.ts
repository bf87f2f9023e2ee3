/** What setup asks a newcomer who gave it no options. */
import type { Client } from "../../core/clients/lib/client.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { expandHome, resolve } from "../../core/lib/paths.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { DETECTORS } from "../../hooks/programs.ts";
import type { Dialogue } from "../lib/dialogue.ts";
import { withTilde } from "../lib/terminal.ts";
import { findServers } from "../mcp/mail_servers.ts";
import { type ConfigOptions, siteFolder } from "./config_edits.ts";
import { findSites } from "./find_sites.ts";
import { workspaceIn } from "./routing_edits.ts";

/** Of the sites that were found. The others can be typed. */
const MAX_OFFERED = 6;

export async function askForEach(found: readonly Client[], { confirm }: Dialogue): Promise<Client[]> {
  const chosen: Client[] = [];
  for (const client of found) if (await confirm(`Guard ${client.title}?`, true)) chosen.push(client);
  return chosen;
}

export async function askForClients(found: readonly Client[], dialogue: Dialogue): Promise<Client[]> {
  const titles = found.map(({ title }) => title).join(", ");
  dialogue.say(titles ? `Found ${titles}.` : "No client was found. Once you have one, run setup again.");
  const takesAll = found.length < 2 || await dialogue.confirm("Guard all of them?", true);
  return takesAll ? [...found] : await askForEach(found, dialogue);
}

/** Asks again after an answer that `read` refuses. Undefined once the answer is empty. */
function askFor<T>(question: string, read: (answer: string) => T, { ask, say }: Dialogue): T | undefined {
  for (let answer; (answer = ask(question));) {
    try {
      return read(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(`  ${error.message.replace(/^--site /, "")}`);
    }
  }
}

/** A folder that is dragged into a terminal comes with quotes or backslashes. */
const unquoted = (path: string): string => path.replace(/^(["'])(.*)\1$/, "$2").replace(/\\(?=[ '()&])/g, "");

async function askForSites(host: Pick<Host, "home">, dialogue: Dialogue): Promise<string[]> {
  dialogue.say("\nSites: you are asked before an agent pushes or deploys one.");
  const sites: string[] = [];
  for (const { path, sign } of (await findSites(Deno.cwd(), host)).slice(0, MAX_OFFERED)) {
    if (await dialogue.confirm(`Guard ${withTilde(path, host.home)} (${sign})?`, true)) sites.push(path);
  }
  while (true) {
    const question = `Folder of ${sites.length > 0 ? "another" : "a"} site (Enter for none):`;
    const site = askFor(question, (answer) => siteFolder(unquoted(answer), host), dialogue);
    if (site === undefined) return sites;
    sites.push(site);
  }
}

function askForWorkspace(
  question: string,
  { home }: Pick<Host, "home">,
  dialogue: Dialogue,
): string | undefined {
  const folder = askFor(question, (answer) => {
    const path = resolve(expandHome(unquoted(answer), home));
    if (!exists(path)) throw new Refusal(`There is no folder ${printable(path)}.`);
    return path;
  }, dialogue);
  return folder && askFor("The account's address:", (answer) => {
    try {
      workspaceIn(`${folder}=${answer}`);
    } catch {
      throw new Refusal("Expected one address, such as dana@acme.example.");
    }
    return `${folder}=${answer}`;
  }, dialogue);
}

function askForWorkspaces(clients: readonly Client[], host: Host, dialogue: Dialogue): string[] {
  dialogue.say("\nAccounts: if you have several, mail and invitations from a folder can be tied to one.");
  const found = findServers(clients, host).filter(({ looksLikeMail }) => looksLikeMail);
  if (found.length > 0) {
    dialogue.say(`Found mail or calendar in ${found.map(({ name }) => quoted(name)).join(", ")}.`);
  }
  const workspaces: string[] = [];
  while (true) {
    const question = workspaces.length > 0 ? "Another folder, for another account" : "That folder";
    const workspace = askForWorkspace(`${question} (Enter for none):`, host, dialogue);
    if (workspace === undefined) return workspaces;
    workspaces.push(workspace);
  }
}

async function askForHooks({ say, confirm }: Dialogue): Promise<string[]> {
  const recommended = DETECTORS.filter(({ isRecommended }) => isRecommended);
  const more = DETECTORS.length - recommended.length;
  say(`\nHooks catch an agent's bad habits. These speak up seldom, and \`--hook all\` adds ${more} more:`);
  for (const { summary } of recommended) say(`  - ${summary}`);
  return await confirm("Turn them on?", true) ? ["recommended"] : [];
}

export async function askForOptions(
  clients: readonly Client[],
  host: Host,
  dialogue: Dialogue,
): Promise<ConfigOptions> {
  const site = await askForSites(host, dialogue);
  return { site, workspace: askForWorkspaces(clients, host, dialogue), hook: await askForHooks(dialogue) };
}
