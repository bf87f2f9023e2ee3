/** A file or folder that a guard protects, as plain data, so that a build can stamp it into a program. */
export interface ProtectedPlace {
  readonly kind: PlaceKind;
  /** Absolute, or else how such a path ends in any folder, as `endingIn` reads that. */
  readonly path: string;
  /** The highest folder from which a search, or a change to a whole folder, counts as reaching it. */
  readonly top?: string;
  /** If set, the place is whatever lies beside a file of the name `path`. */
  readonly isBeside?: boolean;
  /** For a client's settings: the client, and the path by which it knows the file. */
  readonly client?: string;
  readonly file?: string;
}

export type PlaceKind =
  /** What screening has held, which an agent may not even read. */
  | "held"
  /** Gatehouse's programs, configs and records. */
  | "own"
  /** What makes a client run Gatehouse, and a project's files that can overrule that. */
  | "settings"
  | "project settings"
  /** The check inside git, the hook that runs it in an older git, and the config files that can turn it off. */
  | "git check"
  | "git hook"
  | "git config"
  /** What an installer wrote. A link among these leads to a source, which is free. */
  | "installed folder"
  | "installed file"
  /** Where a program that was built by hand may be, and instructions that may only import others. */
  | "built"
  | "import";
