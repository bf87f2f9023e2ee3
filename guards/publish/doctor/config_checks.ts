import { messageOf } from "../../../core/lib/errors.ts";
import { type Check, failed, passed, warned } from "../../../core/lib/check.ts";
import { counted } from "../../../core/lib/text.ts";
import type { Site } from "../config/read.ts";
import type { Facts } from "../lib/facts.ts";

export const SETUP_HINT = "--site DIR";

async function siteChecks(
  { path, rules, deploysOnPush }: Site,
  file: string,
  facts: Facts,
): Promise<Check[]> {
  const { exists, repository: repo, prefix } = await facts.inspect({ dir: path });
  if (repo?.root === undefined) {
    const state = exists ? "is not a git checkout" : "does not exist";
    return [
      failed(
        "site",
        `${path} ${state}, so it is not protected`,
        `restore it, or correct the path in ${file}`,
      ),
    ];
  }
  if (!facts.isGranted(path)) {
    return [failed("site", `${path} was added after the build`, `run \`${facts.host.rebuild}\``)];
  }
  const report = repo.head === undefined
    ? undefined
    : await facts.dates({ repo, commit: repo.head, rules: { ...rules, below: prefix }, now: facts.now() });
  const blocked = report && [...report.unreadable, ...report.future, ...report.redated];
  const rootsFix = `set content_roots and content_layout for it under "sites" in ${file}`;
  return [
    report?.scanned
      ? passed("site", `${path}: ${counted(report.scanned, "content file")} scanned`)
      : warned("site", `${path}: 0 content files scanned, so no date is protected`, rootsFix),
    ...blocked?.length
      ? [
        warned(
          "dates",
          `${blocked[0].path} would block a publish of ${path}`,
          "see why with `gatehouse explain 'git push'` there",
        ),
      ]
      : [],
    ...deploysOnPush
      ? []
      : [warned("site", `pushes of ${path} are not gated`, "add it to auto_deploy_repos if they go live")],
  ];
}

/** What a doctor says of the config file and each site in it. */
export async function configChecks(facts: Facts): Promise<Check[]> {
  const file = await facts.config();
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent") {
    return [
      failed(
        "config",
        "no site is configured, so every publish is blocked",
        `run \`gatehouse setup ${SETUP_HINT}\`, or create ${file.path}`,
      ),
    ];
  }
  const { sites, warnings } = file.value;
  const checks = [
    passed("config", `${counted(sites.length, "site")} in ${file.path}`),
    ...warnings.map((warning) => warned("config", warning, `correct or remove it in ${file.path}`)),
  ];
  for (const site of sites) {
    checks.push(
      ...await siteChecks(site, file.path, facts).catch((
        error,
      ) => [failed("site", `${site.path}: ${messageOf(error)}`, "see that `git status` works there")]),
    );
  }
  return checks;
}
