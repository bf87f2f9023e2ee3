/** Where git would look for a repository. Paths are absolute, and the operating system resolves any `..`. */
export interface Location {
  readonly dir: string;
  /** As `--git-dir` and `--work-tree`. */
  readonly gitDir?: string;
  readonly workTree?: string;
}

/** A repository; every path is real. */
export interface Repository {
  /** The top of the working tree; a bare repository has none. */
  readonly root?: string;
  readonly gitDir: string;
  /** Shared by a checkout and its linked worktrees. */
  readonly commonDir: string;
  /** HEAD's commit and its subject line, once there is one. */
  readonly head?: string;
  readonly subject?: string;
  /** The short name of the branch that HEAD is on, born or not. */
  readonly branch?: string;
}

/** A config key as git lists it, with section and name in lower case, and its value. */
export type ConfigEntry = readonly [key: string, value: string];

/** What git sees from a location. */
export interface LocationInfo {
  /** Whether `dir` can be entered. */
  readonly exists: boolean;
  readonly repository?: Repository;
  /** The path from the repository's root to `dir`, with no trailing slash. */
  readonly prefix?: string;
  /** In git's order, so the last of a key wins. Only alias, remote, branch, push and url keys, and help.autocorrect. */
  readonly config: readonly ConfigEntry[];
}

/** A file below a folder of a commit, with its blob; a link that leads out of the commit has none. */
export type TreeFile = readonly [path: string, blob: string | null, kind?: "unfetched link"];

export interface Blobs {
  readonly gitDir: string;
  readonly blobs: readonly string[];
  /** A commit that holds them. With it, one that a partial clone has not fetched is answered with null. */
  readonly commit?: string;
}

/** A working tree beside its HEAD, and HEAD beside its upstream. */
export interface Status {
  readonly root: string;
  readonly head?: string;
  readonly branch?: string;
  /** How many files are changed or untracked, and the first ten of them. */
  readonly changed: number;
  readonly someFiles: readonly string[];
  /** Undefined with no upstream. */
  readonly ahead?: number;
  readonly behind?: number;
  /** For a branch with no upstream, in a repository that has a remote: its commits that no remote has. */
  readonly unpublished?: number;
}

/** A checkout's files that are not as its HEAD has them. */
export interface Uncommitted {
  readonly changed: readonly string[];
  readonly deleted: readonly string[];
  /** If asked for: all that are not tracked, even if git ignores them. */
  readonly untracked: readonly string[];
}

/** Files of a checkout, from its top. */
export interface WorkFiles {
  readonly dir: string;
  readonly paths: readonly string[];
}

/** What makes a push send other refs than it names. */
export interface Refs {
  /** Each branch that is a symbolic ref, and each remote's HEAD, with the ref that it stands for. */
  readonly symbolic: readonly (readonly [ref: string, target: string])[];
  readonly hasAnnotatedTags: boolean;
}

/** A ref by its full name, and what it points at. Only an annotated tag has an object that is not its commit. */
export interface Tip {
  readonly ref: string;
  readonly object: string;
  /** Undefined for a tag of a file, or of another tag. */
  readonly commit?: string;
}

/** What a commit has that another has not. */
export interface Changes {
  readonly commits: number;
  /** Those of the newest 50. */
  readonly subjects: readonly string[];
  readonly files: readonly (readonly [path: string, kind: "added" | "changed" | "deleted"])[];
}

/** The commits that a ref would no longer have. */
export interface Loss {
  /** The commit that the ref is at now. */
  readonly tip: string;
  readonly commits: number;
  /** Those of the newest 50. */
  readonly subjects: readonly string[];
  /** The names of their authors whose address is not the repository's `user.email`. */
  readonly otherAuthors: readonly string[];
}

/** A path that `git status` lists, with its two letters, and for an edit the lines added and removed. */
export interface UnsavedFile {
  readonly path: string;
  readonly code: string;
  readonly lines?: string;
}

