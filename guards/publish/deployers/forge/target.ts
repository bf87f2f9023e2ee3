/** Which site an operation would put live. */
import type { ActOf, Operation } from "../../../../core/acts/lib/act.ts";
import { resolve } from "../../../../core/lib/paths.ts";
import { quoted } from "../../../../core/lib/text.ts";
import { literal, pathFrom } from "../../../../core/shell/word.ts";
import type { Facts, FileFacts, SiteFacts } from "../../lib/facts.ts";
import { isLiveBranch, realFolder, siteHolding } from "../../lib/sites.ts";
import type { Action, Plan, Publish, Target, Unclear } from "../../lib/publish.ts";
import { defaultRemote, pushUrls, remoteNames, valuesOf } from "../../../../core/git/remotes.ts";
import {
  checkedOutSites,
  type Checkout,
  mainCheckout,
  type SiteCheckout,
  siteOf,
} from "../../lib/checkouts.ts";
import { CURRENT, nameOf, slugOf } from "../../../../core/acts/forge/operation.ts";
import { mistakenOnForge } from "../lib/lost_sites.ts";
import { typedOf } from "../lib/typed.ts";
import { cannotDeploy } from "./workflows.ts";

type Call = ActOf<"forge">;

/** The hosted repositories behind a checkout's remotes. Their hosts are left out, since one may be an SSH alias. */
function slugsOf({ config }: Checkout): string[] {
  return remoteNames(config).flatMap((name) => {
    const urls = [...valuesOf(config, `remote.${name}.url`), ...pushUrls(name, config)];
    const hosted = urls.filter((url) => /^(?!file:)[^/]+:/.test(url));
    return [...hosted, ...valuesOf(config, `remote.${name}.gh-resolved`)].map(slugOf);
  }).filter((slug) => slug.includes("/"));
}

/** A name may have a host in front, and gh takes one with no owner for the user's own. */
function isNameOf(site: Checkout, named: string): boolean {
  const withoutHost = named.replace(/^[^/]*[.:][^/]*\/(?=.*\/)/, "");
  return slugsOf(site).some((slug) =>
    [named, withoutHost].includes(slug) || slug.split("/").at(-1) === named
  );
}

/** The checkout that it uploads from, or else the one that it runs in. */
async function checkoutOf(
  { operation, folder: cwd }: Call,
  facts: Pick<Facts, "inspect">,
): Promise<Checkout | undefined> {
  const folders = [...operation.uploads ? [pathFrom(cwd, literal(operation.uploads))] : [], cwd];
  for (const { text: dir } of folders) {
    const { repository: repo, config } = await facts.inspect({ dir });
    if (repo) return { repo, config };
  }
}

async function sitesOfCheckout(
  here: Checkout,
  all: SiteCheckout[],
  facts: Pick<Facts, "host" | "inspect">,
): Promise<SiteCheckout[]> {
  const isSame = async (site: SiteCheckout): Promise<boolean> =>
    slugsOf(here).some((slug) => slugsOf(site).includes(slug)) ||
    await siteOf(here, remoteNames(here.config), [site], facts) !== undefined;
  const same = await Promise.all(all.map(isSame));
  return all.filter((_, index) => same[index]);
}

/** Why it leaves a site that it acts on as it is, if it does. */
function whyHarmless(
  operation: Operation,
  { site, repo }: SiteCheckout,
  facts: FileFacts,
): string | undefined {
  const { kind, branch, workflow } = operation;
  if (kind === "commit" && !site.deploysOnPush) return "A commit does not put that site live.";
  if (branch !== undefined && !isLiveBranch(site, branch)) {
    return `${quoted(branch)} is not a live branch.`;
  }
  if (workflow && repo.root && cannotDeploy(workflow, repo.root, facts)) {
    return `The workflow ${quoted(workflow)} does not deploy.`;
  }
}

/** What would go live, if this machine has it: a folder that is uploaded, or a branch as last fetched. */
async function contentOf(
  { source, uploads }: Operation,
  { repo, config }: Checkout,
  facts: Pick<Facts, "commitOf">,
): Promise<Action["content"]> {
  if (uploads !== undefined) return repo.head ? { repo, commit: repo.head } : undefined;
  if (source === undefined || !/^\w[\w./+-]*$/.test(source) || source.includes("..")) return undefined;
  const branch = `${defaultRemote(config, source)}/${source}`;
  const commit = await facts.commitOf(repo, `refs/remotes/${branch}`);
  return commit ? { repo, commit, branch } : undefined;
}

