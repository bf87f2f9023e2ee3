/** Tells a post that was moved from one that was deleted. Git's own pairing misses a short post that was edited. */
import { countWork } from "../../../core/lib/deadline.ts";
import { hashOfLine, lengthOfLine } from "./lib/page.ts";
import type { Post } from "./post.ts";

type Posts = ReadonlyMap<string, Post>;

/** A line in more new posts than this is boilerplate. It also keeps the pairing linear. */
const MAX_SHARERS = 20;
/** What a line's hash leaves of a number's 53 bits. */
const SLOTS = 2 ** 21;

function slugOf(path: string): string | undefined {
  const name = path.replace(/(?:\/index(\.[\w-]+)?)?\.\w+$/, "$1").split("/").at(-1)!;
  return /\p{L}/u.test(name) ? name.replace(/^\d{4}-\d\d?-\d\d?[-_]/, "").normalize("NFC") : undefined;
}

const sizeOf = ({ lines = [] }: Post): number => lines.reduce((sum, line) => sum + lengthOfLine(line), 0);

/** What marks a post as itself, the surest first. */
function marksOf(path: string, post: Post): string[] {
  const [slug, title] = [slugOf(path), post.title];
  const body = post.lines?.reduce((sum, line) => (sum + line) % 2 ** 52, 0);
  return [[slug, title, body], [slug, title], [body], [title], [slug]].flatMap((parts, rank) =>
    parts.every(Boolean) ? [[rank, ...parts].join("\0")] : []
  );
}

/** Finds the posts that have a line. A map of millions of lines would take ten times the memory. */
function lineIndex(posts: readonly Post[]): (line: number) => number[] {
  const entries = new Float64Array(posts.reduce((count, { lines = [] }) => count + lines.length, 0));
  let count = 0;
  posts.forEach(({ lines = [] }, index) => {
    for (const line of lines) entries[count++] = hashOfLine(line) * SLOTS + index;
  });
  entries.sort();
  return (line) => {
    const first = hashOfLine(line) * SLOTS;
    let [low, high] = [0, entries.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (entries[middle] < first) low = middle + 1;
      else high = middle;
    }
    if (entries[low + MAX_SHARERS] < first + SLOTS) return [];
    const sharers = [];
    while (entries[low] < first + SLOTS) sharers.push(entries[low++] - first);
    return sharers;
  };
}

/** For each post that is gone, the new posts that may be it. One with none was deleted. */
export function successorsOf(gone: Posts, added: Posts): Map<string, string[]> {
  const byMark = new Map<string, string[]>();
  for (const [path, post] of added) {
    for (const mark of marksOf(path, post)) byMark.get(mark)?.push(path) ?? byMark.set(mark, [path]);
  }
  const [paths, posts] = [[...added.keys()], [...added.values()]];
  const sizes = posts.map(sizeOf);
  let sharersOf: ReturnType<typeof lineIndex> | undefined;

  const halfAlike = (post: Post): string[] => {
    sharersOf ??= lineIndex(posts);
    const shared = new Map<number, number>();
    for (const line of post.lines ?? []) {
      for (const index of sharersOf(line)) shared.set(index, (shared.get(index) ?? 0) + lengthOfLine(line));
    }
    const size = sizeOf(post);
    countWork(size);
    return [...shared].filter(([index, common]) => 2 * common > Math.max(size, sizes[index]))
      .map(([index]) => paths[index]);
  };
  const successors = (path: string, post: Post): string[] =>
    marksOf(path, post).map((mark) => byMark.get(mark)).find(Boolean) ?? halfAlike(post);
  return new Map([...gone].map(([path, post]) => [path, successors(path, post)]));
}
