/** The hook leaves a wrapped server to its wrapper by name, and a client may have another server of that name. */
import type { Client } from "../../core/clients/lib/client.ts";
import { toolPrefix } from "../../core/clients/lib/tool_names.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { isAbsent } from "../../core/lib/errors.ts";
import { type Host, mayReadVariable } from "../../core/lib/host.ts";
import { fieldsOf, type JsonObject } from "../../core/lib/json.ts";
import { dirname, isInside, resolve } from "../../core/lib/paths.ts";

const EXCEPT = "--except=";
const WRAPPER = "/screening-mcp-servers/";

const foldersAbove = (dir: string): string[] => dir === "/" ? [""] : [dir, ...foldersAbove(dirname(dir))];

async function documentAt(path: string): Promise<JsonObject> {
  try {
    const text = Deno.readTextFileSync(path);
    const parse = path.endsWith(".toml") ? (await import("../../core/deps/smol_toml.ts")).parse : parseJsonc;
    return text.trim() ? fieldsOf(parse(text)) : {};
  } catch (error) {
    if (isAbsent(error)) return {};
    throw error;
  }
}

/** The servers that a session in `cwd` may reach without a wrapper. */
async function bareServers({ mcp: { servers } }: Client, cwd: string, host: Host): Promise<string[]> {
  if (!servers) return [];
  const env = (name: string): string | undefined =>
    mayReadVariable(name) ? host.env(name) : host.ownFiles?.variables[name];
  const inProject = foldersAbove(cwd).flatMap((dir) => servers.projectFiles.map((file) => `${dir}/${file}`));
  const documents = await Promise.all([servers.path({ ...host, env }), ...inProject].map(documentAt));
  return documents.flatMap((document) =>
    servers.tables(document)
      .filter((keys) => keys.every((key) => key[0] !== "/" || isInside(cwd, key)))
      .flatMap((keys) => Object.entries(keys.reduce((value, key) => fieldsOf(value[key]), document)))
      .filter(([, entry]) => {
        const { command, url, httpUrl } = fieldsOf(entry);
        return (command ?? url ?? httpUrl) && !String(command).includes(WRAPPER);
      })
      .map(([name]) => name)
  );
}

/** A route's arguments, without each exception that may not hold here. If that cannot be told, none holds. */
export async function argumentsIn(
  args: readonly string[],
  client: Client,
  cwd: string | undefined,
  host: Host,
): Promise<string[]> {
  const bare = await bareServers(client, resolve(cwd ?? "."), host).catch(() => undefined);
  const isWrapped = (name: string): boolean =>
    bare?.every((other) => toolPrefix(client, other) !== toolPrefix(client, name)) ?? false;
  return args.filter((arg) => !arg.startsWith(EXCEPT) || isWrapped(arg.slice(EXCEPT.length)));
}
