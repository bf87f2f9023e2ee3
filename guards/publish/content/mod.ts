/** The two rules about dates: none is in the future, and none that is published changes. */
import type { Git } from "../../../core/git/git.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import type { BuildFlags } from "./builds.ts";
import { findFuture, type FutureReport } from "./future.ts";
import { dateKeeper, redatedByMove, redatedInPlace, type Redating } from "./redating.ts";
import { type ContentRules, inCommit, Snapshot } from "./snapshot.ts";
import { commitSource, diskSource, workTreeSource } from "./source.ts";

export interface DateRequest {
  readonly repo: Repository;
  readonly commit: string;
  /** Judge the files in this folder, and not the commit's. One that the sandbox closes is read through git. */
  readonly workTree?: { readonly dir: string; readonly isGranted: boolean };
  readonly rules: ContentRules;
  readonly remote?: string;
  /** The remote-tracking ref that is pushed to. */
  readonly trackingRef?: string;
  /** Whether what is pushed to a branch is online. Default: yes. */
  readonly isLive?: (branch: string) => boolean;
  readonly flags?: ReadonlyMap<string, BuildFlags>;
  /** Read the untouched posts too, to count them. */
  readonly readsAll?: boolean;
  readonly now: number;
}

export interface DateReport extends FutureReport {
  /** The posts that were read, drafts among them. */
  readonly scanned: number;
  readonly drafts?: number;
  readonly generators?: readonly string[];
  /** The configured roots that hold no post, unless the owner says that the site has none. */
  readonly emptyRoots?: readonly string[];
  /** With no post found, a file that one of them seems meant for. */
  readonly missedPost?: string;
  /** What a partial clone lacks of each commit, for the rules to be checked. */
  readonly unfetched?: readonly { readonly commit: string; readonly paths: readonly string[] }[];
  readonly redated: Redating[];
  /** The branch that stands for what is published. */
  readonly base?: string;
  /** There are remote branches, but none is known to be that one. */
  readonly baseUnknown: boolean;
}

function baseAmong(branches: ReadonlyMap<string, string>, remote: string): string | undefined {
  const usual = [remote, "origin"].flatMap((name) =>
    ["main", "master", "HEAD"].map((branch) => `${name}/${branch}`)
  );
  return usual.find((name) => branches.has(name)) ??
    (branches.size === 1 ? [...branches.keys()][0] : undefined);
}

/** `published` is where the commit left the published branch, then that branch. */
async function publishedSides(
  git: Git,
  { repo: { gitDir }, commit, rules, remote = "origin", trackingRef, isLive = () => true }: DateRequest,
): Promise<{ base?: string; baseUnknown: boolean; published: Snapshot[]; live: Snapshot[] }> {
  const branches = new Map(await git.ask("remoteBranches", { gitDir }));
  const base = baseAmong(branches, remote);
  if (base === undefined) return { baseUnknown: branches.size > 0, published: [], live: [] };
  const at = (commit: string): Promise<Snapshot> => inCommit(git, gitDir, commit, rules);
  const tip = branches.get(base)!;
  const [upstream, fork] = [at(tip), git.ask("mergeBase", { gitDir, commits: [tip, commit] })];
  const published = await Promise.all([fork.then((id) => id && id !== tip ? at(id) : upstream), upstream]);
  const pushedTo = branches.get(trackingRef?.replace("refs/remotes/", "") ?? "");
  const live = isLive(base.replace(/^[^/]+\//, "")) ? published : pushedTo ? [await at(pushedTo)] : [];
  return { base, baseUnknown: false, published, live };
}

/** What would go live, and its files that git knows or would add. The build's own output is no source of dates. */
async function currentSide(
  git: Git,
  { repo: { gitDir }, commit, workTree, rules }: DateRequest,
): Promise<[Snapshot, (side: Snapshot) => string[], string[]]> {
  const [head, changes] = await Promise.all([
    commitSource(git, gitDir, commit),
    workTree && git.ask("uncommitted", { dir: workTree.dir, withIgnored: !workTree.isGranted }),
  ]);
  const source = workTree === undefined
    ? head
    : workTree.isGranted
    ? diskSource(workTree.dir)
    : workTreeSource(git, workTree.dir, head, changes!);
  const [committed, uncommitted] = [await head.list(""), changes?.changed ?? []];
  const since = (
    side: Snapshot,
  ): string[] => [...committed.filter((path) => head.idOf(path) !== side.source.idOf(path)), ...uncommitted];
  return [await Snapshot.of(source, rules, commit), since, [...committed, ...uncommitted]];
}

export async function checkDates(git: Git, request: DateRequest): Promise<DateReport> {
  const { rules: { schedulesPosts, hasPosts }, flags = new Map(), readsAll, now } = request;
  const [[current, since, all], { published, live, ...base }] = await Promise.all([
    currentSide(git, request),
    publishedSides(git, request),
  ]);
  const [[fork, upstream], keepsDate] = [published, dateKeeper(now, schedulesPosts)];
  // Moves come first, since they read more of a post and the rest then need not read it again.
  const moved = fork ? await redatedByMove(current, fork, keepsDate) : [];
  const redated = [...fork ? await redatedInPlace(current, fork, upstream, keepsDate) : [], ...moved];
  // Other settings may build a post that nobody has touched.
  const [side] = live;
  const isAlike = side?.settings === current.settings && flags.size === 0 && !readsAll;
  const posts = await current.read(current.paths.filter((path) => !isAlike || current.differs(path, side)));
  const files = [...new Set(side ? since(side) : all)];
  const found = await findFuture({ current, published, live, files, flags, schedulesPosts, now }, posts);
  const counted = [...posts.values()].filter(({ isPage, isDraft }) => !isPage || isDraft);
  return {
    ...base,
    ...found,
    redated,
    scanned: counted.length,
    drafts: counted.filter(({ isDraft }) => isDraft).length,
    generators: [...current.generators],
    unfetched: [...new Set([current, ...published, ...live])].filter(({ unfetched }) => unfetched.size > 0)
      .map(({ commit, unfetched }) => ({ commit: commit!, paths: [...unfetched] })),
    emptyRoots: hasPosts === false ? [] : current.emptyRoots,
    missedPost: hasPosts === false ? undefined : current.missedPost,
  };
}
