/** What the guard needs to know about a publish, whichever tool makes it. */
import type { Move, Named, Run } from "../../../core/acts/lib/act.ts";
import type { Repository } from "../../../core/git/reader/protocol.ts";
import type { Site } from "../config/read.ts";
import type { Fault } from "./faults.ts";
import type { RefUpdate } from "./ledger.ts";

/** A command that may put something live. */
export interface Publish {
  /** As it was written, before any alias was expanded. */
  readonly command: Run;
  /** The earlier commands of the line that may move HEAD. */
  readonly moves: readonly Move[];
  /** What may stand before its arguments, if an approval is to cover it. */
  readonly launcher: RegExp;
  /** Whether an approval covers it with assignments before it, plain variables among its words, and input that is spelt out. */
  readonly takesVariables?: boolean;
  /** How a message shows it, if its own words may hold a secret. */
  readonly shown?: string;
  /** Such a publish with a literal path, for advice. */
  readonly example: string;
  target(): Promise<Target | Unclear>;
}

/** What goes live; or why nothing does, why that cannot be told, or why no approval will do. */
export type Target = { deployment: Deployment } | { harmless: string } | { doubt: string } | {
  ownerOnly: string;
};

/** A command that may be no publish at all, and so has advice of its own. */
export interface Unclear {
  readonly unclear: { readonly why: string; readonly next: string };
}

/** A checkout that a publish would put live. */
export interface Deployment {
  readonly repo: Repository;
  /** Undefined if the checkout is not configured. */
  readonly site?: Site;
  /** The real path that the site's publishes are recorded under, from any worktree or clone. */
  readonly recordKey: string;
  /** The publish, in words that the site's name follows. */
  readonly title: string;
  /** Set if HEAD is not what goes live. `repo` is then the site's own checkout, wherever the call runs. */
  readonly action?: Action;
  /** Asked only of a checkout that has a commit. */
  plan(isInScript?: boolean): Promise<Plan>;
}

/** A merge, a workflow or a tool call, which an approval names in place of a commit. */
export interface Action {
  readonly name: string;
  /** What goes live, if this machine has it. `branch` is the remote one whose last fetched commit that is. */
  readonly content?: { readonly repo: Repository; readonly commit: string; readonly branch?: string };
  /** Whether it is an MCP call, and so has no command to print. */
  readonly isToolCall?: boolean;
  readonly takesDown?: boolean;
}

export interface Plan {
  /** Where it goes, for the owner to read, with no credential. */
  readonly destination: readonly Named[];
  /** Set if it pushes to these addresses, and to no other. */
  readonly addresses?: readonly string[];
  /** For a push that does not name all its refs: a hash of those that the repository has. */
  readonly refs?: string;
  /** The revision that it sends. Default: HEAD. */
  readonly source?: string;
  /** Set for a push that does more than add HEAD's commit to one ref. */
  readonly updates?: readonly RefUpdate[];
  /** Why an approval cannot cover it. */
  readonly fault?: Fault;
  /** The same publish as a command that an approval can cover, if there is one. */
  readonly plainForm?: string;
  /** The options and settings that that does not keep. */
  readonly leavesOut?: readonly string[];
  /** What must be done before that, beyond the line's other steps. */
  readonly firstStep?: string;
  /** The next step if there is no such command. */
  advice(principal: string): string;
  readonly datesFrom: "commit" | "disk";
  /** The real path of the folder that it uploads. */
  readonly uploads?: string;
  /** The remote that holds what is published. Default: origin. */
  readonly remote?: string;
  /** The remote-tracking ref that will show whether it landed. */
  readonly trackingRef?: string;
  /** Whether it runs a program that may push from the site, in ways that cannot be read. */
  readonly mayPush?: boolean;
  /** Whether that program may commit the working tree first. */
  readonly mayCommit?: boolean;
  /** Set if a script does the publishing. One that uploads and also pushes has both kinds of dates checked. */
  readonly script?: { readonly name: string; readonly pushesToo: boolean };
}
