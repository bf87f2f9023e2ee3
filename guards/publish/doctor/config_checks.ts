import { messageOf, unlessAbsent } from "../../../core/lib/errors.ts";
import type { UserEnv } from "../../../core/lib/host.ts";
import { type Check, failed, passed, toDo, warned } from "../../../core/lib/check.ts";
import { commandStart } from "../../../core/acts/deploy/listed.ts";
import { shellCall } from "../../../core/acts/read.ts";
import { remoteNames } from "../../../core/git/remotes.ts";
import { counted, quoted } from "../../../core/lib/text.ts";
import { commandMeant, missingScript } from "../config/meant.ts";
import { SETUP_HINT, type Site } from "../config/read.ts";
import type { DateReport } from "../content/mod.ts";
import { actsOf } from "../decision/mod.ts";
import type { Checkout } from "../lib/checkouts.ts";
import { mayPublish } from "../lib/concerns.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import { knownSites, knownSitesFile } from "../lib/known_sites.ts";
import { liveBranchesOf } from "../lib/live_branches.ts";
import { ledgerPaths } from "../config/places.ts";
import { isLiveBranch } from "../lib/sites.ts";

export const LEDGER_FIX = "make the ledger's folder and files yours to read and write";

function postsCheck({ path, rules }: Site, report: DateReport | undefined, file: string): Check {
  const { scanned = 0, drafts = 0, generators = [] } = report ?? {};
  const among = drafts > 0 ? ` (${counted(drafts, "draft")})` : "";
  const found = generators.length > 0
    ? `${generators.join(" and ")}, ${counted(scanned, "post")}${among}`
    : `no known generator, ${counted(scanned, "content file")} scanned`;
  if (scanned > 0 || rules.hasPosts === false) return passed("site", `${path}: ${found}`);
  const fix =
    `under "sites" in ${file}, give it content_roots and content_layout, or "has_posts": false if it has none`;
  return toDo("site", `${path}: ${found}, so no date is protected`, fix);
}

function rootChecks({ path }: Site, report: DateReport | undefined, file: string): Check[] {
  const fix = `correct content_roots or content_layout in ${file}, or set "has_posts": false`;
  return (report?.emptyRoots ?? []).map((root) => {
    const problem = `content_roots of ${path} lists ${quoted(root)}, where no post is found`;
    return report!.missedPost
      ? failed("site", `${problem}, so it cannot be published`, fix)
      : toDo("site", problem, fix);
  });
}

/** Each entry is tried on the guard's own reading. */
async function commandChecks(
  { path, publishCommands = [] }: Site,
  file: string,
  facts: Pick<Facts, "host" | "inspect" | "listed">,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const entry of publishCommands) {
    const [command, listed] = [commandStart(entry), `publish_commands of ${path} lists ${quoted(entry)}`];
    const isGated = (await actsOf(shellCall(command.replaceAll("*", "x"), path), facts)).some(mayPublish);
    const [script, meant] = [missingScript, commandMeant].map((find) => find(entry, path, facts.host.home));
    if (!isGated) {
      const fix = `in ${file}, list the command that does the publishing instead`;
      checks.push(failed("site", `${listed}, which is never gated`, fix));
    } else if (meant) {
      checks.push(
        warned("site", `${listed}, which is taken to mean ${quoted(meant)}`, `correct it in ${file}`),
      );
    } else if (script) {
      const fix = `correct it in ${file} if it is mistyped`;
      checks.push(warned("site", `${listed}, but the site has no ${script}`, fix));
    }
  }
  return checks;
}

async function branchChecks(
  site: Site,
  { repo, config }: Checkout,
  file: string,
  facts: Pick<Facts, "remoteBranches" | "commitOf">,
): Promise<Check[]> {
  if (site.liveBranches === undefined) return [];
  const { missing, fitsNone } = await liveBranchesOf(site.liveBranches, repo, remoteNames(config), facts);
  const fix = `correct live_branches in ${file}, or fetch or make that branch`;
  const listing = (name: string): string => `live_branches of ${site.path} lists ${quoted(name)}`;
  if (fitsNone) {
    const problem = `${listing(missing[0].name)}, but no branch fits, so other pushes are blocked`;
    return [failed("site", problem, fix)];
  }
  // A pattern may wait for its first branch, and a list may name both main and master.
  const slips = missing.filter(({ name, meant }) => meant ? !isLiveBranch(site, meant) : !name.includes("*"));
  return slips.map(({ name, meant }) => {
    const which = meant ? `is taken to mean ${quoted(meant)}` : "it does not have";
    return warned("site", `${listing(name)}, which ${which}`, fix);
  });
}

