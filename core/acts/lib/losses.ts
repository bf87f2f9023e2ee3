/** What a step would discard from a checkout or a disk, and what an earlier step may have put somewhere safe. */
import type { Word } from "../../shell/word.ts";
import type { Target } from "./targets.ts";

/** Which of the files below its roots a `find` acts on. It may act on fewer. */
export interface FindFilter {
  /** Patterns for a name or for a whole path, of which one must fit. With none, any file does. */
  readonly names: readonly string[];
  readonly paths: readonly string[];
  readonly depth?: number;
  readonly type?: string;
}

/** A file's size, and when it was last changed. */
export interface Stamp {
  readonly size: number;
  readonly time: number;
}

/** A file or folder that is in the way of a copy. Both paths are real. */
export interface Landing {
  readonly to: string;
  /** Absent if the source cannot be looked at, or there is none. */
  readonly from?: string;
  /** Whether the source is the agent's new text for the same files, which may replace them. */
  readonly isEdit?: boolean;
  /** What is known of a source that is no file: its text, or what its archive says of it. */
  readonly text?: string;
  readonly stamp?: Stamp;
  /** Whether only uncommitted edits count, since the source is another version of what git tracks there. */
  readonly onlyEdits?: boolean;
}

/** `paths` are git's pathspecs, from the act's folder. With none, it is the whole checkout. */
export type Loss =
  | {
    readonly of: "files";
    readonly targets: readonly Target[];
    /** Whether a folder goes with all that it holds. */
    readonly isRecursive: boolean;
    readonly filter?: FindFilter;
    /** Set if they are on another machine than the command. */
    readonly host?: string;
  }
  /** What a copy or a move replaces, or what is emptied. */
  | {
    readonly of: "contents";
    readonly landings: readonly Landing[];
    readonly replaces: "all" | "older" | "none";
    readonly empties?: boolean;
    /** Whether a folder also loses what its source lacks. */
    readonly deletes?: boolean;
    /** Patterns for what it leaves alone. */
    readonly spared?: readonly string[];
  }
  | {
    readonly of: "edits";
    readonly paths: readonly Word[];
    readonly withStaged: boolean;
    /** Whether it is a way to settle a conflict, which loses nothing in a file that has one. */
    readonly settles?: boolean;
  }
  /** The edits in the submodules at and below `paths`, and with `withNew` their untracked files. */
  | { readonly of: "submodules"; readonly paths: readonly Word[]; readonly withNew: boolean }
  | {
    readonly of: "untracked";
    readonly paths: readonly Word[];
    readonly withFolders: boolean;
    readonly withCheckouts: boolean;
    readonly ignored: "kept" | "too" | "only";
    readonly spared: readonly string[];
  }
  /** Without `which`, every stash. */
  | { readonly of: "stash"; readonly which?: Word; readonly olderThanDays?: number }
  /** The commits that only this repository has a record of. */
  | { readonly of: "records"; readonly kept: "unpushed" | "in reflogs" | "unreachable" }
  /** Branches that are deleted, or moved `to` a commit. `HEAD` is the one that is checked out. */
  | { readonly of: "commits"; readonly branches: readonly Word[]; readonly to?: Word };

export type Saving =
  /** A stash, commit or patch takes the edits; a patch only if it goes to a file. Without `isAll`, a commit takes only what is staged. */
  | {
    readonly step: "stash" | "commit" | "patch";
    readonly paths: readonly Word[];
    readonly isAll: boolean;
    readonly withUntracked?: boolean;
    readonly withIgnored?: boolean;
    readonly withoutStaged?: boolean;
  }
  | { readonly step: "stage"; readonly paths: readonly Word[]; readonly withUntracked: boolean }
  /** With `to`, the commits since then become edits. */
  | { readonly step: "unstage"; readonly to?: Word }
  | { readonly step: "apply stash" | "pop stash"; readonly which: Word }
  /** A new branch, tag, push or merge comes to hold these commits. */
  | { readonly step: "hold"; readonly revisions: readonly Word[] }
  | { readonly step: "switch"; readonly branch: Word; readonly isNew: boolean }
  | { readonly step: "copy"; readonly targets: readonly Target[] };
