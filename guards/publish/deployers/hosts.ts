/** A deploy or an upload, which needs an approval if it runs in a site or names a site's files. */
import type { ActOf, Named } from "../../../core/acts/lib/act.ts";
import { dirname } from "../../../core/lib/paths.ts";
import type { Word } from "../../../core/shell/word.ts";
import { commandMeant } from "../config/meant.ts";
import type { Site } from "../config/read.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import { DEFAULT_NAMES } from "../lib/live_branches.ts";
import { fitsBranch, realFolder, siteHolding } from "../lib/sites.ts";
import type { Plan, Publish, Target } from "../lib/publish.ts";
import { knownPart, type SiteAt, sitesAt } from "./lib/sites_at.ts";
import { HIDDEN, SPELL_OUT, type Typed, typedOf } from "./lib/typed.ts";

type Deploy = ActOf<"deploy">;

/** Each path costs a few runs of git, so of more than this only the folders are looked up. */
const MAX_PATHS = 8;

async function planOf(
  act: Deploy,
  typed: Typed,
  root: string,
  facts: Pick<Facts, "host" | "inspect">,
): Promise<Plan> {
  const { service, isRemote, takesDown, mayPush, listedAs, isGuess } = act;
  const [folder, another] = new Set(act.files.map(knownPart));
  const uploads = folder && await realFolder(another ? knownPart(act.folder) : folder, facts);
  const content: Named = isRemote
    ? { noun: "with what the host has, which was not checked" }
    : { noun: "with the files now in", name: uploads ?? root };
  return {
    destination: [{ noun: service }, ...takesDown ? [] : [{ noun: "by", name: typed.shown }, content]],
    plainForm: typed.plainForm,
    advice: () =>
      "finish every other step first. Then run it as a command of its own, with the program named, and with " +
      'only literal words and plain variables such as "$NAME".' + (act.command.stdin ? SPELL_OUT : ""),
    datesFrom: "disk",
    uploads,
    mayPush,
    mayCommit: listedAs !== undefined || isGuess || undefined,
  };
}

/** The site, or why it cannot be told. Undefined if it deploys none. `cwd` is where the line starts. */
async function siteOfTool(act: Deploy, cwd: string, facts: SiteFacts): Promise<SiteAt | string | undefined> {
  const { folder, files, configs, copies, isGuess, doubt, via } = act;
  if (act.jjCheckout && (await sitesAt(act.jjCheckout, facts)).length > 0) {
    return "it runs in a jj workspace of a site, which has no commit that git could show";
  }
  const named = [...files, ...configs].map(knownPart);
  const paths = new Set(named.length > MAX_PATHS ? named.map(dirname) : named);
  if (!copies || doubt) paths.add(knownPart(folder));
  // People copy files and run scripts everywhere, so an unknown folder matters only in a line that starts in a site.
  if (doubt && ((!copies && !isGuess && via.length === 0) || (await sitesAt(cwd, facts)).length > 0)) {
    return doubt;
  }
  const sites = await Promise.all([...paths].map((path) => sitesAt(path, facts)));
  const found = sites.flatMap(([innermost]) => innermost ?? []);
  if (found.some(({ repo }) => repo.root !== found[0].repo.root)) {
    return "it names the files of more than one checkout of a site";
  }
  if (found.length > 0) return doubt ?? found[0];
  for (const path of paths) if (siteHolding(path, facts)) return "its site is not a git checkout";
}

async function siteOfListed(
  act: Deploy,
  cwd: string,
  facts: SiteFacts,
): Promise<SiteAt | string | undefined> {
  const { folder, doubt, listedAs } = act;
  const paths = [knownPart(folder), ...doubt ? [cwd] : []];
  const sites = (await Promise.all(paths.map((path) => sitesAt(path, facts)))).flat();
  const at = sites.find(({ site }) =>
    site.publishCommands?.some((entry) =>
      entry === listedAs || commandMeant(entry, site.path, facts.host.home) === listedAs
    )
  );
  return at && (doubt ?? at);
}

/** A host gives any other name a preview. A name that is not all known is told by its start. */
function mayBeLive({ text, known }: Word, { liveBranches = DEFAULT_NAMES }: Site): boolean {
  const start = text.replace(/[$`].*/s, "");
  return liveBranches.some((name) => fitsBranch(name, start) || (!known && name.startsWith(start)));
}

function titleOf({ listedAs, isGuess, takesDown, copies, service }: Deploy): string {
  if (listedAs !== undefined) return "a listed publish command of";
  if (isGuess) return "a command that is named for deploying, and so may publish";
  return takesDown
    ? `a removal, from ${service}, of`
    : `${copies ? "an upload" : "a deploy"}, to ${service}, of`;
}

/** Undefined if it deploys no site. */
export async function deployPublish(
  act: Deploy,
  cwd: string,
  facts: SiteFacts,
): Promise<Publish | undefined> {
  const { command, moves, listedAs, branch } = act;
  const at = await (listedAs === undefined ? siteOfTool : siteOfListed)(act, cwd, facts);
  if (at === undefined || (branch && typeof at !== "string" && !mayBeLive(branch, at.site))) return undefined;
  const typed = typedOf(command, act.secret);
  const title = titleOf(act);
  const action = act.takesDown ? { name: typed.shown, takesDown: true } : undefined;
  const target = (): Promise<Target> =>
    Promise.resolve(
      typeof at === "string"
        ? { doubt: at }
        : { deployment: { ...at, title, action, plan: () => planOf(act, typed, at.repo.root!, facts) } },
    );
  const { launcher, shown, whole = HIDDEN } = typed;
  const example = `cd /path/to/site && ${whole.includes(HIDDEN) ? "COMMAND" : whole}`;
  return { command, moves, launcher, shown, example, takesVariables: true, target };
}
