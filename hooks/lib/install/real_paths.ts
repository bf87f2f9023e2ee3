/** Symlinks, for a hook that may read almost anywhere. */
import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";
import { basename, dirname, resolve } from "../../../core/lib/paths.ts";
import type { Grants } from "../../../core/program/grants.ts";

const MAX_LINKS = 40;
const SECRETS =
  `.ssh .gnupg .aws .azure .kube .docker .netrc .npmrc .pypirc .git-credentials .password-store .config/gcloud .config/gh
  .agentmesh Library/Keychains`.split(
    /\s+/,
  );

/** A link to an installed copy may be anywhere, so everything is readable but the usual places for secrets. */
export const wideRead = (host: Host): Grants => ({
  readAllBut: [
    ...SECRETS.map((name) => `${host.home}/${name}`),
    ...standardFiles(CLIENTS, "credentials", host),
  ],
});

/** The result of a look at the disk, or undefined if the place is absent or denied, where its spelling must do. */
export function tryRead<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** The path without its `..`, each taken after the links before it. Deno would drop them by spelling. */
function withoutDotDot(path: string): string {
  const [first, ...rest] = path.split(/\/\.\.(?=\/|$)/);
  return rest.reduce((above, below) => dirname(realPathOf(above || "/")) + below, first);
}

/** Where a write to `path` would land, even through a link to a file that does not exist yet. */
export function realPathOf(given: string, hops: number = 0): string {
  const path = withoutDotDot(given);
  const real = tryRead(() => Deno.realPathSync(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const own = entryOf(path);
  const target = hops < MAX_LINKS ? tryRead(() => Deno.readLinkSync(own)) : undefined;
  return target === undefined ? own : realPathOf(resolve(dirname(own), target), hops + 1);
}

/** The name itself, as removing or replacing it would take it: its folder is followed, and it is not. */
export function entryOf(given: string): string {
  const path = withoutDotDot(given);
  return resolve(realPathOf(dirname(path)), basename(path));
}
