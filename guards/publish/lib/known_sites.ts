/** What setup notes of each site, so that it is known under any other name. */
import { pushUrls, shownAddress } from "../../../core/git/remotes.ts";
import { mayRead } from "../../../core/lib/files.ts";
import { type Host, locate, type UserEnv } from "../../../core/lib/host.ts";
import { fieldsOf, isObject, stringsIn } from "../../../core/lib/json.ts";
import { isVisible, tryRead } from "../../../core/lib/real_paths.ts";
import { readRecord } from "../../../core/lib/records.ts";
import type { Checkout } from "./checkouts.ts";
import { STATE_DIR } from "../config/places.ts";

export interface KnownSite {
  /** Where it pushes to, with no credential. */
  readonly addresses: readonly string[];
  /** Its main branch's newest commit. The first may be a template's, which other sites have too. */
  readonly commit?: string;
}

export const knownSitesFile = (host: UserEnv): string => `${locate(STATE_DIR, host)}/known-sites.json`;

export const addressesOf = (
  remotes: readonly string[],
  { repo, config }: Checkout,
  { home }: Pick<Host, "home">,
): string[] =>
  remotes.flatMap((remote) => pushUrls(remote, config))
    .map((url) => shownAddress(url, repo.root ?? repo.gitDir, home));

/** By each site's path. Undefined if the file is damaged. */
export function knownSites(host: Host): Map<string, KnownSite> | undefined {
  const file = knownSitesFile(host);
  if (!mayRead(file, host) || !isVisible(file)) return new Map();
  const { sites } = fieldsOf(tryRead(() => readRecord(file)));
  if (!isObject(sites)) return undefined;
  return new Map(
    Object.entries(sites).map(([path, site]) => {
      const { addresses, commit } = fieldsOf(site);
      return [path, { addresses: stringsIn(addresses), commit: /^[\da-f]{40,64}$/.exec(`${commit}`)?.[0] }];
    }),
  );
}
