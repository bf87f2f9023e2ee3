import { messageOf } from "../../../core/lib/errors.ts";
import { type Check, failed, passed, toDo, warned } from "../../../core/lib/check.ts";
import { counted, quoted } from "../../../core/lib/text.ts";
import { everydayKind } from "../../../core/shell/everyday.ts";
import { SETUP_HINT, type Site } from "../config/read.ts";
import type { DateReport } from "../content/mod.ts";
import { isHarmless } from "../deployers/lib/harmless.ts";
import type { Facts } from "../lib/facts.ts";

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

/** Everyday commands pass before the config is read, so listing one would protect nothing. */
function commandChecks({ path, publishCommands = [] }: Site, file: string): Check[] {
  return publishCommands.filter((entry) => everydayKind(entry, isHarmless) === "harmless").map((entry) =>
    failed(
      "site",
      `publish_commands of ${path} lists ${quoted(entry)}, which is never gated`,
      `in ${file}, list the command that does the publishing instead`,
    )
  );
}

async function siteChecks(site: Site, file: string, facts: Facts): Promise<Check[]> {
  const { path, rules, deploysOnPush } = site;
  const { exists, repository: repo, prefix } = await facts.inspect({ dir: path });
  if (repo?.root === undefined) {
    const problem = `${path} ${exists ? "is not a git checkout" : "does not exist"}, so it is not protected`;
    return [failed("site", problem, `restore it, or correct the path in ${file}`)];
  }
  if (!facts.isGranted(path)) {
    return [failed("site", `${path} was added after the build`, `run \`${facts.host.rebuild}\``)];
  }
  const report = repo.head === undefined
    ? undefined
    : await facts.dates({ repo, commit: repo.head, rules: { ...rules, below: prefix }, now: facts.now() });
  const [blocker] = report ? [...report.unreadable, ...report.future, ...report.redated] : [];
  const [unfetched] = report?.unfetched?.[0]?.paths ?? [];
  const datesFix = "see why with `gatehouse explain 'git push'` there";
  const pushFix = "add it to auto_deploy_repos if they go live";
  return [
    postsCheck(site, report, file),
    ...commandChecks(site, file),
    ...blocker ? [warned("dates", `${blocker.path} would block a publish of ${path}`, datesFix)] : [],
    ...unfetched
      ? [warned("dates", `${unfetched} is not fetched, which would block a publish of ${path}`, datesFix)]
      : [],
    ...deploysOnPush ? [] : [warned("site", `pushes of ${path} are not gated`, pushFix)],
  ];
}

/** What a doctor says of the config file and each site in it. */
export async function configChecks(facts: Facts): Promise<Check[]> {
  const file = await facts.config();
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent") {
    const fix = `run \`gatehouse setup ${SETUP_HINT}\`, or create ${file.path}`;
    return [failed("config", "no site is configured, so every publish is blocked", fix)];
  }
  const { sites, warnings } = file.value;
  const checks = [
    passed("config", `${counted(sites.length, "site")} in ${file.path}`),
    ...warnings.map((warning) => warned("config", warning, `correct or remove it in ${file.path}`)),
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
