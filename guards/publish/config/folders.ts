import { parse } from "../../../core/deps/jsonc_parser.ts";
import { readConfig } from "../../../core/config/read.ts";
import type { Host } from "../../../core/lib/host.ts";
import { fieldsOf, isObject, stringsIn } from "../../../core/lib/json.ts";
import { ANCHORED, expandHome, resolve } from "../../../core/lib/paths.ts";
import { SITES_FILE } from "./places.ts";
import { COMMANDS_KEY, commandsMeant } from "./entries.ts";
import { commandMeant } from "./meant.ts";

/** Wherever they stand, since the key or one above it may be misspelt. */
function commandsIn(value: unknown, depth: number = 3): string[] {
  return Object.entries(depth > 0 ? fieldsOf(value) : {}).flatMap(([key, inner]) =>
    COMMANDS_KEY.test(key) && !isObject(inner) ? stringsIn(inner) : commandsIn(inner, depth - 1)
  );
}

/**
 * Read without the schema, so that a faulty config still lists its sites and commands.
 * Those of an installed guard count until setup removes them, so that a lost config hides no script.
 */
export function listedIn(host: Host): { folders: string[]; commands: string[] } {
  const file = readConfig(SITES_FILE, host, (text) => parse(text));
  const document = file.state === "loaded" ? fieldsOf(file.value) : {};
  const { auto_deploy_repos: listed, sites } = document;
  const paths = [listed, Object.keys(sites ?? {})].flat().filter((path) => typeof path === "string");
  const folders = paths.filter((path) => ANCHORED.test(path)).map((path) =>
    resolve(expandHome(path, host.home))
  );
  const written = commandsIn(document).flatMap(commandsMeant);
  const meant = written.flatMap((entry) =>
    folders.flatMap((site) => commandMeant(entry, site, host.home) ?? [])
  );
  return {
    folders: [...new Set([...folders, ...host.notes?.sites ?? []])],
    commands: [...new Set([...written, ...meant, ...host.notes?.commands ?? []])],
  };
}
