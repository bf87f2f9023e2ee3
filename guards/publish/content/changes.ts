/** What a publish would add to what is live. */
import type { Git } from "../../../core/git/git.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import type { Post } from "./post.ts";
import { type ContentRules, inCommit, type Snapshot } from "./snapshot.ts";

export interface ChangeRequest {
  readonly repo: Repository;
  readonly commit: string;
  readonly rules: ContentRules;
  /** Revisions that may stand for what is live. The first that exists does; with none, everything is new. */
  readonly bases: readonly string[];
  /** Whether files that are not committed may go live too. */
  readonly includesDisk: boolean;
}

export interface ChangeReport {
  readonly commits: number;
  /** The newest first, and not all of a long history. */
  readonly subjects: readonly string[];
  readonly newPosts: readonly { readonly path: string; readonly title?: string }[];
  readonly deleted: readonly string[];
  /** The other files, posts first. */
  readonly changed: readonly string[];
  /** How many files differ from the commit, and some of them. */
  readonly uncommitted: { readonly count: number; readonly some: readonly string[] };
}

/** Those of the paths that go online as posts. A draft becomes a new post when it stops being one. */
async function postsAmong(paths: readonly string[], snapshot: Snapshot): Promise<Map<string, Post>> {
  const posts = await snapshot.read(paths.filter((path) => snapshot.has(path)));
  return new Map([...posts].filter(([, { isPage, built }]) => !isPage && built !== "no"));
}

export async function findChanges(git: Git, request: ChangeRequest): Promise<ChangeReport> {
  const { repo, repo: { gitDir }, commit, rules, bases, includesDisk } = request;
  const base = (await Promise.all(bases.map((revision) => git.commitOf(repo, revision)))).find(Boolean);
  const [{ commits, subjects, files }, current, status] = await Promise.all([
    git.ask("changes", { gitDir, commit, base }),
    inCommit(git, gitDir, commit, rules),
    includesDisk ? git.ask("status", { dir: repo.root! }) : null,
  ]);
  const posts = await postsAmong(files.map(([path]) => path), current);
  const edited = files.filter(([path, kind]) => kind === "changed" && posts.has(path)).map(([path]) => path);
  const before = base && edited.length > 0 ? await inCommit(git, gitDir, base, rules) : undefined;
  const wereLive = before ? await postsAmong(edited, before) : posts;
  const groups = Map.groupBy(files, ([path, kind]) => {
    if (kind === "deleted") return kind;
    if (!posts.has(path)) return "other";
    return kind === "added" || !wereLive.has(path) ? "new post" : "post";
  });
  const paths = (group: "deleted" | "other" | "new post" | "post"): string[] =>
    (groups.get(group) ?? []).map(([path]) => path);
  const isKnown = status !== null && "changed" in status;
  return {
    commits,
    subjects,
    newPosts: paths("new post").map((path) => ({ path, title: posts.get(path)!.title })),
    deleted: paths("deleted"),
    changed: [...paths("post"), ...paths("other")],
    uncommitted: isKnown ? { count: status.changed, some: status.someFiles } : { count: 0, some: [] },
  };
}
