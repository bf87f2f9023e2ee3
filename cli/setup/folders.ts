import { realPath } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { ANCHORED, expandHome, resolve } from "../../core/lib/paths.ts";

/** How a config spells a folder, which need not exist. An entry that is no usable path is found by its very text. */
export function spellingsOf(folder: string, listed: readonly string[], host: Pick<Host, "home">): string[] {
  const real = (path: string): string => realPath(resolve(expandHome(path, host.home))).normalize("NFC");
  const isSame = (path: string): boolean =>
    folder !== "" && ANCHORED.test(path) && real(path) === real(folder);
  return listed.filter((path) => path === folder || isSame(path));
}
