/** A site whose path is mistyped, or whose folder has moved, must not go unguarded in silence. */
import { slugOf } from "../../../../core/acts/forge/operation.ts";
import type { ActOf } from "../../../../core/acts/lib/act.ts";
import { defaultRemote } from "../../../../core/git/remotes.ts";
import { basename, dirname, resolve } from "../../../../core/lib/paths.ts";
import { closest, nearMiss } from "../../../../core/lib/suggest.ts";
import { quoted } from "../../../../core/lib/text.ts";
import { literal, pathFrom } from "../../../../core/shell/word.ts";
import { checkedOutSites } from "../../lib/checkouts.ts";
import type { SiteFacts } from "../../lib/facts.ts";
import { addressesOf, type KnownSite, knownSites, knownSitesFile } from "../../lib/known_sites.ts";
import type { Unclear } from "../../lib/publish.ts";
import { sitesIn } from "../../lib/sites.ts";
import { sitesAt } from "./sites_at.ts";

/** The configured paths at which there is no checkout. */
export async function lostSites(facts: SiteFacts): Promise<string[]> {
  const found = (await checkedOutSites(facts)).map(({ site }) => site.path);
  return sitesIn(facts.config()).map(({ path }) => path).filter((path) => !found.includes(path));
}

const mending = (facts: Pick<SiteFacts, "config">): string =>
  `ask the owner to correct or remove that path in ${quoted(facts.config().path, Infinity)}.`;

/** What to say of a checkout or a repository that seems to be a lost site. */
export function takenFor(site: string, root: string, facts: Pick<SiteFacts, "config">): Unclear["unclear"] {
  return {
    why: `The site ${quoted(site, Infinity)} is no git checkout, and ${
      quoted(root, Infinity)
    } looks like it.`,
    next: mending(facts),
  };
}

/** What a call acts on. */
interface Suspect {
  readonly shown: string;
  readonly names: readonly string[];
  isKnownAs(site: KnownSite): boolean | Promise<boolean>;
}

/** A lost site is told by what setup noted of it, and by its name only if no commit was noted. */
async function mistaken(suspect: Suspect, lost: string[], facts: SiteFacts): Promise<Unclear | undefined> {
  const known = knownSites(facts.host);
  if (known === undefined) {
    const [site, file] = [lost[0], knownSitesFile(facts.host)].map((path) => quoted(path, Infinity));
    const why =
      `The site ${site} is no git checkout, and ${file}, which would tell it from others, is damaged.`;
    return { unclear: { why, next: mending(facts) } };
  }
  const listed = sitesIn(facts.config()).map(({ path }) => path);
  const unnoted = lost.filter((path) => !known.get(path)?.commit);
  const as = (path: string): Unclear => ({ unclear: takenFor(path, suspect.shown, facts) });
  for (const [path, site] of known) {
    // A path that is no longer listed may have been mistyped since.
    const now = lost.includes(path) ? path : listed.includes(path) ? undefined : unnoted.at(0);
    if (now && await suspect.isKnownAs(site)) return as(now);
  }
  const names = suspect.names.map((path) => basename(path).replace(/\.git$/, ""));
  const alike = unnoted.find((path) => closest(basename(path), names) ?? nearMiss(basename(path), names));
  return alike === undefined ? undefined : as(alike);
}

/** Set if a folder is in no site that the act would put live, but its checkout or its remote seems to be a lost one. */
export async function mistakenSite(
  dir: string,
  facts: SiteFacts,
  push?: { readonly remote?: string },
): Promise<Unclear | undefined> {
  const all = await lostSites(facts);
  if (all.length === 0) return undefined;
  const here = await sitesAt(dir, facts);
  if (here.some(({ site }) => !push || site.deploysOnPush)) return undefined;
  // A path may be right under `sites`, and mistyped in the list of those that a push puts live.
  const isPushed = (path: string): boolean =>
    sitesIn(facts.config()).some((site) => site.path === path && site.deploysOnPush);
  const lost = here.length === 0 ? all : all.filter(isPushed);
  if (lost.length === 0) return undefined;
  const { repository: repo, config, prefix = "" } = await facts.inspect({ dir });
  if (repo?.root === undefined) return undefined;
  // Another remote may be a template that both were made from.
  const remotes = [defaultRemote(config, repo.branch), ...push?.remote ? [push.remote] : []];
  const own = addressesOf(remotes, { repo, config }, facts.host);
  return await mistaken(
    {
      shown: repo.root,
      names: [repo.root, dirname(repo.commonDir), ...prefix.split("/"), ...own],
      isKnownAs: async ({ addresses, commit }) =>
        addresses.some((one) => own.includes(one)) || (!!commit && !!await facts.commitOf(repo, commit)),
    },
    lost,
    facts,
  );
}

/** The same for an operation on a forge, which may name its repository or the folder that it uploads. */
export async function mistakenOnForge(
  { operation: { repository, uploads = "." }, folder }: ActOf<"forge">,
  facts: SiteFacts,
): Promise<Unclear | undefined> {
  if (repository === undefined) {
    const dir = pathFrom(folder, literal(uploads));
    return dir.known ? await mistakenSite(resolve(dir.text), facts) : undefined;
  }
  const [lost, slug] = [await lostSites(facts), slugOf(repository.text)];
  const isKnownAs = ({ addresses }: KnownSite): boolean =>
    addresses.some((one) => `/${one.toLowerCase()}`.endsWith(`/${slug}`));
  return lost.length > 0 ? await mistaken({ shown: slug, names: [slug], isKnownAs }, lost, facts) : undefined;
}