async function planOf(
  { service, plainForm, folder }: Call,
  operation: Operation,
  site: Checkout,
  facts: SiteFacts,
): Promise<Plan> {
  const { repository, branch, files = [], uploads, withoutPush } = operation;
  const slugs = slugsOf(site);
  const slug = slugs.find((slug) => repository && slugOf(repository.text).endsWith(slug)) ?? slugs[0];
  const destination = [
    { noun: service, name: uploads === undefined ? slug : undefined },
    ...branch === undefined ? [] : [{ noun: "branch", name: branch }],
    ...files.map((name) => ({ noun: "file", name })),
  ];
  const datesFrom = uploads === undefined ? "commit" : "disk";
  if (withoutPush) {
    const advice = (): string => `${withoutPush}, and run \`git push\` as a command of its own.`;
    return { destination, datesFrom, fault: { kind: "also_pushes" }, advice };
  }
  const advice = (principal: string): string =>
    "finish every other step first. Then run it as a command of its own, with every value written out and no " +
    `standard input, and it can be put to ${principal}.`;
  const named = uploads && uploads !== "."
    ? await realFolder(pathFrom(folder, literal(uploads)).text, facts)
    : undefined;
  return { destination, datesFrom, uploads: named, plainForm, advice };
}

function onBranch(operation: Operation, current: string | undefined): Operation {
  const [object, branch, source] = [operation.object, operation.branch, operation.source]
    .map((name) => name === CURRENT ? current : name);
  return { ...operation, object, branch, source };
}

export async function targetOfCall(call: Call, facts: SiteFacts & FileFacts): Promise<Target | Unclear> {
  const { operation: { repository }, folder: cwd, doubt, followsAction } = call;
  if (repository?.known === false) {
    return { doubt: "the repository that it names is not known until it runs" };
  }
  if (doubt && !repository) return { doubt };
  const [all, here] = await Promise.all([
    checkedOutSites(facts),
    doubt ? undefined : checkoutOf(call, facts),
  ]);
  if (!repository && !here) {
    const isMadeFirst = followsAction && !(await facts.inspect({ dir: cwd.text })).exists;
    if (isMadeFirst) return { doubt: "its directory does not exist yet" };
    return !call.command && siteHolding(cwd.text, facts)
      ? { ownerOnly: "The site is not a git checkout, so no approval can be recorded for it." }
      : { harmless: `${quoted(resolve(cwd.text))} is not in a repository.` };
  }
  const local = here ? await sitesOfCheckout(here, all, facts) : [];
  const sites = repository ? all.filter((site) => isNameOf(site, slugOf(repository.text))) : local;
  if (sites.length === 0) {
    return await mistakenOnForge(call, facts) ??
      { harmless: "It acts on a repository that is not a configured site." };
  }

  const operation = onBranch(call.operation, followsAction ? undefined : here?.repo.branch);
  const reasons = sites.map((site) => whyHarmless(operation, site, facts));
  const match = sites[reasons.indexOf(undefined)];
  if (match === undefined) return { harmless: reasons[0]! };
  const content = await contentOf(operation, local.includes(match) ? here! : match, facts);
  const action = { name: await nameOf(operation, content?.commit), content, isToolCall: !call.command };
  return {
    deployment: {
      repo: match.repo,
      site: match.site,
      recordKey: mainCheckout(match.repo),
      title: `${quoted(action.name)}, which may publish`,
      action,
      plan: () => planOf(call, operation, match, facts),
    },
  };
}

export function forgePublish(act: Call, facts: SiteFacts & FileFacts): Publish {
  const [command, { moves, name, secret }] = [act.command!, act];
  if (!secret) {
    const launcher = new RegExp(`^${name!.split(" ")[0]}$`);
    const example = `cd /path/to/checkout && ${name} …`;
    return { command, moves, launcher, example, target: () => targetOfCall(act, facts) };
  }
  // A request that curl sends has its credential among its words, so it is shown as a deploy is.
  const { launcher, shown, plainForm } = typedOf(command, secret);
  const target = (): Promise<Target | Unclear> => targetOfCall({ ...act, plainForm }, facts);
  const example = "cd /path/to/checkout && COMMAND";
  return { command, moves, launcher, shown, example, takesVariables: true, target };
}
