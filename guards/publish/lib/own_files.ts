import { ledgerPaths, SITES_FILE, STATE_DIR } from "../../../core/config/places.ts";
import { type Host, locate } from "../../../core/lib/host.ts";
import { followLinks, isInside, resolve } from "../../../core/lib/paths.ts";

const known = new WeakMap<Host, string[]>();

/** The state folder, the config and the ledger. Worked out once, since every operand of a command is tested. */
function realPaths(host: Host): string[] {
  if (!known.has(host)) {
    const paths = [locate(STATE_DIR, host), locate(SITES_FILE, host), ...Object.values(ledgerPaths(host))];
    known.set(host, paths.map((path) => followLinks(path, host.links)));
  }
  return known.get(host)!;
}

/** The config and the ledger, which an agent may read but not change. */
export const ownFiles = (host: Host): string[] => realPaths(host).slice(1);

/** Whether writing `path`, or with `deep` everything below it, changes one of them. */
export function touchesOwnFile(path: string, deep: boolean, host: Host): boolean {
  const real = followLinks(resolve(path), host.links);
  const [folder, ...files] = realPaths(host);
  return real === folder || files.some((own) => isInside(real, own) || (deep && isInside(own, real)));
}
