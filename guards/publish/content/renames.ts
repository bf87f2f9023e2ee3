/** Tells a post that was moved from one that was deleted. Git's own pairing misses a short post that was edited. */
import { countWork } from "../../../core/lib/deadline.ts";
import { lengthOfLine } from "./lib/page.ts";
import type { Post } from "./post.ts";

type Posts = ReadonlyMap<string, Post>;

/** A line in more new posts than this is boilerplate. It also keeps the pairing linear. */
const MAX_SHARERS = 20;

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

/** The posts that have each line. */
function lineIndex(posts: readonly Post[]): Map<number, number[]> {
  const index = new Map<number, number[]>();
  posts.forEach(({ lines = [] }, at) => {
    for (const line of lines) index.get(line)?.push(at) ?? index.set(line, [at]);
  });
  return index;
}

/** For each post that is gone, the new posts that may be it. One with none was deleted. */
export function successorsOf(gone: Posts, added: Posts): Map<string, string[]> {
  const byMark = new Map<string, string[]>();
  for (const [path, post] of added) {
    for (const mark of marksOf(path, post)) byMark.get(mark)?.push(path) ?? byMark.set(mark, [path]);
  }
  const [paths, posts] = [[...added.keys()], [...added.values()]];
  const sizes = posts.map(sizeOf);
  let sharersOf: Map<number, number[]> | undefined;

  const halfAlike = (post: Post): string[] => {
    sharersOf ??= lineIndex(posts);
    const shared = new Map<number, number>();
    for (const line of post.lines ?? []) {
      const sharers = sharersOf.get(line) ?? [];
      if (sharers.length > MAX_SHARERS) continue;
      for (const index of sharers) shared.set(index, (shared.get(index) ?? 0) + lengthOfLine(line));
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
