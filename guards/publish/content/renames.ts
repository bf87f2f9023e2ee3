/** Tells a post that was moved from one that was deleted. Git's own pairing misses a short post that was edited. */
import type { Post } from "./post.ts";

type Posts = ReadonlyMap<string, Post>;
type PathsByKey = Map<string, string[]>;

/** A line in more new posts than this is boilerplate. It also keeps the pairing linear. */
const MAX_SHARERS = 20;

function slugOf(path: string): string | undefined {
  const name = path.replace(/(\/index)?\.mdx?$/, "").split("/").at(-1)!;
  return /\p{L}/u.test(name) ? name.replace(/^\d{4}-\d\d-\d\d[-_]/, "").normalize("NFC") : undefined;
}

function linesOf({ body = "" }: Post): Set<string> {
  return new Set(body.split("\n").map((line) => line.trim()).filter(Boolean));
}

const sizeOf = (lines: Iterable<string>): number => [...lines].reduce((sum, { length }) => sum + length, 0);

/** What marks a post as itself, the surest first. */
function marksOf(path: string, post: Post): string[] {
  const [slug, title, body] = [slugOf(path), post.title, [...linesOf(post)].join("\n")];
  return [[slug, title, body], [slug, title], [body], [title], [slug]].flatMap((parts, rank) =>
    parts.every(Boolean) ? [[rank, ...parts].join("\0")] : []
  );
}

function indexBy(posts: Posts, keysOf: (path: string, post: Post) => Iterable<string>): PathsByKey {
  const index = new Map<string, string[]>();
  for (const [path, post] of posts) {
    for (const key of keysOf(path, post)) index.get(key)?.push(path) ?? index.set(key, [path]);
  }
  return index;
}

/** For each post that is gone, the new posts that may be it. One with none was deleted. */
export function successorsOf(gone: Posts, added: Posts): Map<string, string[]> {
  const byMark = indexBy(added, marksOf);
  const byLine = indexBy(added, (_, post) => linesOf(post));
  const sizes = new Map([...added].map(([path, post]) => [path, sizeOf(linesOf(post))]));

  const halfAlike = (post: Post): string[] => {
    const lines = linesOf(post);
    const shared = new Map<string, number>();
    for (const line of lines) {
      const sharers = byLine.get(line) ?? [];
      for (const path of sharers.length > MAX_SHARERS ? [] : sharers) {
        shared.set(path, (shared.get(path) ?? 0) + line.length);
      }
    }
    const size = sizeOf(lines);
    return [...shared.keys()].filter((path) => 2 * shared.get(path)! > Math.max(size, sizes.get(path)!));
  };
  const successors = (path: string, post: Post): string[] =>
    marksOf(path, post).map((mark) => byMark.get(mark)).find(Boolean) ?? halfAlike(post);
  return new Map([...gone].map(([path, post]) => [path, successors(path, post)]));
}
