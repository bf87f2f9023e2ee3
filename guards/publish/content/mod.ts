/** The two rules about dates: none is in the future, and none that is published changes. */
import type { Repository } from "../../../core/git/reader/protocol.ts";
import type { Git } from "../../../core/git/git.ts";
import { isBuilt, type Post } from "./post.ts";
import { successorsOf } from "./renames.ts";
import { type ContentRules, inCommit, onDisk, type Snapshot } from "./snapshot.ts";

export interface DateRequest {
  readonly repo: Repository;
  readonly commit: string;
  /** Judge the files in this folder, and not the commit's. */
  readonly workTree?: string;
  readonly rules: ContentRules;
  readonly remote?: string;
  readonly now: number;
}

export interface Redating {
  readonly path: string;
  /** The path that it is published under. */
  readonly from: string;
  readonly was: string;
  readonly now?: string;
}

export interface DateReport {
  /** The posts that were found, drafts among them. */
  readonly scanned: number;
  readonly drafts?: number;
  readonly generators?: readonly string[];
  /** The configured roots that hold no post, unless the owner says that the site has none. */
  readonly emptyRoots?: readonly string[];
  /** With no post found, a file that one of them seems meant for. */
  readonly missedPost?: string;
  /** What a partial clone lacks of each commit, for the rules to be checked. */
  readonly unfetched?: readonly { readonly commit: string; readonly paths: readonly string[] }[];
  readonly unreadable: { readonly path: string; readonly cause: string }[];
  readonly future: { readonly path: string; readonly date: string }[];
  /** Changed files with a future date that may or may not go online. These block nothing: the question names them. */
  readonly doubtful: { readonly path: string; readonly date: string }[];
  readonly redated: Redating[];
  /** The branch that stands for what is published. */
  readonly base?: string;
  /** There are remote branches, but none is known to be that one. */
  readonly baseUnknown: boolean;
}

const GRACE = 15 * 60_000;

const written = ({ dates }: Post): string => dates.map(({ written }) => written).join(", ");
const instants = ({ dates }: Post): string => [...new Set(dates.map(({ instant }) => instant))].sort().join();

type KeepsDate = (before: Post, after: Post) => boolean;

/** Only a date that readers have seen is held to. One that cannot be read is reported as that. */
function dateKeeper({ rules, now }: DateRequest): KeepsDate {
  const wasSeen = (post: Post): boolean =>
    post.draft === undefined && isBuilt(post, now) && post.dates.some(({ isEdit }) => !isEdit) &&
    !(rules.schedulesPosts && post.dates.every(({ instant }) => instant > now));
  return (before, after) =>
    !wasSeen(before) || after.fault !== undefined || !isBuilt(after, now) ||
    instants(before) === instants(after) || written(before) === written(after);
}

function redating(from: string, before: Post, path: string, after: Post): Redating {
  return { path, from, was: written(before), now: written(after) || undefined };
}

function baseAmong(branches: ReadonlyMap<string, string>, remote: string): string | undefined {
  const usual = [remote, "origin"].flatMap((name) =>
    ["main", "master", "HEAD"].map((branch) => `${name}/${branch}`)
  );
  return usual.find((name) => branches.has(name)) ??
    (branches.size === 1 ? [...branches.keys()][0] : undefined);
}

async function redatedInPlace(
  current: Snapshot,
  posts: ReadonlyMap<string, Post>,
  fork: Snapshot,
  upstream: Snapshot,
  keepsDate: KeepsDate,
): Promise<Redating[]> {
  const touched = [...current.ids].flatMap(([path, id]) =>
    upstream.ids.has(path) && (!id || id !== fork.ids.get(path)) ? [path] : []
  );
  const published = await upstream.read(touched);
  const differing = touched.filter((path) =>
    !current.unfetched.has(path) && !keepsDate(published.get(path)!, posts.get(path)!)
  );
  // A file on disk has no id to show that it is untouched, and the published side may be the one that changed.
  const forked = await fork.read(differing.filter((path) => fork.ids.has(path) && !current.ids.get(path)));
  return differing
    .filter((path) => !forked.has(path) || instants(forked.get(path)!) !== instants(posts.get(path)!))
    .map((path) => redating(path, published.get(path)!, path, posts.get(path)!));
}

