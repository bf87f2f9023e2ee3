import type { Act } from "../../../core/acts/lib/act.ts";
import type { Git } from "../../../core/git/git.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { Past } from "../../../core/transcripts/past.ts";

/** What a rule may look at, beyond the acts. */
export interface Facts {
  readonly host: Host;
  /** The session's folder. */
  readonly cwd: string;
  /** Started when it is first asked for. */
  git(): Git;
  /** Those of these files and folders that the session itself created. */
  madeInSession(paths: readonly string[]): Promise<string[]>;
  /** Those of these files that are still as a copy by the session left them. */
  copiedInSession(paths: readonly string[]): Promise<string[]>;
  /** Set if the call is a past one, whose files are no longer as they were. */
  readonly past?: Past;
}

/** Something in a call that cannot be taken back. */
export interface Finding {
  readonly act: Act;
  /** What the agent would do, in words that follow "to". */
  readonly does: string;
  /** What would be lost, and where, with the most important line first. A yes covers these. */
  readonly lines: readonly string[];
  /** What else a yes covers, where the lines leave some out. */
  readonly covers?: unknown;
  /** What it puts at risk, by the name that another guard's question may show it under. */
  readonly about?: string;
  /** How the agent can go on without losing anything, in words that follow "Next:". */
  readonly safer?: string;
}

/** Judges the acts of one group. `all` is the whole call, in order, since its earlier steps may matter. */
export type Rule = (
  acts: readonly Act[],
  facts: Facts,
  all: readonly Act[],
) => Finding[] | Promise<Finding[]>;
