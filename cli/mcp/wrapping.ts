/** Puts MCP servers behind `screening-mcp`, keeps them so, and takes them out again. Only an entry's command changes. */
import type { Client, ServerList } from "../../core/clients/lib/client.ts";
import { toolPrefix } from "../../core/clients/lib/tool_names.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { prettyJson, stringsIn, textOf } from "../../core/lib/json.ts";
import { didYouMean } from "../../core/lib/suggest.ts";
import { quoted } from "../../core/lib/text.ts";
import { secretVariables } from "../../screening/lib/grants.ts";
import {
  recordPath,
  serverId,
  serversFolder,
  startScript,
  type WrappedServer,
} from "../../screening/tools/wrapped.ts";
import { writeIfChanged } from "../lib/write.ts";
import { type Change, proposeEdit } from "../settings/document.ts";
import { frontScript, frontText, startText } from "./scripts.ts";
import { type ServerEntry, serverFileOf, wrappedIn } from "./server_lists.ts";

export interface Wrapping {
  readonly servers: WrappedServer[];
  /** The record and the scripts, by path. */
  readonly files: Map<string, string>;
  readonly changes: Change[];
}

/** The variables that the wrapper and the start script need, which this client would keep from them. */
function neededVariables({ passes, expands }: ServerList, words: readonly string[], host: Host): string[] {
  if (!passes) return [];
  const uses = expands ? words.flatMap((word) => [...word.matchAll(expands)]) : [];
  const expanded = uses.map(([, name]) => name).filter((name) => name !== "HOME" && name !== "PATH");
  return [...new Set([...secretVariables(host), ...expanded])];
}

/** Why a server cannot be wrapped, if it cannot. */
function obstacleTo(
  { name, fields: { env, args } }: ServerEntry,
  command: string | undefined,
  host: Pick<Host, "home">,
): string | undefined {
  const server = quoted(name);
  if (command === undefined) {
    return `${server} is reached by URL, and only a server that the client starts can be wrapped. The hook screens it.`;
  }
  if (command.startsWith(serversFolder(host))) {
    return `${server} runs a wrapper of which there is no record; put its own command back.`;
  }
  if (stringsIn([command, args]).some((word) => word.includes("{file:"))) {
    return `${server} takes an argument from a file, which only the client can fill in. The hook screens it.`;
  }
  const odd = Object.keys(env ?? {}).find((variable) => !/^[a-z_]\w*$/i.test(variable));
  return odd &&
    `${server} has the variable ${
      quoted(odd)
    }, and a shell script cannot hand on such a name. The hook screens it.`;
}

function planClient(
  client: Client,
  names: readonly string[],
  isScreening: boolean,
  host: Host,
  plan: Wrapping,
  obstacles: Map<string, string>,
): void {
  const file = serverFileOf(client, host);
  const recorded = wrappedIn(client, host);
  if (file === undefined || recorded.length + names.length === 0) return;
  plan.changes.push(...proposeEdit(file.path, (text) => {
    const entries = file.entries(text);
    for (const entry of entries) {
      const { name, at, fields } = entry;
      // An entry whose command the owner has replaced is theirs again, and the hook covers it.
      const old = recorded.find((server) => frontScript(server, host) === fields.command);
      const command = old?.command ?? textOf(fields.command);
      if (old && !isScreening) {
        text = file.setPassed(file.set(text, entry, "command", old.command), entry, [], old.added);
      }
      if (!isScreening || !(old || names.includes(name))) continue;
      const obstacle = obstacleTo(entry, command, host);
      if (obstacle && old) throw new Refusal(obstacle);
      if (obstacle || command === undefined) {
        // Another client, or another project, may have a server of this name that can be wrapped.
        obstacles.set(name, obstacle!);
        continue;
      }
      const args = stringsIn(fields.args);
      const own = file.passed(entry).filter((variable) => !old?.added.includes(variable));
      const needed = neededVariables(file.list, [command, ...args], host);
      const added = needed.filter((variable) => !own.includes(variable));
      const lookalikes = entries.map((other) => other.name).filter((other) =>
        toolPrefix(client, other) !== toolPrefix(client, name) &&
        toolPrefix(client, other).startsWith(toolPrefix(client, name))
      );
      const server = {
        id: serverId(client.name, at),
        client: client.name,
        name,
        at,
        command,
        added,
        lookalikes,
      };
      const front = frontScript(server, host);
      if (fields.command !== front) text = file.set(text, entry, "command", front);
      text = file.setPassed(text, entry, added, old?.added ?? []);
      plan.servers.push(server);
      plan.files.set(front, frontText(server, args, file.list.expands, host));
      plan.files.set(startScript(server, host), startText(server, args, file.list.expands));
    }
    return text;
  }));
}

/** What it takes to wrap the servers in `names`, with those already wrapped; without screening, to unwrap all. */
export function planWrapping(
  clients: readonly Client[],
  names: readonly string[],
  isScreening: boolean,
  host: Host,
): Wrapping {
  const plan: Wrapping = { servers: [], files: new Map(), changes: [] };
  if (names.length > 0 && !isScreening) {
    throw new Refusal("--screen-mcp needs a provider. Add --provider URL.");
  }
  const obstacles = new Map<string, string>();
  for (const client of CLIENTS) {
    planClient(client, clients.includes(client) ? names : [], isScreening, host, plan, obstacles);
  }
  const missing = names.find((name) => !plan.servers.some((server) => server.name === name));
  if (missing !== undefined) {
    if (obstacles.has(missing)) throw new Refusal(obstacles.get(missing)!);
    const files = clients.flatMap((client) => serverFileOf(client, host) ?? []);
    const known = files.flatMap((file) => file.entries()).map(({ name }) => name);
    const places = files.map(({ path }) => path).join(" or ") || "any client's settings";
    const hint = `${didYouMean(missing, known)} A project's own files are not edited.`;
    throw new Refusal(`There is no MCP server ${quoted(missing)} in ${places}.${hint}`);
  }
  plan.files.set(recordPath(host), prettyJson({ version: 1, servers: plan.servers }));
  return plan;
}

/** A script holds a server's arguments, which may be secret. */
export function writeWrapping({ servers, files }: Omit<Wrapping, "changes">, host: Pick<Host, "home">): void {
  if (servers.length === 0) return;
  Deno.mkdirSync(serversFolder(host), { recursive: true, mode: 0o700 });
  for (const [path, text] of files) writeIfChanged(path, text, path === recordPath(host) ? 0o600 : 0o700);
}

/** Removes the scripts that are not in the plan. No entry may still run one. */
export function pruneWrapping({ servers, files }: Omit<Wrapping, "changes">, host: Pick<Host, "home">): void {
  const dir = serversFolder(host);
  if (servers.length === 0) return unlessAbsent(() => Deno.removeSync(dir, { recursive: true }));
  for (const { name } of [...Deno.readDirSync(dir)]) {
    if (!files.has(`${dir}/${name}`)) Deno.removeSync(`${dir}/${name}`);
  }
}
