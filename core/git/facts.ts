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
export interface Sight {
  /** Whether `dir` can be entered. */
  readonly exists: boolean;
  readonly repository?: Repository;
  /** The path from the repository's root to `dir`, with no trailing slash. */
  readonly prefix?: string;
  /** In git's order, so the last of a key wins. Only alias, remote, branch, push and url keys. */
  readonly config: readonly ConfigEntry[];
}