/** Whether each can be written is for a full check to try. */
function ledgerChecks(host: UserEnv): Check[] {
  const { lock, sharedApproval: _, ...folders } = ledgerPaths(host);
  const kindOf = (path: string): Deno.FileInfo | undefined => unlessAbsent(() => Deno.statSync(path));
  const fault = (path: string, kind: string): Check =>
    failed("ledger", `${path} is not a ${kind}, so publishes are blocked`, "remove it");
  try {
    return [
      ...Object.values(folders).filter((path) => kindOf(path)?.isDirectory === false).map((path) =>
        fault(path, "folder")
      ),
      ...kindOf(lock)?.isFile === false ? [fault(lock, "regular file")] : [],
    ];
  } catch (error) {
    return [failed("ledger", messageOf(error), LEDGER_FIX)];
  }
}

async function siteChecks(
  site: Site,
  file: string,
  facts: SiteFacts & Pick<Facts, "isGranted" | "dates" | "now">,
): Promise<Check[]> {
  const { path, rules, deploysOnPush } = site;
  const { exists: isThere, repository: repo, config, prefix } = await facts.inspect({ dir: path });
  if (repo?.root === undefined) {
    const problem = `${path} ${isThere ? "is not a git checkout" : "does not exist"}, so it is not protected`;
    return [failed("site", problem, `restore it, or correct the path in ${file}`)];
  }
  if (!facts.isGranted(path)) {
    return [failed("site", `${path} was added after the build`, `run \`${facts.host.rebuild}\``)];
  }
  const report = repo.head === undefined ? undefined : await facts.dates({
    repo,
    commit: repo.head,
    rules: { ...rules, below: prefix },
    readsAll: true,
    now: facts.now(),
  });
  const [blocker] = report ? [...report.unreadable, ...report.future, ...report.redated] : [];
  const [unfetched] = report?.unfetched?.[0]?.paths ?? [];
  const datesFix = "see why with `gatehouse explain 'git push'` there";
  const pushFix = "add it to auto_deploy_repos if they go live";
  return [
    ...report?.scanned === 0 && report.emptyRoots?.length ? [] : [postsCheck(site, report, file)],
    ...rootChecks(site, report, file),
    ...await commandChecks(site, file, facts),
    ...await branchChecks(site, { repo, config }, file, facts),
    ...blocker ? [warned("dates", `${blocker.path} would block a publish of ${path}`, datesFix)] : [],
    ...unfetched
      ? [warned("dates", `${unfetched} is not fetched, which would block a publish of ${path}`, datesFix)]
      : [],
    ...deploysOnPush ? [] : [warned("site", `pushes of ${path} are not gated`, pushFix)],
  ];
}

/** What a doctor says of the config file and each site in it. */
export async function configChecks(
  facts: SiteFacts & Pick<Facts, "isGranted" | "dates" | "now">,
): Promise<Check[]> {
  const file = facts.config();
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent") {
    const fix = `run \`gatehouse setup ${SETUP_HINT}\`, or create ${file.path}`;
    return [failed("config", "no site is configured, so every publish is blocked", fix)];
  }
  const { sites, warnings } = file.value;
  const checks = [
    passed("config", `${counted(sites.length, "site")} in ${file.path}`),
    ...warnings.map((warning) => warned("config", warning, `correct or remove it in ${file.path}`)),
    ...ledgerChecks(facts.host),
    ...knownSites(facts.host)
      ? []
      : [warned("ledger", `${knownSitesFile(facts.host)} is damaged`, "run `gatehouse setup`")],
  ];
  for (const site of sites) {
    try {
      checks.push(...await siteChecks(site, file.path, facts));
    } catch (error) {
      checks.push(failed("site", `${site.path}: ${messageOf(error)}`, "see that `git status` works there"));
    }
  }
  return checks;
}
