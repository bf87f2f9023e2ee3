/** Finds the published posts whose date would change. */
import type { Post, PostDate } from "./post.ts";
import { successorsOf } from "./renames.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Redating {
  readonly path: string;
  /** The path that it is published under. */
  readonly from: string;
  readonly was: string;
  readonly now?: string;
}

type KeepsDate = (before: Post, after: Post) => boolean;

export const written = ({ dates }: Post): string => dates.map(({ written }) => written).join(", ");

function isSameDay(one: Post, other: Post): boolean {
  const isAmong = ({ dates }: Post) => (date: PostDate): boolean =>
    dates.some(({ instants }) => instants.some((instant) => date.instants.includes(instant)));
  return written(one) === written(other) ||
    (one.dates.every(isAmong(other)) && other.dates.every(isAmong(one)));
}

/** Only a date that readers have seen is held to. One that cannot be read is reported as that. */
export function dateKeeper(now: number, schedulesPosts?: boolean): KeepsDate {
  const wasSeen = ({ built, isDraft, isMisdated, dates }: Post): boolean =>
    built === "yes" && !isDraft && !isMisdated && dates.length > 0 &&
    !(schedulesPosts && dates.every(({ instants }) => instants[0] > now));
  return (before, after) =>
    !wasSeen(before) || after.built !== "yes" || isSameDay(before, after) ||
    (after.fault !== undefined && after.dates.length === 0);
}

function redating(from: string, before: Post, path: string, after: Post): Redating {
  return { path, from, was: written(before), now: written(after) || undefined };
}

export async function redatedInPlace(
  current: Snapshot,
  fork: Snapshot,
  upstream: Snapshot,
  keepsDate: KeepsDate,
): Promise<Redating[]> {
  const touched = current.paths.filter((path) => upstream.has(path) && current.differs(path, fork));
  const [posts, published] = await Promise.all([current.read(touched), upstream.read(touched)]);
  const differing = touched.filter((path) => !keepsDate(published.get(path)!, posts.get(path)!));
  // A file on disk has no id to show that it is untouched, and the published side may be the one that changed.
  const forked = await fork.read(differing.filter((path) => fork.has(path) && !current.source.idOf(path)));
  return differing.filter((path) => !forked.has(path) || !isSameDay(forked.get(path)!, posts.get(path)!))
    .map((path) => redating(path, published.get(path)!, path, posts.get(path)!));
}

/** Equal only for the same text, with no other date in its path. */
const identityOf = (path: string, { source }: Snapshot): string =>
  `${source.idOf(path) ?? path} ${path.match(/\d+|\.\w+$/g)}`;

export async function redatedByMove(
  current: Snapshot,
  fork: Snapshot,
  keepsDate: KeepsDate,
): Promise<Redating[]> {
  // A post that only a wider search found has not moved.
  if (fork.isWidened && !current.isWidened) return [];
  const only = (these: Snapshot, those: Snapshot): Map<string, string> =>
    new Map(these.paths.filter((path) => !those.has(path)).map((path) => [path, identityOf(path, these)]));
  // A file that is moved as it is keeps its date, and need not be read.
  const [left, arrived] = [only(fork, current), only(current, fork)];
  const [gonePaths, addedPaths] = [[left, arrived], [arrived, left]].map(([these, those]) => {
    const others = new Set(fork.settings === current.settings ? those.values() : []);
    return [...these.keys()].filter((path) => !others.has(these.get(path)!));
  });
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
