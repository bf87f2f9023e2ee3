import { parse } from "../../../core/deps/jsonc_parser.ts";
import { SITES_FILE } from "../../../core/config/places.ts";
import { readConfig } from "../../../core/config/read.ts";
import type { Host } from "../../../core/lib/host.ts";
import { fieldsOf } from "../../../core/lib/json.ts";
import { ANCHORED, expandHome, resolve } from "../../../core/lib/paths.ts";

/**
 * Read without the schema, which would cost `npm test` a fifth of its time. A faulty config still lists its sites,
 * and those of an installed guard count until setup removes them, so that a lost config hides no script.
 */
export function listedIn(host: Host): { folders: string[]; commands: string[] } {
  const file = readConfig(SITES_FILE, host, (text) => parse(text));
  const { auto_deploy_repos: listed, sites } = (file.state === "loaded" && file.value) || {};
  const paths = [listed, Object.keys(sites ?? {})].flat().filter((path) => typeof path === "string");
  const folders = paths.filter((path) => ANCHORED.test(path)).map((path) =>
    resolve(expandHome(path, host.home))
  );
  const commands = Object.values(fieldsOf(sites)).flatMap((site) => fieldsOf(site).publish_commands)
    .filter((entry) => typeof entry === "string");
  return {
    folders: [...new Set([...folders, ...host.notes?.sites ?? []])],
    commands: [...new Set(commands)],
  };
}
