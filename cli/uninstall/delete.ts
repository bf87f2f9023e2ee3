import { screeningState } from "../../core/config/places.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { linkInfo } from "../../core/lib/files.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { dirname, isInside, resolve } from "../../core/lib/paths.ts";
import { installDir } from "../lib/machine.ts";

function isEmptyFolder(path: string): boolean {
  return !!linkInfo(path)?.isDirectory && [...Deno.readDirSync(path)].length === 0;
}

/** Deletes each path, following no symlink, and then those of our own folders that it leaves empty. */
export function deleteAll(paths: readonly string[], host: UserEnv): void {
  const shared = resolve(host.home, ".synthesis");
  const roots = [dirname(installDir(host)), screeningState(host), shared];
  const isOurs = (dir: string): boolean => dir !== shared && roots.some((root) => isInside(dir, root));
  for (const path of paths) {
    unlessAbsent(() => Deno.removeSync(path, { recursive: true }));
    for (let dir = dirname(path); isOurs(dir) && isEmptyFolder(dir); dir = dirname(dir)) Deno.removeSync(dir);
  }
}
