/** Sorts what is dated ahead three ways: surely built and so blocked, surely not, or in doubt and so named. */
import type { BuildFlags } from "./builds.ts";
import { dateAfter } from "./lib/dates.ts";
import type { Built } from "./lib/generator.ts";
import type { Post } from "./post.ts";
import { written } from "./redating.ts";
import type { Snapshot } from "./snapshot.ts";

export interface FutureReport {
  readonly unreadable: { readonly path: string; readonly cause: string }[];
  /** `isForced` if a flag of the build puts it online, which no schedule then prevents. */
  readonly future: { readonly path: string; readonly date: string; readonly isForced?: boolean }[];
  /** Changed files with a future date that may or may not go online. These block nothing: the question names them. */
  readonly doubtful: { readonly path: string; readonly date: string }[];
}

export interface Comparison {
  readonly current: Snapshot;
  /** The published branch, and where the current commit left it. */
  readonly published: readonly Snapshot[];
  /** Those that are known to be online. A site that only uploads may have pushed what it never published. */
  readonly live: readonly Snapshot[];
  /** The files that may have changed, posts or not. */
  readonly files: readonly string[];
  readonly flags: ReadonlyMap<string, BuildFlags>;
  readonly schedulesPosts?: boolean;
  readonly now: number;
}

const GRACE = 15 * 60_000;
/** Files that may be a page, or a page's data. */
const MAY_BE_DATED =
  /\.(\w{0,2}md[x]?|markdown|mdoc|mdown|mkd\w*|svx|html?|njk|liquid|webc|pug|ejs|erb|haml|hbs|org|rst|a(scii)?doc|ad|textile|ipynb|typ|json|ya?ml|toml|[cm]?[jt]sx?|astro|vue|svelte)$/i;

/** The paths whose post is built in one of `sides` as `isSame` has it. */
async function alreadyIn(
  sides: readonly Snapshot[],
  paths: readonly string[],
  isSame: (path: string, before: Post, side: Snapshot) => boolean,
): Promise<Set<string>> {
  const found = new Set<string>();
  for (const side of sides) {
    for (const [path, before] of await side.read(paths.filter((path) => side.has(path)))) {
      if (before.built !== "no" && isSame(path, before, side)) found.add(path);
    }
  }
  return found;
}

export async function findFuture(comparison: Comparison, posts: Map<string, Post>): Promise<FutureReport> {
  const { current, published, live, files, flags, schedulesPosts, now } = comparison;
  const limit = now + GRACE;
  const report: FutureReport = { unreadable: [], future: [], doubtful: [] };
  const flagsFor = (path: string): Partial<BuildFlags> =>
    flags.get(current.blogOf(path)?.generator ?? "") ?? {};
  const isUnheld = (path: string): boolean =>
    (flagsFor(path).future ?? "no") !== "no" || current.blogOf(path)?.layout.buildsFuture === true;
  const builtAs = (path: string, { built, isDraft }: Post): Built => {
    const { drafts = "no", future } = flagsFor(path);
    if (!isDraft || built === "yes" || drafts === "no") return built;
    const isHeld = current.blogOf(path)!.layout.buildsFuture === false && future !== "yes";
    return isHeld ? "maybe" : drafts;
  };

  const others = files.filter((path) => !current.has(path) && MAY_BE_DATED.test(path));
  for (const [path, text] of await current.headers(others)) {
    const date = dateAfter(limit, `${text}\n${path}`);
    if (date !== undefined && !schedulesPosts) report.doubtful.push({ path, date });
  }
  const suspects = new Map<string, string | undefined>();
  for (const [path, post] of posts) {
    const own = post.dates.find(({ instants }) => instants.some((instant) => instant > limit));
    // Its own dates are read in the site's zone, so they are not searched again.
    const rest = post.dates.reduce(
      (text, { written }) => text.replaceAll(written, ""),
      `${post.text}\n${path}`,
    );
    const date = own?.written ?? dateAfter(limit, rest);
    if ((date ?? post.fault) !== undefined && builtAs(path, post) !== "no") suspects.set(path, date);
  }
  const isUnchanged = (path: string, before: Post): boolean =>
    before.fault === posts.get(path)!.fault && written(before) === written(posts.get(path)!);
  const faulty = [...suspects.keys()].filter((path) => posts.get(path)!.fault !== undefined);
  const oldFaults = await alreadyIn([...published, ...live], faulty, isUnchanged);
  const online = await alreadyIn(live, [...suspects.keys()], (path, before, side) => {
    const post = posts.get(path)!;
    const wasHeld = side.blogOf(path)?.layout.buildsFuture === false && isUnheld(path);
    const isAsBefore = before.text === post.text ||
      (before.built === "yes" && post.dates.some(({ written }) => written === suspects.get(path)));
    return isUnchanged(path, before) && before.built === builtAs(path, post) && isAsBefore && !wasHeld;
  });

  for (const [path, date] of suspects) {
    if (online.has(path)) continue;
    const post = posts.get(path)!;
    const isBuilt = builtAs(path, post) === "yes";
    const isForced = flagsFor(path).future === "yes";
    const future = post.dates.find(({ instants }) => instants.every((instant) => instant > limit));
    // A site cannot hold a post back for a date that it does not read.
    const cause = (oldFaults.has(path) ? undefined : post.fault) ??
      (schedulesPosts ? future?.dropped : undefined);
    if (isBuilt && cause !== undefined) report.unreadable.push({ path, cause });
    else if (isBuilt && future && (isForced || !schedulesPosts)) {
      report.future.push({ path, date: future.written, isForced });
    } else if (date !== undefined && (!schedulesPosts || isUnheld(path))) {
      report.doubtful.push({ path, date });
    }
  }
  return report;
}
