/** Which repository a publish acts on, and whether that is a configured site. */
import type { LocationInfo, Repository } from "../../../../core/git/reader/protocol.ts";
import { basename, dirname, resolve } from "../../../../core/lib/paths.ts";
import { pathFrom } from "../../../../core/shell/word.ts";
import { quoted } from "../../../../core/lib/text.ts";
import type { Site } from "../../config/read.ts";
import type { Facts } from "../../lib/facts.ts";
import { readPushArguments } from "../git_push/arguments.ts";
import { addressOf, type Config, defaultRemote, pushUrls, remoteNames } from "./remotes.ts";
import { mainCheckout, siteHolding, sitesIn } from "../../lib/sites.ts";
import type { Deploy, Push } from "../../command/findings.ts";

/** A checkout that a publish would put live. */
export interface Live {
  readonly repo: Repository;
  readonly config: Config;
  /** Undefined for a wrangler deploy from a checkout that is not configured. */
  readonly site?: Site;
  /** The real path that the site's publishes are recorded under, from any worktree or clone. */
  readonly recordKey: string;
}

export type Target = { readonly live: Live } | { readonly harmless: string } | { readonly doubt: string };

interface SeenSite {
  readonly site: Site;
  readonly repo: Repository;
  readonly config: Config;
}

/** The sites that are checkouts today. A missing one is skipped, and doctor reports it. */
async function seenSites(facts: Facts): Promise<SeenSite[]> {
  const seen = await Promise.all(
    sitesIn(await facts.config()).map(async (site) => ({ site, ...await facts.inspect({ dir: site.path }) })),
  );
  return seen.flatMap(({ site, repository, config, prefix }) =>
    repository
      ? [{ site: { ...site, rules: { ...site.rules, below: prefix } }, repo: repository, config }]
      : []
  );
}

/** What identifies each place that these remotes push to. A local one may be spelled through a symlink. */
async function addresses(
  remotes: readonly string[],
  { repo, config }: Omit<SeenSite, "site">,
  facts: Facts,
): Promise<string[]> {
  const spelled = remotes.flatMap((name) => pushUrls(name, config)).map((url) =>
    addressOf(url, repo.root ?? repo.gitDir, facts.host.home)
  );
  const real = await Promise.all(
    spelled.filter((address) => address.startsWith("/")).flatMap((path) => [path, `${path}.git`]).map(
      async (dir) => {
        const { repository, prefix } = await facts.inspect({ dir });
        return repository && !prefix ? [repository.commonDir] : [];
      },
    ),
  );
  return [...spelled, ...real.flat()];
}

async function siteByAddress(
  checkout: Omit<SeenSite, "site">,
  remotes: readonly string[],
  sites: SeenSite[],
  facts: Facts,
): Promise<SeenSite | undefined> {
  const [own, ...theirs] = await Promise.all([
    addresses(remotes, checkout, facts),
    ...sites.map((seen) => addresses(remoteNames(seen.config), seen, facts)),
  ]);
  return sites.find((_, index) => theirs[index].some((address) => own.includes(address)));
}

const siteOf: typeof siteByAddress = async (checkout, remotes, sites, facts) =>
  sites.find(({ repo }) => repo.commonDir === checkout.repo.commonDir) ??
    await siteByAddress(checkout, remotes, sites, facts);

/** With `--git-dir` alone, git takes the current folder for the working tree, but the checkout is beside the directory. */
function checkoutOf({ repository }: LocationInfo): Repository | undefined {
  return repository && basename(repository.gitDir) === ".git"
    ? { ...repository, root: dirname(repository.gitDir) }
    : repository;
}

export async function targetOfPush(
  { git, doubt, followsAction, isGuess }: Push,
  facts: Facts,
): Promise<Target> {
  const { destination, changesNothing } = readPushArguments(git.words);
  if (changesNothing) return { harmless: "It is a dry run." };
  if (doubt) return { doubt };
  const [info, seen] = await Promise.all([facts.inspect(git.location!), seenSites(facts)]);
  const repo = checkoutOf(info);
  if (!info.exists && followsAction) return { doubt: "its directory does not exist yet" };
  if (repo === undefined) return { harmless: `${quoted(resolve(git.dir.text))} is not in a repository.` };
  const config = [...info.config, ...git.overrides];
  // An earlier command may switch to a branch that pushes elsewhere.
  const implied = followsAction ? remoteNames(config) : [];
  const remotes = destination ? [destination.text] : [defaultRemote(config, repo.branch), ...implied];
  const sites = seen.filter(({ site }) => site.deploysOnPush);
  // `$ADB push a b` names no remote, so only a site's own address would make it a publish.
  const isStranger = isGuess && destination?.known && !remoteNames(config).includes(destination.text);
  const match = await (isStranger ? siteByAddress : siteOf)({ repo, config }, remotes, sites, facts);
  if (match) return { live: { repo, config, site: match.site, recordKey: mainCheckout(match.repo) } };
  if (destination && !destination.known) return { doubt: "its remote is not known until it runs" };
  return {
    harmless: `${quoted(repo.root ?? repo.gitDir)} is not a configured site, and does not push to one.`,
  };
}

export async function targetOfDeploy(
  { invocation: { cwd }, output, doubt }: Deploy,
  facts: Facts,
): Promise<Target> {
  if (doubt) return { doubt };
  const [{ repository: repo, config }, sites] = await Promise.all([
    facts.inspect({ dir: cwd.text }),
    seenSites(facts),
  ]);
  if (repo?.root === undefined) {
    return { doubt: "it runs outside a git checkout, so no commit can be approved" };
  }
  const match = await siteOf({ repo, config }, remoteNames(config), sites, facts);
  const owner = output?.known ? await siteHolding(pathFrom(cwd, output).text, facts) : undefined;
  const isForeign = owner !== undefined && owner !== await siteHolding(repo.root, facts);
  if (isForeign) return { doubt: `it uploads a folder of ${quoted(owner)} from another checkout` };
  return { live: { repo, config, site: match?.site, recordKey: mainCheckout(match?.repo ?? repo) } };
}
