/** What the disk says of a call's folders and the workspaces'. The guard may read none, so the dispatcher looks. */
import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import { Machine } from "../../core/acts/lib/machine.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { readConfig } from "../../core/config/read.ts";
import { inMainCheckout } from "../../core/git/worktrees.ts";
import { isAbsent } from "../../core/lib/errors.ts";
import { realPath } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { ANCHORED, expandHome, followLinks, type Links, resolve } from "../../core/lib/paths.ts";
import { WORKSPACES_FILE } from "./lib/file.ts";

/** What the dispatcher found. Folders that it may not read are left out. */
export interface Surroundings {
  /** For each folder of the call, as it spells it: its real path, and the same place in its main checkout. */
  readonly alsoAt: Readonly<Record<string, readonly string[]>>;
  /** Whether each workspace's folder is there, by its key in the config. */
  readonly isThere: Readonly<Record<string, boolean | undefined>>;
  /** The links to workspaces that are newer than the build. */
  readonly links: Links;
}

/** Undefined if the system will not say, as a Mac may not of `~/Documents`. */
function isFolder(path: string): boolean | undefined {
  try {
    return Deno.statSync(path).isDirectory;
  } catch (error) {
    return isAbsent(error) ? false : undefined;
  }
}

export function lookAround(call: ToolCall, acts: readonly Act[], host: Host): Surroundings {
  const disk = new Machine(host, "/", { folders: [], commands: [] }, true);
  const pathOf = (folder: string): string => resolve(expandHome(folder, host.home));
  const real = (path: string): string => disk.mayRead(path) && isFolder(path) ? realPath(path) : path;
  const placesOf = (path: string): string[] =>
    [path, inMainCheckout(path, (file) => disk.readText(file)) ?? []].flat();
  const folders = [call.cwd ?? ".", ...ofKind(acts, "send").flatMap(({ program }) => program?.cwd ?? [])];
  const file = readConfig(WORKSPACES_FILE, host, parseJsonc);
  const keys = Object.keys(fieldsOf(file.state === "loaded" && fieldsOf(file.value).workspaces))
    .filter((key) => ANCHORED.test(key) && disk.mayRead(pathOf(key)));
  const links = keys.map(pathOf).sort().reduce((links: Links, path) => {
    const known = followLinks(path, { ...host.links, ...links });
    return real(path) === path || real(path) === known ? links : { ...links, [known]: real(path) };
  }, {});
  return {
    alsoAt: Object.fromEntries([...new Set(folders)].map((one) => [one, placesOf(real(pathOf(one)))])),
    isThere: Object.fromEntries(keys.map((key) => [key, isFolder(pathOf(key))])),
    links,
  };
}
