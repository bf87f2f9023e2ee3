import { ledgerPaths, SITES_FILE, STATE_DIR } from "../../../core/config/places.ts";
import { type Host, locate } from "../../../core/lib/host.ts";
import { followLinks, isInside, resolve } from "../../../core/lib/paths.ts";

/** The config and the ledger, which an agent may read but not change. */
export function ownFiles(host: Host): string[] {
  return [locate(SITES_FILE, host), ...Object.values(ledgerPaths(host))].map((path) =>
    followLinks(path, host.links)
  );
}

/** Whether writing `path`, or with `deep` everything below it, changes one of them. */
export function touchesOwnFile(path: string, deep: boolean, host: Host): boolean {
  const real = followLinks(resolve(path), host.links);
  return real === followLinks(locate(STATE_DIR, host), host.links) ||
    ownFiles(host).some((own) => isInside(real, own) || (deep && isInside(own, real)));
}
