/** The two rules about dates: none is in the future, and none that is published changes. */
import type { Repository } from "../../../core/git/reader/protocol.ts";
import type { Git } from "../../../core/git/git.ts";
import type { Post } from "./post.ts";
import { successorsOf } from "./renames.ts";
import { type ContentRules, inCommit, onDisk, type Snapshot } from "./snapshot.ts";

// One lazy import for both, since every chunk slows every start.
export { findChanges } from "./changes.ts";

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
  readonly scanned: number;
  readonly unreadable: { readonly path: string; readonly cause: string }[];
  readonly future: { readonly path: string; readonly date: string }[];
  readonly redated: Redating[];
  /** The branch that stands for what is published. */
  readonly base?: string;
  /** There are remote branches, but none is known to be that one. */
  readonly baseUnknown: boolean;
}

const GRACE = 15 * 60_000;

const written = ({ dates }: Post): string => dates.map(({ written }) => written).join(", ");
const instants = ({ dates }: Post): string => [...new Set(dates.map(({ instant }) => instant))].sort().join();

/** A post that had no date may gain one, and one that cannot be read is reported as that. */
const keepsDate = (before: Post, after: Post): boolean =>
  before.dates.length === 0 || after.fault !== undefined || instants(before) === instants(after);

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
  live: Snapshot,
): Promise<Redating[]> {
  const touched = [...current.ids].flatMap(([path, id]) =>
    live.ids.has(path) && (!id || id !== fork.ids.get(path)) ? [path] : []
  );
  const published = await live.read(touched);
  const differing = touched.filter((path) => !keepsDate(published.get(path)!, posts.get(path)!));
  // A file on disk has no id to show that it is untouched, and the published side may be the one that changed.
  const forked = await fork.read(differing.filter((path) => fork.ids.has(path) && !current.ids.get(path)));
  return differing
    .filter((path) => !forked.has(path) || instants(forked.get(path)!) !== instants(posts.get(path)!))
    .map((path) => redating(path, published.get(path)!, path, posts.get(path)!));
}

async function redatedByMove(current: Snapshot, fork: Snapshot): Promise<Redating[]> {
  const only = (these: Snapshot, those: Snapshot): string[] =>
    [...these.ids.keys()].filter((path) => !those.ids.has(path));
  const [gonePaths, addedPaths] = [only(fork, current), only(current, fork)];
  if (gonePaths.length === 0 || addedPaths.length === 0) return [];
  const [gone, added] = await Promise.all([fork.read(gonePaths, true), current.read(addedPaths, true)]);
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
): Promise<{ base?: string; baseUnknown: boolean; sides?: [fork: Snapshot, live: Snapshot] }> {
  const branches = new Map(await git.ask("remoteBranches", { gitDir }));
  const base = baseAmong(branches, remote);
  if (base === undefined) return { baseUnknown: branches.size > 0 };
  const tip = branches.get(base)!;
  const fork = await git.ask("mergeBase", { gitDir, commits: [tip, commit] }) ?? tip;
  const live = inCommit(git, gitDir, tip, rules);
  const sides = await Promise.all([fork === tip ? live : inCommit(git, gitDir, fork, rules), live]);
  return { base, baseUnknown: false, sides };
}

export async function checkDates(git: Git, request: DateRequest): Promise<DateReport> {
  const { repo, commit, workTree, rules, now } = request;
  const readCurrent = async (): Promise<[Snapshot, Map<string, Post>]> => {
    const current = workTree === undefined
      ? await inCommit(git, repo.gitDir, commit, rules)
      : onDisk(workTree, rules);
    return [current, await current.read([...current.ids.keys()])];
  };
  const published = againstPublished(git, request);
  const [[current, posts], { sides, ...base }] = await Promise.all([readCurrent(), published]);
  const redated = sides
    ? [...await redatedInPlace(current, posts, ...sides), ...await redatedByMove(current, sides[0])]
    : [];
  const report: DateReport = { ...base, scanned: posts.size, unreadable: [], future: [], redated };
  for (const [path, { dates, fault }] of posts) {
    const future = dates.find(({ instant }) => instant > now + GRACE);
    if (fault !== undefined) report.unreadable.push({ path, cause: fault });
    else if (future) report.future.push({ path, date: future.written });
  }
  return report;
}

/** For Taskfiles, so that the YAML library is in one chunk and loads only when needed. */
export { load as loadYaml } from "js-yaml";