export interface Stash {
  readonly commit: string;
  readonly subject: string;
  readonly time: number;
  /** Whether the working tree has all that it holds. */
  readonly isApplied: boolean;
}

export interface UnsavedCommits {
  readonly count: number;
  readonly newest?: string;
  /** Those of the newest 20. */
  readonly subjects: readonly string[];
}

/** Supplied by the publish guard. The question may hold options for it. */
export type PageReader = (bytes: Uint8Array, question: object) => unknown;

/** All that can be asked of `git-reader`. None of it changes anything. */
export interface Questions {
  look(location: Location): Promise<LocationInfo>;
  /** Null outside a working tree. Each run of git may take `seconds`. */
  status(question: { dir: string; seconds?: number }): Promise<Status | { isGone: true } | null>;
  /** Null if the revision names no commit. */
  commit(question: { gitDir: string; revision: string }): Promise<string | null>;
  /** Null if the two commits share no history. */
  mergeBase(question: { gitDir: string; commits: readonly string[] }): Promise<string | null>;
  /** Each remote-tracking ref, without `refs/remotes/`, and its commit. */
  remoteBranches(question: { gitDir: string }): Promise<[name: string, commit: string][]>;
  refs(question: { gitDir: string }): Promise<Refs>;
  /** Every ref, the newest first. With `reachedFrom`, those in the history of any of these commits. */
  tips(question: { gitDir: string; reachedFrom?: readonly string[] }): Promise<Tip[]>;
  /** With no base, all of the commit's history and files. */
  changes(question: { gitDir: string; commit: string; base?: string }): Promise<Changes>;
  /** What a ref, such as `refs/remotes/origin/main`, loses if it is set to `commit`, or with none deleted. Null if it is unknown. */
  loss(question: { gitDir: string; ref: string; commit?: string }): Promise<Loss | null>;
  /** When a ref first came to a commit, in milliseconds. Null if its reflog does not say. */
  movedAt(question: { gitDir: string; ref: string; commit: string }): Promise<number | null>;
  /** Links within the commit are followed. */
  files(question: { gitDir: string; commit: string; folder: string }): Promise<TreeFile[]>;
  /** What the {@link PageReader} keeps of each blob, so that whole files need not be sent. */
  pages(question: Blobs): Promise<unknown[]>;
  texts(question: Blobs): Promise<(string | null)[]>;
  uncommitted(question: { dir: string; withIgnored?: boolean }): Promise<Uncommitted>;
  /** Edited, untracked and ignored paths, from the top. A folder with nothing tracked is one, and ends in a slash. */
  unsavedFiles(question: Location & { paths: readonly string[] }): Promise<UnsavedFile[]>;
  stashes(location: Location): Promise<Stash[]>;
  /**
   * The commits of `tip` that would be on no ref without the branches `gone` and `goneRemote`, unless they are `held`, or were squashed
   * or rebased onto a main line. With no tip, all that no remote has.
   */
  unsavedCommits(
    question: {
      gitDir: string;
      tip?: string;
      gone?: readonly string[];
      goneRemote?: string;
      held?: readonly string[];
    },
  ): Promise<UnsavedCommits>;
  /** The commits that only a reflog leads to, or with `isUnreachable` nothing does, unless they were amended or rebased. */
  orphanedCommits(question: { gitDir: string; isUnreachable: boolean }): Promise<UnsavedCommits>;
  /** As `pages` and `texts`, for files on disk. */
  workPages(question: WorkFiles): Promise<unknown[]>;
  workTexts(question: WorkFiles): Promise<string[]>;
  /**
   * A hash of a file, or of all in a folder. With `withIgnored`, the path is a checkout, and the hash is of what
   * is not committed there, and of the ignored folders that have those names.
   */
  fingerprint(question: { gitDir: string; path: string; withIgnored?: readonly string[] }): Promise<string>;
  /** A patch from `base`, or from nothing, to the commit, or with none to the files on disk. */
  diff(question: { dir: string; base?: string; commit?: string }): Promise<string>;
}

export type Question<Name extends keyof Questions> = Parameters<Questions[Name]>[0];