async function redatedByMove(current: Snapshot, fork: Snapshot, keepsDate: KeepsDate): Promise<Redating[]> {
  // A post that only a wider search found has not moved.
  if (fork.isWidened && !current.isWidened) return [];
  const only = (these: Snapshot, those: Snapshot): string[] =>
    [...these.ids.keys()].filter((path) => !those.ids.has(path));
  const [gonePaths, addedPaths] = [only(fork, current), only(current, fork)];
  if (gonePaths.length === 0 || addedPaths.length === 0) return [];
  // In turn, so that only one side's answer is in transit.
  const gone = await fork.read(gonePaths, true);
  const added = await current.read(addedPaths, true);
  const candidates = [...successorsOf(gone, added)];
  const honestMove = (from: string, paths: string[]): string | undefined =>
    paths.find((path) => keepsDate(gone.get(from)!, added.get(path)!));
  const kept = new Map(candidates.map(([from, paths]) => [from, honestMove(from, paths)]));
  // A new path that is accounted for by an honest move is no other post's successor.
  const taken = new Set(kept.values());
  return candidates.flatMap(([from, paths]) => {
    const path = kept.get(from) === undefined ? paths.find((path) => !taken.has(path)) : undefined;
    return path === undefined ? [] : [redating(from, gone.get(from)!, path, added.get(path)!)];
  });
}

async function againstPublished(
  git: Git,
  { repo: { gitDir }, commit, rules, remote = "origin" }: DateRequest,
): Promise<{ base?: string; baseUnknown: boolean; sides?: [fork: Snapshot, upstream: Snapshot] }> {
  const branches = new Map(await git.ask("remoteBranches", { gitDir }));
  const base = baseAmong(branches, remote);
  if (base === undefined) return { baseUnknown: branches.size > 0 };
  const tip = branches.get(base)!;
  const fork = await git.ask("mergeBase", { gitDir, commits: [tip, commit] }) ?? tip;
  const upstream = inCommit(git, gitDir, tip, rules);
  const sides = await Promise.all([fork === tip ? upstream : inCommit(git, gitDir, fork, rules), upstream]);
  return { base, baseUnknown: false, sides };
}

export async function checkDates(git: Git, request: DateRequest): Promise<DateReport> {
  const { repo, commit, workTree, rules, now } = request;
  const readCurrent = async (): Promise<[Snapshot, Map<string, Post>]> => {
    const current =
      await (workTree === undefined ? inCommit(git, repo.gitDir, commit, rules) : onDisk(workTree, rules));
    return [current, await current.read([...current.ids.keys()])];
  };
  const published = againstPublished(git, request);
  const [[current, posts], { sides, ...base }] = await Promise.all([readCurrent(), published]);
  const keepsDate = dateKeeper(request);
  const redated = sides
    ? [
      ...await redatedInPlace(current, posts, ...sides, keepsDate),
      ...await redatedByMove(current, sides[0], keepsDate),
    ]
    : [];
  const counted = [...posts.values()].filter(({ isPage, draft }) => !isPage || draft);
  const report: DateReport = {
    ...base,
    scanned: counted.length,
    drafts: counted.filter(({ draft }) => draft).length,
    generators: [...current.generators],
    unfetched: [...new Set([current, ...sides ?? []])].filter(({ unfetched }) => unfetched.size > 0)
      .map(({ commit, unfetched }) => ({ commit: commit!, paths: [...unfetched] })),
    emptyRoots: rules.hasPosts === false ? [] : current.emptyRoots,
    missedPost: rules.hasPosts === false ? undefined : current.missedPost,
    unreadable: [],
    future: [],
    doubtful: [],
    redated,
  };
  for (const [path, post] of posts) {
    if (!isBuilt(post, now)) continue;
    const future = post.dates.find(({ instant }) => instant > now + GRACE);
    // A site cannot hold a post back for a date that it does not read.
    const fault = post.fault ?? (rules.schedulesPosts ? future?.dropped : undefined);
    if (fault !== undefined) report.unreadable.push({ path, cause: fault });
    else if (future && !rules.schedulesPosts) report.future.push({ path, date: future.written });
  }
  return report;
}
