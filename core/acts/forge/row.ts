import type { Places, Row } from "../rows/row.ts";

/** What a row says of an operation on a forge or a host. Its `targets` are what an approval names it by. */
export interface Forge {
  /** Our words for it. A tool's own name stands for them. */
  readonly does?: string;
  /** A commit goes live where a push would. Anything else may go live on any site, from any branch. */
  readonly isCommit?: boolean;
  readonly service?: string;
  /** The branch that it writes to: by its name, or as a full ref, which may be a tag's. */
  readonly branch?: Places;
  readonly ref?: Places;
  /** The branch whose content goes live. */
  readonly source?: Places;
  /** Set if its target is a pull request: which of those two its branch is. */
  readonly pullRequest?: "branch" | "source";
  /** Whether its target is a workflow or a job, and the ref that it is run on. */
  readonly isWorkflow?: boolean;
  readonly on?: Places;
  readonly owner?: Places;
  readonly repository?: Places;
  /** The variable that stands for `--repo`. */
  readonly variable?: string;
  readonly files?: Places;
  /** The folder that it uploads. */
  readonly uploads?: Places;
  /** The other options that decide what goes live. */
  readonly details?: readonly Places[];
  /** If it runs `git push` on the side: how to do the same without. */
  readonly withoutPush?: string;
}

export type ForgeRow = Row<Forge>;

export const MERGE: Forge = { does: "merge pull request", isCommit: true };
export const UPDATE: Forge = { does: "update pull request", isCommit: true };
