/** What setup notes of each site, so that it is known under any other name. */
import { pushUrls, remoteNames, shownAddress } from "../../../core/git/remotes.ts";
import { mayRead } from "../../../core/lib/files.ts";
import { type Host, locate, type UserEnv } from "../../../core/lib/host.ts";
import { fieldsOf, stringsIn } from "../../../core/lib/json.ts";
import { readRecord } from "../../../core/lib/records.ts";
import type { Checkout } from "./checkouts.ts";
import { STATE_DIR } from "../config/places.ts";

export interface KnownSite {
  /** Where it pushes to, with no credential. */
  readonly addresses: readonly string[];
  readonly first_commits: readonly string[];
}

export const knownSitesFile = (host: UserEnv): string => `${locate(STATE_DIR, host)}/known-sites.json`;

export const addressesOf = ({ repo, config }: Checkout, { home }: Pick<Host, "home">): string[] =>
  remoteNames(config).flatMap((remote) => pushUrls(remote, config))
    .map((url) => shownAddress(url, repo.root ?? repo.gitDir, home));

/** By each site's path. */
export function knownSites(host: Host): Map<string, KnownSite> {
  const file = knownSitesFile(host);
  const { sites } = fieldsOf(mayRead(file, host) && readRecord(file));
  return new Map(
    Object.entries(fieldsOf(sites)).map(([path, site]) => {
      const { addresses, first_commits } = fieldsOf(site);
      return [path, { addresses: stringsIn(addresses), first_commits: stringsIn(first_commits) }];
    }),
  );
}
